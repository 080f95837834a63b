import { subscribe } from 'node:diagnostics_channel'
import type { IncomingMessage } from 'node:http'
import { peerOf } from '../../core/src/policy/node-exchange.ts'
import { createSecret, hasSecret, STAMP_HEADER, stampFor } from './stamp.ts'

/** Lets botvouch see the socket's address in self-hosted Next.js. Export it from `instrumentation.ts`. */
export function register(): void {
  if (hasSecret()) return
  createSecret()
  subscribe('http.server.request.start', (message) => {
    const { headers, socket } = (message as { request: IncomingMessage }).request
    // Always overwritten: a rewrite to another origin gives the secret away.
    headers[STAMP_HEADER] = stampFor(peerOf(socket), headers['x-forwarded-for'] !== undefined)
  })
}
