import { createHmac } from 'node:crypto'
import { subscribe } from 'node:diagnostics_channel'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { hasLostHeaders, peerOf, watchResponse } from '../../core/src/gate/index.ts'
import { SIGNATURE_AGENT_HEADER } from '../../core/src/verify/index.ts'
import { openResponses } from './responses.ts'
import { createSecret, hasSecret, STAMP_HEADER, type Stamp } from './stamp.ts'

/** A rewrite sends the stamp on, to a server that limits the size of headers. */
const MAX_TARGET_LENGTH = 2048

/** Lets botvouch see the socket's address and the response in self-hosted Next.js. Export it from `instrumentation.ts`. */
export function register(): void {
  if (hasSecret()) return
  const secret = createSecret()
  const responses = openResponses()
  let requests = 0
  subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse }
    const number = ++requests
    responses.set(number, () => watchResponse(response, request.method ?? 'GET'))
    response.once('close', () => responses.delete(number))
    const json = JSON.stringify({
      number,
      peer: peerOf(request.socket),
      wasForwarded: request.headers['x-forwarded-for'] !== undefined,
      lostHeaders: hasLostHeaders(request),
      requestLine: signedRequestLine(request),
    } satisfies Stamp)
    request.headers[STAMP_HEADER] = `${createHmac('sha256', secret).update(json).digest('hex')} ${json}`
  })
}

function signedRequestLine({ headers, method = 'GET', url = '/' }: IncomingMessage): Stamp['requestLine'] {
  return headers[SIGNATURE_AGENT_HEADER] && url.length <= MAX_TARGET_LENGTH ? { method, target: url } : undefined
}
