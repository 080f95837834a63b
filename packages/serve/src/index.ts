// Checks requests for nginx, Caddy and Traefik.

export { Checker } from './checker.ts'
export { close, listen, parseListen } from './listening.ts'
export { Metrics } from './metrics.ts'
export { connectRedis } from './redis.ts'
export { createRoutes } from './routes.ts'
export { VisitLog } from './visit-log.ts'
