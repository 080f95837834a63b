import { isIPv6 } from 'node:net'
import { classify } from '../../core/src/crawlers/index.ts'
import { parseAddress } from '../../core/src/shared/index.ts'
import type { LoggedRequest } from './entry.ts'

/** Logs write an empty field as a dash. */
export const present = (text: string | undefined): string | undefined => (text && text !== '-' ? text : undefined)

/** As a spreadsheet writes thousands. A count has no fraction, so the separator can mean nothing else. */
const GROUPED = /^\d{1,3}(?:[,.'\s]\d{3})+$/

function fromDigits(text: string): number {
  const plain = Number(text)
  return plain >= 1000 || text.length < 5 || !GROUPED.test(text) ? plain : Number(text.replace(/\D/g, ''))
}

export function toCount(value: unknown): number | undefined {
  const count = typeof value === 'string' && value !== '' ? fromDigits(value) : value
  return Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : undefined
}

const BACKSLASH = 92

/** Where a quoted field that starts at `start` ends. A line that was cut short ends it too. */
export function closingQuote(line: string, start: number): number {
  for (let quote = line.indexOf('"', start); quote >= 0; quote = line.indexOf('"', quote + 1)) {
    let escapes = quote
    while (escapes > start && line.charCodeAt(escapes - 1) === BACKSLASH) escapes--
    if ((quote - escapes) % 2 === 0) return quote
  }
  return line.length
}

const METHOD = /^[A-Za-z-]{1,20} ./s
const PROTOCOL = / HTTP\/[\d.]{1,3}$/y

/** `GET /path HTTP/1.1`. It may also be a dash, or the bytes of a TLS handshake. */
export function requestLine(text = ''): Pick<LoggedRequest, 'method' | 'target'> {
  if (!METHOD.test(text)) return { method: undefined, target: undefined }
  const first = text.indexOf(' ')
  const last = text.lastIndexOf(' ')
  PROTOCOL.lastIndex = last
  const hasProtocol = last > first + 1 && PROTOCOL.test(text)
  return { method: text.slice(0, first), target: text.slice(first + 1, hasProtocol ? last : undefined) }
}

const PUBLIC_IPV6 = /^[23][\da-f]{3}:[\da-f:]+$/

/** Not any IPv6 address, since a line number and a colon before one would make another. */
export function isLoggedAddress(text: string): boolean {
  // Far quicker than parsing it.
  if (PUBLIC_IPV6.test(text)) return isIPv6(text)
  const address = parseAddress(text)
  return address !== undefined && (address.family === 4 || /^(?:[23f][\da-f]{3}:|::)/.test(address.text))
}

const MAX_PREFIX_PARTS = 4

export type AddressFinder = (word: string) => string | undefined

/**
 * Finds the address in a line's first word, to which grep may have glued `file:` and `line:`.
 * A line number looks like the first group of an IPv6 address, so the split that fitted the last line is tried first.
 */
export function createAddressFinder(learn: () => void): AddressFinder {
  let usualParts = 0
  const after = (word: string, parts: number): string | undefined => {
    const text = parts === 0 ? word : word.split(/[:|>]/).slice(parts).join(':')
    return isLoggedAddress(text) ? text : undefined
  }
  return (word) => {
    const usual = after(word, usualParts)
    if (usual) return usual
    for (let parts = 0; parts <= MAX_PREFIX_PARTS; parts++) {
      const found = after(word, parts)
      if (!found) continue
      usualParts = parts
      learn()
      return found
    }
    return undefined
  }
}

export const endsInAddress = (text: string): boolean =>
  parseAddress(text.slice(text.lastIndexOf(',') + 1)) !== undefined

/** `Mozilla/5.0 …` or `curl/8.5`, and not a URL, a host or a protocol. */
export const looksLikeUserAgent = (text: string): boolean =>
  /^(?!HTTP\/|TLS)[a-z][\w .!-]{0,40}\/v?\d/i.test(text) || (!text.includes('://') && classify(text) !== undefined)
