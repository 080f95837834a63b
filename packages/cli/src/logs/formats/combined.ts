// Common and combined logs with their variants: Apache, nginx, ingress-nginx and Traefik.
import type { LineParser, LogEntry, LogFormat, LoggedRequest } from '../entry.ts'
import { closingQuote, createAddressFinder, present, requestLine, toCount, unescapeBackslashes } from '../fields.ts'
import { toTime } from '../time.ts'

export const COMBINED: LogFormat = {
  name: 'combined',
  userAgentMend: 'Have the server write the combined format, not the common one',
}
export const TRAEFIK: LogFormat = {
  name: 'traefik',
  userAgentMend: 'Start Traefik with --accesslog.fields.headers.names.User-Agent=keep',
}

/** Starts at the request's closing quote, and ends at the referrer's opening one if there is a referrer. */
const STATUS_AND_BYTES = /" (\d{1,3}|-) (\d+|-)(?: "|(?!\S))/y
const TRAEFIK_TAIL = /" \d+ (?:"[^"]*"|-) (?:"[^"]*"|-) \d+ms$/
const HOST_NAME = /^(?:[\w-]+\.)+[a-z][\w-]*$|^localhost$|^unix:$/i

// This runs for every line of the largest logs, so it jumps between quotes and copies only the user agent.
export function combinedParser(): LineParser {
  const findAddress = createAddressFinder()

  return (line): LogEntry | undefined => {
    const opening = openingQuote(line)
    const timeStart = opening > 2 && line[opening - 2] === ']' ? line.lastIndexOf('[', opening) : -1
    if (timeStart < 2) return undefined
    const closing = closingQuote(line, opening + 1)
    STATUS_AND_BYTES.lastIndex = closing
    if (!STATUS_AND_BYTES.test(line)) return undefined

    const hasReferrer = line[STATUS_AND_BYTES.lastIndex - 1] === '"'
    // Envoy's lines begin alike, with an ISO time and no referrer.
    if (!hasReferrer && line[timeStart + 3] !== '/') return undefined
    const referrerEnd = hasReferrer ? closingQuote(line, STATUS_AND_BYTES.lastIndex) : line.length
    const agentStart = line.startsWith('" "', referrerEnd) ? referrerEnd + 3 : -1

    const request = (forwardedFor?: string): LoggedRequest => {
      STATUS_AND_BYTES.lastIndex = closing
      const [, status, bytes] = STATUS_AND_BYTES.exec(line) as RegExpExecArray
      const { method, target } = requestLine(unescapeBackslashes(line.slice(opening + 1, closing)))
      const client = clientIn(line.slice(0, timeStart - 1), findAddress)
      const time = toTime(line.slice(timeStart + 1, opening - 2))
      const isList = client?.includes(',')
      return {
        peer: isList ? undefined : client,
        forwardedFor: isList ? client : forwardedFor,
        time,
        method,
        target,
        status: toCount(status),
        bytes: toCount(bytes),
      }
    }
    if (agentStart < 0) return { format: COMBINED, request }

    // Traefik escapes nothing, so its user agent runs to the tail. It may also hold a whole forged line.
    const traefikTail = line.endsWith('ms') ? line.search(TRAEFIK_TAIL) : -1
    if (traefikTail >= agentStart) {
      const userAgent = present(line.slice(agentStart, traefikTail))
      return userAgent?.includes('] "') ? undefined : { format: TRAEFIK, userAgent, request }
    }
    const agentEnd = closingQuote(line, agentStart)
    const userAgent = unescapeBackslashes(present(line.slice(agentStart, agentEnd)) ?? '')
    // nginx's `main` adds X-Forwarded-For. Without its closing quote, an address may be cut short.
    return {
      format: COMBINED,
      userAgent,
      request: () => request(present(/^"[^"]*"([^"]*)"/.exec(line.slice(agentEnd))?.[1])),
    }
  }
}

/** The first quote that is not part of a user's name. One further left would mean a line quoted in another. */
function openingQuote(line: string): number {
  const quote = closingQuote(line, 0)
  return line.startsWith('"" [', quote) ? closingQuote(line, quote + 2) : quote
}

/**
 * The client in `[prefix] [virtual host] CLIENT - USER`, where it may be a forwarded list.
 * A visitor chooses USER, spaces and all, so the leftmost fit counts.
 */
function clientIn(head: string, findAddress: (word: string) => string | undefined): string | undefined {
  const words = head.split(/[ \t]/)
  const isClient = (word: string, at: number): boolean =>
    words[at + 1] === '-' && at + 2 < words.length && (findAddress(word) !== undefined || HOST_NAME.test(word))
  const found = words.findIndex(isClient)
  const at = found < 0 ? words.length - 3 : found
  // A visitor also chooses the start of a forwarded list. With two fits, nobody can tell which is forged.
  if (words.some((word, later) => later > at && words[later - 1]?.endsWith(',') && isClient(word, later)))
    return undefined

  let first = at
  while (words[first - 1]?.endsWith(',')) first--
  const client = words.slice(first, at + 1).join('')
  return client.includes(',') ? client : findAddress(client)
}
