// Next.js hides the socket, so register() writes its address into a header. Requests that arrive during
// boot keep a client's own copy of that header, so a stamp counts only with this process's secret.
import type { Connection } from '../../core/src/policy/client-address.ts'
import { webConnection } from '../../core/src/policy/web-exchange.ts'

export const STAMP_HEADER = 'x-botvouch-peer'

const SECRET = Symbol.for('botvouch.next.secret')
const processWide = globalThis as { [SECRET]?: string }

export const hasSecret = (): boolean => processWide[SECRET] !== undefined

export function createSecret(): void {
  processWide[SECRET] = crypto.randomUUID()
  // Self-hosted edge middleware runs in a sandbox that shares the environment but not globalThis.
  process.env.BOTVOUCH_STAMP_SECRET = processWide[SECRET]
}

export const stampFor = (peer: string | undefined, wasForwarded: boolean): string =>
  `${processWide[SECRET]} ${wasForwarded ? 'forwarded' : 'direct'} ${peer ?? 'unknown'}`

export function stampedConnection(headers: Headers): Connection {
  const secret = processWide[SECRET] ?? (typeof process === 'undefined' ? undefined : process.env.BOTVOUCH_STAMP_SECRET)
  const [given, route, peer] = headers.get(STAMP_HEADER)?.split(' ', 3) ?? []
  const isOurs = Boolean(secret) && given === secret
  const connection = webConnection(headers, isOurs ? peer : undefined)
  // Next.js fills in a missing X-Forwarded-For, so only the stamp tells whether one really arrived.
  return isOurs && route === 'forwarded' ? connection : { ...connection, forwardedFor: undefined }
}
