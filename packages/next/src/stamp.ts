// Next.js hides the socket, so register() writes its address into a header: the stamp. Requests that arrive
// while the server starts keep a client's own copy of that header, so a stamp counts only if this process signed it.
// The secret itself is never in the header, because a rewrite sends the headers on to another origin.
import { type RequestFacts, type WebRequest, webFacts } from '../../core/src/gate/index.ts'
import { openResponses } from './responses.ts'

export const STAMP_HEADER = 'x-botvouch-peer'

export interface Stamp {
  /** Counts the requests of the process. */
  number?: number
  peer?: string | undefined
  /** X-Forwarded-For really arrived. Next.js fills it in where it is missing. */
  wasForwarded?: boolean
  lostHeaders?: boolean
  /** Only for a signed request. A page has neither, and Next.js writes the query anew, which breaks a signature. */
  requestLine?: { method: string; target: string } | undefined
}

const SECRET = Symbol.for('botvouch.next.secret')
const processWide = globalThis as { [SECRET]?: string }

export const hasSecret = (): boolean => processWide[SECRET] !== undefined

export function createSecret(): string {
  processWide[SECRET] = crypto.randomUUID()
  // Self-hosted edge middleware runs in a sandbox that shares the environment but not globalThis.
  process.env.BOTVOUCH_STAMP_SECRET = processWide[SECRET]
  return processWide[SECRET]
}

const ADD_REGISTER =
  "If you host it yourself, add export { register } from 'botvouch/next/instrumentation' to instrumentation.ts. On a platform, set trustProxy to its name."

export async function stampedFacts(request: WebRequest): Promise<RequestFacts> {
  const { number = 0, peer, wasForwarded, lostHeaders, requestLine } = await readStamp(request.headers)
  const facts = webFacts(request, peer)
  return {
    ...facts,
    ...requestLine,
    forwardedFor: wasForwarded ? facts.forwardedFor : undefined,
    lostHeaders: lostHeaders ?? facts.lostHeaders,
    missingPeerFix: ADD_REGISTER,
    watchResponse: openResponses().get(number),
  }
}

/** The header is an HMAC in hex, a space, and the JSON that it signs. */
async function readStamp(headers: Headers): Promise<Stamp> {
  const secret = processWide[SECRET] ?? (typeof process === 'undefined' ? undefined : process.env.BOTVOUCH_STAMP_SECRET)
  const [, hex, json] = /^([\da-f]{64}) (.{1,5000})$/.exec(headers.get(STAMP_HEADER) ?? '') ?? []
  // register() never sees an upgrade request, so its stamp can only be a copy of an earlier one.
  const isUpgrade = headers.has('upgrade') && /upgrade/i.test(headers.get('connection') ?? '')
  if (!secret || !hex || !json || isUpgrade) return {}

  const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text)
  const signature = Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))
  const key = await crypto.subtle.importKey('raw', bytesOf(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'verify',
  ])
  return (await crypto.subtle.verify('HMAC', key, signature, bytesOf(json))) ? JSON.parse(json) : {}
}
