import type { Query, RecordType } from '../../shared/index.ts'

/** One source of DNS answers. */
export interface NameServer {
  /** Tells servers apart, also in warnings. */
  name: string
  /** The URL of a DNS-over-HTTPS service, unless it is asked through a `fetch` of the user's. */
  url?: string | undefined
  /** Only for `fakeVerifier`, whose made-up DNS lacks the canary's hosts. */
  skipCanary?: boolean
  send(type: RecordType, name: string): Query
}

/** The key under which a resolver of ours keeps its server. It is registered, so that every copy of the package knows it. */
export const SERVER: unique symbol = Symbol.for('botvouch.server')

/** As in `node:dns/promises`. A rejection with the code ENOTFOUND or ENODATA means that there is no such record. */
export interface Resolver {
  resolvePtr(name: string): Promise<string[]>
  resolve4(name: string): Promise<string[]>
  resolve6(name: string): Promise<string[]>
}
