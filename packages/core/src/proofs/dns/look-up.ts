import type { HostTest } from '../../crawlers/index.ts'
import { type Address, LATE, parseAddress, reverseName, within } from '../../shared/index.ts'
import { type DnsEvidence, failed, type Host, toHostName } from './evidence.ts'
import { findFilter } from './filter.ts'
import type { Ask } from './session.ts'

const MAX_RESOLVED_NAMES = 10
const MAX_FOREIGN_NAMES = 3
const MAX_ADDRESSES_KEPT = 3
/** Once one name is confirmed, a silent one beside it holds up the verdict no longer than this. */
const GRACE_MS = 100

/** Looks up an address's names, and then resolves them. Only `wanted` names are, so a visitor cannot direct our queries. */
export async function lookUp(ask: Ask, address: Address, wanted: HostTest): Promise<DnsEvidence> {
  const records = await ask('PTR', reverseName(address))
  if (typeof records === 'string') return failed(records)

  const names = [...new Set(records.flatMap((record) => toHostName(record) ?? []))]
  const foreign = names.filter((name) => !wanted(name)).slice(0, MAX_FOREIGN_NAMES)
  const resolved = await resolveAll(ask, names.filter(wanted).slice(0, MAX_RESOLVED_NAMES), address)
  const hosts = [...resolved, ...foreign.map((name) => ({ name }))]
  return { hasPtr: records.length > 0, hosts, truncated: hosts.length < names.length }
}

async function resolveAll(ask: Ask, names: string[], address: Address): Promise<Host[]> {
  const resolving = names.map((name) => resolve(ask, name, address))
  await new Promise((enough) => {
    for (const host of resolving) host.then(({ resolvesBack }) => resolvesBack && enough(true))
    Promise.all(resolving).then(enough)
  })
  return Promise.all(
    resolving.map(async (pending, index): Promise<Host> => {
      const host = await within(GRACE_MS, pending)
      return host === LATE ? { name: names[index] as string, failure: 'dns-timeout' } : host
    }),
  )
}

async function resolve(ask: Ask, name: string, address: Address): Promise<Host> {
  const records = await ask(address.family === 4 ? 'A' : 'AAAA', name)
  if (typeof records === 'string') return { name, failure: records }
  // Canonical text, so that two spellings of one IPv6 address are equal.
  const addresses = records.flatMap((record) => parseAddress(record)?.text ?? [])
  const resolvesBack = addresses.includes(address.text)
  if (!resolvesBack) {
    const failure = addresses.length < records.length ? 'dns-error' : await findFilter(ask, name, address, records)
    if (failure) return { name, failure }
  }
  return { name, resolvesBack, addresses: addresses.slice(0, MAX_ADDRESSES_KEPT) }
}
