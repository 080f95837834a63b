import ipaddr from 'ipaddr.js'
import { memoize } from './memoize.ts'

/** An address as a number to compare, and as canonical text to show and to key by. */
export type Address =
  | { readonly family: 4; readonly value: number; readonly text: string }
  | { readonly family: 6; readonly value: bigint; readonly text: string }

/** Fits the longest IPv6 form with brackets, a zone and a port. */
const MAX_LENGTH = 80
const WITH_PORT = /^(?:\[([^\]]*:[^\]]*)\](?::(\d{1,5}))?|([\d.]+):(\d{1,5}))$/
const MAPPED = '::ffff:'

/** Reads an address as sockets, proxies and logs write it: perhaps with a port, brackets or `::ffff:`. */
export function parseAddress(input: unknown): Address | undefined {
  if (typeof input !== 'string') return undefined
  const text = input.trim()
  if (text.length > MAX_LENGTH) return undefined
  const plain = parseIPv4(text)
  if (plain) return plain
  const [, ipv6, ipv6Port, ipv4, ipv4Port] = WITH_PORT.exec(text) ?? []
  if (Number(ipv6Port ?? ipv4Port) > 65_535) return undefined
  return parseBareAddress(ipv6 ?? ipv4 ?? text)
}

/** For text that always ends in a port, even after an IPv6 address with no brackets. */
export const withoutPort = (text: string): string => (text.startsWith('[') ? text : text.replace(/:\d{1,5}$/, ''))

/** Reads an address that has nothing around it. */
export function parseBareAddress(text: string): Address | undefined {
  return parseIPv4(text.startsWith(MAPPED) && text.includes('.') ? text.slice(MAPPED.length) : text) ?? parseIPv6(text)
}

const DOT = 46
const ZERO = 48

/** Four decimal parts only: ipaddr.js also reads octal, hex and integer forms, and this is the hot path. */
function parseIPv4(text: string): Address | undefined {
  let value = 0
  let parts = 0
  let part = -1
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : DOT
    if (code === DOT) {
      if (part < 0 || part > 255) return undefined
      value = value * 256 + part
      parts++
      part = -1
    } else {
      const digit = code - ZERO
      if (digit < 0 || digit > 9 || part === 0) return undefined
      part = Math.max(part, 0) * 10 + digit
    }
  }
  return parts === 4 ? { family: 4, value, text } : undefined
}

const IPV6_SHAPE = /^([\da-f:]*:)(?:[\da-f]{0,4}|([\d.]+))(%[\w.-]+)?$/i

// Parsing IPv6 costs more than all the rest of a verdict, and a crawler's addresses recur.
const parseIPv6 = memoize((text): Address | undefined => {
  const groups = text.length <= MAX_LENGTH && ipv6Groups(text)
  if (!groups) return undefined
  const value = toBigInt(groups.parts)
  const isMapped = value >> 32n === 0xffffn
  return isMapped
    ? parseIPv4(groups.toIPv4Address().toString())
    : ({ family: 6, value, text: groups.toRFC5952String() } as const)
}, 512)

function ipv6Groups(text: string): ipaddr.IPv6 | undefined {
  const [, head, dotted, zone = ''] = IPV6_SHAPE.exec(text) ?? []
  if (head === undefined || /[\da-f]{5}|:::/i.test(head)) return undefined
  let hex = text.slice(0, text.length - zone.length)
  if (dotted) {
    // Left to ipaddr.js, a dotted tail may be octal, and `::1.2.3.4` is taken for a mapped address.
    const tail = parseIPv4(dotted)?.value
    if (typeof tail !== 'number') return undefined
    hex = `${head}${(tail >>> 16).toString(16)}:${(tail & 0xffff).toString(16)}`
  }
  if (!ipaddr.IPv6.isValid(hex)) return undefined
  const groups = ipaddr.IPv6.parse(hex)
  return zone && groups.range() !== 'linkLocal' ? undefined : groups
}

const toBigInt = (groups: number[]): bigint => groups.reduce((sum, group) => (sum << 16n) | BigInt(group), 0n)

/** The name under which DNS keeps the address's PTR record. */
export function reverseName(address: Address): string {
  return address.family === 4
    ? `${address.text.split('.').reverse().join('.')}.in-addr.arpa`
    : `${[...address.value.toString(16).padStart(32, '0')].reverse().join('.')}.ip6.arpa`
}

/** A key for its /24, or for IPv6 its /48. One owner usually holds all of that. */
export const networkOf = (address: Address): string =>
  address.family === 4 ? `${address.value >>> 8}/24` : `${address.value >> 80n}/48`
