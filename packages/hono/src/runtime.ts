// Hono runs anywhere, and each runtime shows its connection in `c.env` in its own way.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Context } from 'hono'
import { nodeFacts, nodeHeader, type RequestFacts, webFacts } from '../../core/src/gate/index.ts'

interface Bindings {
  /** Node */
  incoming?: IncomingMessage
  outgoing?: ServerResponse
  /** Bun */
  requestIP?(request: Request): { address: string } | null
  /** Deno */
  remoteAddr?: { hostname?: string }
}

const NO_PEER =
  "Hono shows the socket's address only on Node, Bun and Deno, and only if app.fetch() gets the server's second argument. Elsewhere, set trustProxy to your platform's name, or use the ip option."

/** An app that has bindings of its own keeps the runtime's under `server`, as Hono's own helpers expect. */
const bindingsOf = ({ env }: Context): Bindings => (typeof env?.server === 'object' ? env.server : env) ?? {}

export function nodeRequestOf(c: Context): IncomingMessage | undefined {
  const { incoming } = bindingsOf(c)
  return incoming?.headers ? incoming : undefined
}

export function honoHeader(c: Context, name: string): string | undefined {
  const incoming = nodeRequestOf(c)
  return incoming ? nodeHeader(incoming, name) : c.req.header(name)
}

export function honoFacts(c: Context): RequestFacts {
  const bindings = bindingsOf(c)
  const incoming = nodeRequestOf(c)
  if (incoming) return nodeFacts(incoming, bindings.outgoing)
  return { ...webFacts(c.req.raw, peerIn(bindings, c.req.raw)), waitUntil: waitUntilOf(c), missingPeerFix: NO_PEER }
}

const peerIn = (bindings: Bindings, request: Request): string | undefined =>
  typeof bindings.requestIP === 'function' ? bindings.requestIP(request)?.address : bindings.remoteAddr?.hostname

function waitUntilOf(c: Context): RequestFacts['waitUntil'] {
  try {
    const { executionCtx } = c
    return (work) => executionCtx.waitUntil(work)
  } catch {
    // The getter throws where the runtime has no such context.
    return undefined
  }
}
