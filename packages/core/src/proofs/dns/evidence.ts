import type { NameServer } from './name-server.ts'

export type DnsFailure = 'dns-timeout' | 'dns-error' | 'overloaded'

/** A name from a PTR record. One that matches no mask is never resolved, and has nothing but `name`. */
export interface Host {
  name: string
  resolvesBack?: boolean
  /** The first few addresses that the name resolved to. */
  addresses?: string[]
  failure?: DnsFailure
}

/** What DNS said about an address. Unlike a verdict, it is the same for every crawler, so it is what the cache holds. */
export interface DnsEvidence {
  hasPtr: boolean
  /** The well-formed names. */
  hosts: Host[]
  /** The PTR query got no answer. */
  failure?: DnsFailure
  /** The server failed the canary, so its answer does not count against the address. */
  failedCanary?: boolean
  /** The server that answered, if it has not been through the canary. Of stored evidence, the server is not known. */
  uncheckedServer?: NameServer | 'unknown' | undefined
  /** There were more names than are kept. */
  truncated?: boolean
}

export const failed = (failure: DnsFailure): DnsEvidence => ({ hasPtr: false, hosts: [], failure })

export const isConfirmed = (host: Host): boolean => host.resolvesBack === true

/** Every question got an answer that can be believed. */
export const isSettled = ({ failure, failedCanary, hosts }: DnsEvidence): boolean =>
  !failure && !failedCanary && !hosts.some((host) => host.failure)

const HOST_NAME = /^[\w-]{1,63}(?:\.[\w-]{1,63})*$/

/** The address's owner writes the PTR text, so anything but a plain host name is dropped. */
export function toHostName(record: unknown): string | undefined {
  if (typeof record !== 'string') return undefined
  const name = record.endsWith('.') ? record.slice(0, -1) : record
  return name.length <= 253 && HOST_NAME.test(name) ? name.toLowerCase() : undefined
}
