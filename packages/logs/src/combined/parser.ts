// Common and combined logs with their variants: Apache, nginx, ingress-nginx and Traefik.

import type { ParseContext } from '../context.ts'
import type { LineParser, LoggedRequest } from '../entry.ts'
import { closingQuote, createAddressFinder, present, requestLine, toCount } from '../fields.ts'
import { type LogFormat, TRAEFIK } from '../format.ts'
import { toHeader, withoutPlatformQuery } from '../request.ts'
import { toTime } from '../time.ts'
import { readHead } from './client.ts'
import { quotedFields } from './survey.ts'

export const COMBINED: LogFormat = {
  name: 'combined',
  userAgentFix:
    'If it has them in a format of its own, give --log-format. Or have the server write the combined format, not the common one',
}

const IN_QUOTES = String.raw`[^"\\]*(?:\\.[^"\\]*)*`
/** Up to the request. It allows no earlier quote except an empty user name, so a log line quoted in a message does not match. */
const HEAD = String.raw`${IN_QUOTES}(?:"" \[[^"]*)?"(?<=\] ")`

/** Up to the user agent's opening quote. The common format ends after the size. */
const FIELDS = new RegExp(String.raw`^(${HEAD})(${IN_QUOTES})" (\d{1,3}|-) (\d+|-)(?: "(${IN_QUOTES})" "|(?!\S))`)
const COMMON_TIME = /\[\d\d\/\w{3}\/\d{4}:[^"\]]{8,24}\] "/
const TRAEFIK_TAIL = /" \d+ (?:"[^"]*"|-) (?:"[^"]*"|-) \d+ms$/
/** Some formats put the client in quotes. */
const QUOTED_CLIENT = /^"([\w.:,[\] ]{1,2000}|-)"(?= )/
const QUOTE = 34
/** In ingress-nginx's tail, after `rt=` or `request_time=`, and in Traefik's. */
const SECONDS = /^" \d+ (\d+\.\d+) \[| (?:rt|request_time)="?(\d+\.\d+)/
const TRAEFIK_MS = / (\d+)ms$/

export function combinedParser({ unescaper, zone, survey, learn }: ParseContext): LineParser {
  const findAddress = createAddressFinder(learn)

  /** `tail` is the line from the user agent's closing quote. */
  function forwardedForIn(tail: string): string | undefined {
    if (tail.length < 2) return undefined
    // nginx's `main` adds X-Forwarded-For. Without its closing quote an address may be cut short, so it is not found.
    const fields = quotedFields(tail.slice(1))
    const unnamed = survey.combined.mayHaveForwardedFor && !fields[0]?.name ? fields[0] : undefined
    return present((fields.find(({ name = '' }) => /xff|forwarded/i.test(name)) ?? unnamed)?.value)
  }

  return (written) => {
    const line =
      written.charCodeAt(0) === QUOTE
        ? written.replace(QUOTED_CLIENT, (_, client: string) => client.replaceAll(' ', ''))
        : written
    const fields = FIELDS.exec(line)
    if (!fields) return undefined
    const { 0: matched, 1: start = '', 2: requestText = '', 3: status, 4: bytes, 5: referrer } = fields
    const agentStart = matched.length
    const isCommon = referrer === undefined
    // Envoy's lines begin alike, but with an ISO time.
    if (isCommon && !COMMON_TIME.test(line)) return undefined

    const quote = isCommon ? line.length : closingQuote(line, agentStart)
    // Traefik escapes nothing, so its user agent runs to the tail. It may also hold a whole forged line.
    const traefikTail = quote < line.length - 1 && line.endsWith('ms') ? line.search(TRAEFIK_TAIL) : -1
    const isTraefik = traefikTail >= agentStart
    const agent = present(line.slice(agentStart, isTraefik ? traefikTail : quote))
    if (isTraefik && agent?.includes('] "')) return undefined

    const timeStart = start.lastIndexOf('[') + 1
    const head = readHead(start.slice(0, timeStart - 2), findAddress)
    if (survey.isOpen)
      survey.combined.vote(head, isCommon || isTraefik ? '' : `"${referrer}" "${line.slice(agentStart)}`)
    const client = head.isAmbiguous && !survey.combined.hasVirtualHosts ? undefined : head.client
    const isList = client?.includes(',')
    const tail = isTraefik ? '' : line.slice(quote)
    const { method, target } = requestLine(unescaper.backslashes(requestText))
    const request: LoggedRequest = {
      peer: isList ? undefined : client,
      forwardedFor: isList ? client : forwardedForIn(tail),
      time: toTime(start.slice(timeStart, -'] "'.length), zone),
      method,
      target: withoutPlatformQuery(target),
      status: toCount(status),
      bytes: toCount(bytes),
      host: head.host,
      scheme: undefined,
      referrer: toHeader(referrer),
      durationMs: isTraefik ? toCount(TRAEFIK_MS.exec(line)?.[1]) : durationIn(tail),
      header: undefined,
    }
    if (isTraefik) return { format: TRAEFIK, userAgent: agent, request }
    return { format: COMBINED, userAgent: isCommon ? undefined : unescaper.backslashes(agent ?? ''), request }
  }
}

function durationIn(tail: string): number | undefined {
  const [, ingress, named] = (tail.length > 1 && SECONDS.exec(tail)) || []
  return (ingress ?? named) ? Number(ingress ?? named) * 1000 : undefined
}
