// Checks requests for nginx, Caddy and Traefik.

export { connectRedis } from './redis.ts'
export { startServe } from './serve.ts'
