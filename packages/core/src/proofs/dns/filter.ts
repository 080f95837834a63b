// A resolver that passes the canary can still block one operator's domain, as ad blockers and state filters do.

import { registeredDomain } from '../../crawlers/index.ts'
import { type Address, isPublic, parseAddress } from '../../shared/index.ts'
import type { DnsFailure } from './evidence.ts'
import { type Ask, NO_SUCH_NAME } from './session.ts'

/** For a name whose `records` lack the address: why that must not count against the address, if it must not. */
export async function findFilter(
  ask: Ask,
  name: string,
  { family }: Address,
  records: unknown[],
): Promise<DnsFailure | undefined> {
  // A filter that has only an A record for a blocked name answers AAAA with nothing.
  const forName = family === 6 && records.length === 0 ? await ask('A', name) : records
  if (typeof forName === 'string') return forName
  if (isSinkhole(forName)) return 'dns-error'

  const domain = registeredDomain(name)
  if (domain === name) return forName.length === 0 ? 'dns-error' : undefined
  const forDomain = await ask(family === 6 && records.length > 0 ? 'AAAA' : 'A', domain)
  if (typeof forDomain === 'string') return forName.length === 0 ? forDomain : undefined
  const isDomainDenied = forName.length === 0 && (forDomain === NO_SUCH_NAME || isSinkhole(forDomain))
  return isDomainDenied || isSameAnswer(forName, forDomain) ? 'dns-error' : undefined
}

/** Only addresses such as 0.0.0.0. */
const isSinkhole = (records: unknown[]): boolean =>
  records.length > 0 && !records.map(parseAddress).some((address) => address && isPublic(address))

/** A filter treats a domain and all its names alike: it gives none of them a record, or all its own block page. */
const isSameAnswer = (forName: unknown[], forDomain: unknown[]): boolean =>
  forName !== NO_SUCH_NAME &&
  forName.length === forDomain.length &&
  forName.every((record) => forDomain.includes(record))
