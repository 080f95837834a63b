// What a request's forwarding headers say. Anyone can write them, so they may raise doubt but never prove anything.
import { type Address, isPublic, parseAddress, withoutPort } from '../shared/index.ts'
import type { Client, Connection } from './client-address.ts'

type ReadEntries = (value: string) => string[]

const commaList: ReadEntries = (value) => value.split(',')
/** RFC 7239: `for=192.0.2.1;proto=https, for="[2001:db8::1]:4711"`. */
const forParameters: ReadEntries = (value) =>
  Array.from(value.matchAll(/(?:^|[,;])\s*for="?([^",;]*)/gi), ([, node]) => node as string)

/** Besides X-Forwarded-For. A CDN's own header comes before one that any proxy on the way may have rewritten. */
const HEADERS: Record<string, ReadEntries> = {
  'cf-connecting-ip': commaList,
  'true-client-ip': commaList,
  'fastly-client-ip': commaList,
  'incap-client-ip': commaList,
  'x-sucuri-clientip': commaList,
  'x-azure-clientip': commaList,
  'cloudfront-viewer-address': (value) => commaList(value).map((entry) => withoutPort(entry.trim())),
  'x-original-forwarded-for': commaList,
  forwarded: forParameters,
  'x-real-ip': commaList,
}

export const GUARD_HEADERS: readonly string[] = Object.keys(HEADERS)

const READERS = Object.entries(HEADERS)

/** The public addresses that the headers give for the client, other than the one that was found and the trusted hops. */
export function otherClients(connection: Connection, { address, trustedHops }: Client): Address[] {
  const entries = commaList(connection.forwardedFor ?? '')
  const named = [
    leftmostPublic(entries),
    ...READERS.map(([name, read]) => {
      const value = connection.header(name)
      return value ? leftmostPublic(read(value)) : undefined
    }),
    // If exactly one proxy was forgotten, this is the address that it saw.
    leftmostPublic([entryBefore(address, entries)]),
  ]
  const seen = new Set([address, ...trustedHops].map((known) => known?.text))
  return named.filter(
    (other): other is Address => other !== undefined && !seen.has(other.text) && !!seen.add(other.text),
  )
}

function entryBefore(address: Address | undefined, entries: string[]): string {
  const position = entries.findLastIndex((entry) => parseAddress(entry)?.text === address?.text)
  return entries[position - 1] ?? ''
}

function leftmostPublic(entries: string[]): Address | undefined {
  for (const entry of entries) {
    const address = parseAddress(entry)
    if (address && isPublic(address)) return address
  }
  return undefined
}

/** Whether X-Forwarded-For shows someone to the left of the client, so that the client itself acts as a proxy. */
export function forwardsForAnother({ forwardedFor }: Connection, { address, trustedHops }: Client): boolean {
  if (!address || !forwardedFor || forwardedFor === address.text) return false
  const entries = commaList(forwardedFor).map((entry) => parseAddress(entry)?.text ?? entry.trim())
  const position = entries.lastIndexOf(address.text)
  if (position >= 0) return entries.slice(0, position).some((entry) => entry && entry !== address.text)
  // The address came from the socket or from another header.
  const trusted = new Set(trustedHops.map(({ text }) => text))
  return entries.some((entry) => entry && !trusted.has(entry))
}
