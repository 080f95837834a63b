import { domainToASCII } from 'node:url'
import { DAY, HOUR, show, siteName } from '../../core/src/shared/index.ts'
import { type TimeZone, toTime } from '../../logs/src/index.ts'

export interface ScopeFlags {
  since?: string | undefined
  until?: string | undefined
  last?: string | undefined
  host?: string | undefined
}

/** Which requests a report is about. Both ends of the period belong to it. */
export interface Scope {
  since: number
  until: number
  host: string | undefined
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|[+-]\d\d:?\d\d)?)?$/i
const UNITS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY }

export function readScope({ since, until, last, host }: ScopeFlags, zone: TimeZone): Scope {
  if (last !== undefined && (since ?? until) !== undefined) throw new Error('--last cannot go with --since or --until')
  const now = Date.now()
  const scope = {
    since:
      last !== undefined
        ? now - readLength('--last', last) + 1
        : since === undefined
          ? -Infinity
          : readMoment('--since', since, zone),
    until: last !== undefined ? now : until === undefined ? Infinity : readMoment('--until', until, zone, 'end'),
    host: host === undefined ? undefined : readHost(host),
  }
  if (scope.since > scope.until)
    throw new Error('the period ends before it begins. Give --since an earlier date than --until')
  return scope
}

export function readHost(text: string, flag = '--host'): string {
  const host = siteName(text.trim().replace(/^\w+:\/\/|\/$/g, ''))
  if (!host) throw new Error(`${flag} needs the name of a site, such as example.com`)
  return domainToASCII(host) || host
}

export function readLength(flag: string, text: string): number {
  const [, number, unit = ''] = /^([1-9]\d{0,4}) ?(h|d|w)(?:ours?|ays?|eeks?)?$/.exec(text.trim().toLowerCase()) ?? []
  if (number) return Number(number) * (UNITS[unit] as number)
  throw new Error(`${flag} cannot be ${show(text)}. Give hours, days or weeks, such as 24h or 7d`)
}

/** A date with no time stands for the start or the end of its day. */
export function readMoment(flag: string, text: string, zone: TimeZone, edge: 'start' | 'end' = 'start'): number {
  const [, date, clock] = ISO.exec(text.trim()) ?? []
  const [time, midnight] = [toTime(text.trim(), zone), toTime(date)]
  // JavaScript would read 30 February as a day in March.
  if (time !== undefined && midnight !== undefined && new Date(midnight).toISOString().startsWith(date as string)) {
    return clock || edge === 'start' ? time : zone.toInstant(midnight + DAY) - 1
  }
  throw new Error(
    `${flag} cannot be ${show(text)}. Give a date such as 2026-12-01, or a time such as 2026-12-01T10:00:00Z`,
  )
}

/** A history goes far back, so a report of it needs a period. */
export const withDefaultPeriod = <Flags extends ScopeFlags>(flags: Flags): Flags =>
  (flags.since ?? flags.until ?? flags.last) === undefined ? { ...flags, last: '7d' } : flags

export const EVERYTHING: Scope = { since: -Infinity, until: Infinity, host: undefined }
