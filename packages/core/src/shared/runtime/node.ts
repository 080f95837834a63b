// With raw-query.ts, the only use of Node's built-ins behind the middleware. The edge build swaps this file for edge.ts.

import dns from 'node:dns'
import { dnsError, isDefiniteNo, METHODS, type NativeDns, type Query, type RecordType } from '../dns-query.ts'

export const nativeDns: NativeDns | undefined = {
  // A bundler such as OpenNext can put this build on Workers or Deno, whose `node:dns` is not reliable.
  isDefault: () => !/^(?:Cloudflare-Workers|Deno)/.test(runtimeName()),
  // Only the default export of `node:dns` follows `dns.setServers()`.
  systemServers: () => dns.getServers(),
  send,
}

const runtimeName = (): string => (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent ?? ''

function send(server: string, type: RecordType, name: string): Query {
  // Each query gets a new resolver: a used one shortens its time-out after fast answers, and cancel() ends all
  // its queries. The many tries only keep it waiting. The caller sets the deadline, and resends sooner than Node.
  // Each try is long, since the next one drops an answer that came while the process was busy.
  const resolver = new dns.promises.Resolver({ timeout: 5000, tries: 10 })
  resolver.setServers([server])
  let inspection: AbortController | undefined

  async function findRecords(): Promise<string[]> {
    // Never reverse(), which reports an outage as ENOTFOUND.
    const records = await resolver[METHODS[type]](name).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENODATA' ? [] : Promise.reject(error),
    )
    if (records.length > 0) return records
    // Node also reports a referral and an unfollowed CNAME as "no data". This is rare, so the parser loads only now.
    inspection = new AbortController()
    const { inspectEmptyAnswer } = await import('./raw-query.ts')
    if (isDefiniteNo(await inspectEmptyAnswer(server, type, name, inspection.signal))) return []
    throw dnsError('EBADRESP', name)
  }

  return {
    records: findRecords(),
    cancel() {
      resolver.cancel()
      inspection?.abort()
    },
  }
}
