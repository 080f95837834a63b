import { createServer, type IncomingMessage, type Server } from 'node:http'
import { type GateResponse, sendTo, UNCACHED_TEXT } from '../../core/src/gate/index.ts'
import { andThen, type MaybePromise, MINUTE, pathOf } from '../../core/src/shared/index.ts'
import { toJson } from '../../terminal/src/index.ts'
import { type Checker, VISITOR } from './checker.ts'
import type { Metrics } from './metrics.ts'
import type { Reloader } from './reloader.ts'

/** Caddy and Traefik take 1 MB from a visitor, and a URL grows threefold when they escape it. */
const MAX_HEADER_BYTES = 4 * 2 ** 20
/** Longer than the proxies', so that none of them sends a request on a connection that is just closing. */
const KEEP_ALIVE_MS = 3 * MINUTE

const NOT_FOUND: GateResponse = {
  status: 404,
  headers: UNCACHED_TEXT,
  body: 'Not found: botvouch serve answers /check, /ping, /health and /metrics.\n',
}

const ok = (type: string, body: string): GateResponse => ({
  status: 200,
  headers: { ...UNCACHED_TEXT, 'content-type': type },
  body,
})

const announcesBody = ({ headers }: IncomingMessage): boolean =>
  headers['transfer-encoding'] !== undefined || (headers['content-length'] ?? '0') !== '0'

export function createRoutes(checker: Checker, metrics: Metrics, reloader: Reloader): Server {
  function answer(request: IncomingMessage): MaybePromise<GateResponse> {
    const path = pathOf(request.url ?? '/')
    if (path !== '/check') return answerOther(path, request)
    const response = checker.check(request)
    if (response === VISITOR) metrics.countVisitor()
    return response
  }

  async function answerOther(path: string, request: IncomingMessage): Promise<GateResponse> {
    if (path === '/ping') return ok(UNCACHED_TEXT['content-type'], 'pong\n')
    if (path === '/health')
      return ok('application/json', `${toJson(reloader.addTo(await checker.gate.verifier.health()))}\n`)
    if (path === '/metrics') return ok(metrics.contentType, await metrics.text())
    return (await checker.answerDoctor(request)) ?? NOT_FOUND
  }

  const options = {
    maxHeaderSize: MAX_HEADER_BYTES,
    keepAliveTimeout: KEEP_ALIVE_MS,
    // nginx passes on control characters that Node would refuse. Leniency cannot hide one request in
    // another here, because a request that announces a body is the last of its connection.
    insecureHTTPParser: true,
    requireHostHeader: false,
  }
  const server = createServer(options, (req, res) => {
    // No answer is cached, so a date would only cost time.
    res.sendDate = false
    // Some proxies announce the visitor's body and do not send it. Node would take the next request for that body.
    if (announcesBody(req)) res.shouldKeepAlive = false
    andThen(answer(req), (response) => sendTo(res, response))
  })
  // Node would drop the headers after the first thousand, and the proxy's own may be among them.
  server.maxHeadersCount = 0
  return server
}
