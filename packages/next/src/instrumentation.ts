import { createHmac } from 'node:crypto'
import { subscribe } from 'node:diagnostics_channel'
import type { IncomingMessage } from 'node:http'
import { hasLostHeaders, peerOf } from '../../core/src/gate/index.ts'
import { SIGNATURE_AGENT_HEADER } from '../../core/src/verify/index.ts'
import { createSecret, hasSecret, STAMP_HEADER, type Stamp } from './stamp.ts'

/** A rewrite sends the stamp on, to a server that limits the size of headers. */
const MAX_TARGET_LENGTH = 2048

/** Lets botvouch see the socket's address in self-hosted Next.js. Export it from `instrumentation.ts`. */
export function register(): void {
  if (hasSecret()) return
  const secret = createSecret()
  subscribe('http.server.request.start', (message) => {
    const { request } = message as { request: IncomingMessage }
    const json = JSON.stringify({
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
