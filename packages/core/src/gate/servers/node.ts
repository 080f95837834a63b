import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { DEFAULT_MAX_HEADERS, UNIX_SOCKET } from '../../proxies/index.ts'
import type { RequestFacts, ResponseFacts } from '../request-facts.ts'
import type { GateResponse } from '../responses.ts'
import { countBodyBytes } from './body-bytes.ts'
import { forbidCaching } from './forbid-caching.ts'

export const nodeHeader = ({ headers }: Pick<IncomingMessage, 'headers'>, name: string): string | undefined =>
  headers[name]?.toString()

export const nodeTarget = ({ url }: Pick<IncomingMessage, 'url'>): string | undefined => url

/** Describes a request of Node's HTTP server. An upgrade has no response. */
export function nodeFacts(
  request: IncomingMessage & { originalUrl?: string },
  response?: ServerResponse,
): RequestFacts {
  const { headers, method = 'GET', url = '/', socket } = request
  const header = (name: string): string | undefined => nodeHeader(request, name)
  return {
    header,
    method,
    // Inside a router, `url` lacks the path that the router is mounted on.
    target: request.originalUrl ?? url,
    host: headers.host ?? header(':authority'),
    peer: peerOf(socket),
    forwardedFor: header('x-forwarded-for'),
    lostHeaders: hasLostHeaders(request),
    watchResponse: response && (() => watchResponse(response, method)),
    forbidCaching: response && (() => forbidCaching(response)),
  }
}

export function sendTo(response: ServerResponse, { status, headers, body }: GateResponse): void {
  // A time-out in front of us may have answered during the look-up.
  if (!response.headersSent) response.writeHead(status, headers).end(body)
}

/** A TCP socket also loses its remote address when it is reset, and must not be taken for a trusted Unix socket. */
export function peerOf(socket: Socket | undefined): string | undefined {
  if (!socket) return undefined
  return socket.remoteAddress ?? (socket.destroyed || socket.localAddress ? undefined : UNIX_SOCKET)
}

/**
 * Call it for every request. Node adds a property to a socket when its address is first read. If only crawlers' sockets
 * get that, V8 meets too many shapes of socket, and all of Node's HTTP code becomes several percent slower.
 */
export function keepSocketsAlike({ socket }: IncomingMessage): void {
  // Looking at that property, `_peername`, costs far less than reading the address again.
  if ((socket as { _peername?: object } | undefined)?._peername === undefined) peerOf(socket)
}

export function hasLostHeaders({ rawHeaders = [], socket }: IncomingMessage): boolean {
  const max = (socket as { server?: Server } | undefined)?.server?.maxHeadersCount ?? DEFAULT_MAX_HEADERS
  return max > 0 && rawHeaders.length / 2 >= max
}

export function watchResponse(response: ServerResponse, method: string): Promise<ResponseFacts> {
  const start = performance.now()
  const bodyBytes = countBodyBytes(response)
  return new Promise((resolve) => {
    const finish = (): void => {
      const { statusCode, headersSent } = response
      const hasBody = method !== 'HEAD' && statusCode !== 204 && statusCode !== 304
      const durationMs = Math.round((performance.now() - start) * 10) / 10
      const bytes = hasBody ? bodyBytes() : 0
      resolve(headersSent ? { statusCode, bytes, durationMs } : { bytes, durationMs })
    }
    if (response.destroyed) finish()
    else response.once('finish', finish).once('close', finish)
  })
}
