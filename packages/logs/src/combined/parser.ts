// Common and combined logs with their variants: Apache, nginx, ingress-nginx and Traefik.

import type { ParseContext } from '../context.ts'
import type { LineParser, LogEntry, LoggedRequest } from '../entry.ts'
import { closingQuote, createAddressFinder, present, requestLine, toCount } from '../fields.ts'
import { type LogFormat, TRAEFIK } from '../format.ts'
import { withoutPlatformQuery } from '../request.ts'
import type { LineShape } from '../scanning/line-shape.ts'
import { toTime } from '../time.ts'
import { type Head, readHead } from './client.ts'
import { combinedShape } from './shape.ts'
import { quotedFields } from './survey.ts'

export const COMBINED: LogFormat = {
  name: 'combined',
  userAgentFix:
    'If it has them in a format of its own, give --log-format. Or have the server write the combined format, not the common one',
}

const IN_QUOTES = String.raw`[^"\\]*(?:\\.[^"\\]*)*`
/** Up to the request. It allows no earlier quote except an empty user name, so a log line quoted in a message does not match. */
const HEAD = String.raw`${IN_QUOTES}(?:"" \[[^"]*)?"(?<=\] ")`

const UP_TO_USER_AGENT = new RegExp(String.raw`${HEAD}${IN_QUOTES}" (?:\d{1,3}|-) (?:\d+|-) "${IN_QUOTES}" "`, 'y')
const FIELDS = new RegExp(String.raw`^(${HEAD})(${IN_QUOTES})" (\d{1,3}|-) (\d+|-)(?!\S)`)
const COMMON_TIME = /\[\d\d\/\w{3}\/\d{4}:[^"\]]{8,24}\] "/
const TRAEFIK_TAIL = /" \d+ (?:"[^"]*"|-) (?:"[^"]*"|-) \d+ms$/
/** Some formats put the client in quotes. */
const QUOTED_CLIENT = /^"([\w.:,[\] ]{1,2000}|-)"(?= )/
const QUOTE = 34
/** In ingress-nginx's tail, after `rt=` or `request_time=`, and in Traefik's. */
const SECONDS = /^" \d+ (\d+\.\d+) \[| (?:rt|request_time)="?(\d+\.\d+)/
const TRAEFIK_MS = / (\d+)ms$/

export function combinedParser({ unescaper, zone, survey }: ParseContext): LineParser {
  const addresses = createAddressFinder()
  const findAddress = addresses.find
  let shape: LineShape | undefined

  function shapeOfLog(): LineShape {
    // What grep puts before a line may look like a part of the address.
    const isPartial = addresses.hasPrefix()
    if (shape?.isPartial !== isPartial) shape = { ...combinedShape(COMBINED, survey.combined), isPartial }
    return shape
  }

  /** `tail` is the line from the user agent's closing quote. */
  function addressesIn(head: Head, tail: string): LoggedRequest {
    const client = head.isAmbiguous && !survey.combined.hasVirtualHosts ? undefined : head.client
    if (client?.includes(',')) return { peer: undefined, forwardedFor: client }
    if (tail.length < 2) return { peer: client, forwardedFor: undefined }
    // nginx's `main` adds X-Forwarded-For. Without its closing quote an address may be cut short, so it is not found.
    const fields = quotedFields(tail.slice(1))
    const unnamed = survey.combined.mayHaveForwardedFor && !fields[0]?.name ? fields[0] : undefined
    const field = fields.find(({ name = '' }) => /xff|forwarded/i.test(name)) ?? unnamed
    return { peer: client, forwardedFor: present(field?.value) }
  }

  /** `start` is the line up to the request's opening quote. */
  const headOf = (start: string): Head => readHead(start.slice(0, start.lastIndexOf('[') - 1), findAddress)

  function requestIn(line: string, tail: string, format: LogFormat): LoggedRequest {
    const [fields = '', start = '', request = '', status, bytes] = FIELDS.exec(line) ?? []
    const head = headOf(start)
    const { peer, forwardedFor } = addressesIn(head, tail)
    const { method, target } = requestLine(unescaper.backslashes(request))
    const time = toTime(start.slice(start.lastIndexOf('[') + 1, -'] "'.length), zone)
    const durationMs = format === TRAEFIK ? toCount(TRAEFIK_MS.exec(line)?.[1]) : durationIn(tail)
    return {
      peer,
      forwardedFor,
      time,
      method,
      target: withoutPlatformQuery(target),
      status: toCount(status),
      bytes: toCount(bytes),
      host: head.host,
      scheme: undefined,
      referrer: present(/^ "([^"]*)/.exec(line.slice(fields.length))?.[1]),
      durationMs,
    }
  }

  function toEntry(format: LogFormat, line: string, userAgent: string | undefined, tailStart: number): LogEntry {
    if (survey.isOpen) {
      const [fields = '', start = ''] = FIELDS.exec(line) ?? []
      survey.combined.vote(
        headOf(start),
        userAgent === undefined || format === TRAEFIK ? '' : line.slice(fields.length),
      )
    }
    return {
      format,
      userAgent,
      shape: format === COMBINED && !survey.isOpen ? shapeOfLog() : undefined,
      request: () => requestIn(line, line.slice(tailStart), format),
      addresses: () => addressesIn(headOf(line.slice(0, line.indexOf('] "'))), line.slice(tailStart)),
    }
  }

  return (written): LogEntry | undefined => {
    const line =
      written.charCodeAt(0) === QUOTE
        ? written.replace(QUOTED_CLIENT, (_, client: string) => client.replaceAll(' ', ''))
        : written
    UP_TO_USER_AGENT.lastIndex = 0
    if (!UP_TO_USER_AGENT.test(line)) {
      // Envoy's lines begin alike, but with an ISO time.
      return FIELDS.test(line) && COMMON_TIME.test(line) ? toEntry(COMBINED, line, undefined, line.length) : undefined
    }
    const agentStart = UP_TO_USER_AGENT.lastIndex
    const agentEnd = closingQuote(line, agentStart)

    // Traefik escapes nothing, so its user agent runs to the tail. It may also hold a whole forged line.
    const traefikTail = agentEnd < line.length - 1 && line.endsWith('ms') ? line.search(TRAEFIK_TAIL) : -1
    if (traefikTail >= agentStart) {
      const userAgent = present(line.slice(agentStart, traefikTail))
      return userAgent?.includes('] "') ? undefined : toEntry(TRAEFIK, line, userAgent, line.length)
    }
    return toEntry(COMBINED, line, unescaper.backslashes(present(line.slice(agentStart, agentEnd)) ?? ''), agentEnd)
  }
}

function durationIn(tail: string): number | undefined {
  const [, ingress, named] = (tail.length > 1 && SECONDS.exec(tail)) || []
  return (ingress ?? named) ? Number(ingress ?? named) * 1000 : undefined
}
