import { withoutPort } from '../../core/src/shared/index.ts'
import type { LoggedRequest } from './entry.ts'
import { present, requestLine, toCount } from './fields.ts'
import type { Clock } from './log-clock.ts'
import { toTime } from './time.ts'

/** The facts that a log can hold. Each engine finds them in its own way, and they become a request here. */
export type Field =
  | 'ip'
  /** An address and a port, with no brackets around IPv6. */
  | 'ipAndPort'
  | 'forwardedFor'
  | 'userAgent'
  | 'date'
  | 'time'
  | 'requestLine'
  | 'method'
  | 'path'
  | 'query'
  | 'status'
  | 'bytes'
  | 'host'
  | 'scheme'
  | 'referrer'
  /** A duration whose unit its key does not tell. */
  | 'duration'
  | keyof typeof MS_PER_UNIT

export const MS_PER_UNIT = { durationMs: 1, seconds: 1000, microseconds: 1e-3, nanoseconds: 1e-6 }
const DURATION_FIELDS = Object.keys(MS_PER_UNIT) as (keyof typeof MS_PER_UNIT)[]
const MS_PER_SUFFIX: Record<string, number> = { s: 1000, ms: 1, µs: 1e-3, us: 1e-3, ns: 1e-6 }

export function requestFrom(read: (field: Field) => unknown, zone: Clock): LoggedRequest {
  const text = (field: Field): string | undefined => toText(read(field))
  const written = text('requestLine')
  const line = written?.startsWith('/') ? { method: undefined, target: written } : requestLine(written)
  const ip = text('ip') ?? withoutPort(text('ipAndPort') ?? '')
  const isList = ip.includes(',')
  return {
    peer: isList ? undefined : ip || undefined,
    forwardedFor: isList ? ip : text('forwardedFor'),
    time: timeFrom(read('time'), read('date'), zone),
    method: line.method ?? text('method'),
    target: withoutPlatformQuery(line.target ?? withQuery(text('path'), text('query'))),
    status: toCount(read('status')),
    bytes: toCount(read('bytes')),
    host: text('host'),
    scheme: text('scheme'),
    referrer: toHeader(read('referrer')),
    durationMs: durationFrom(read),
    header: undefined,
  }
}

const timeFrom = (time: unknown, date: unknown, zone: Clock): number | undefined =>
  date === undefined ? toTime(time, zone) : (toTime(`${date} ${time}`, zone) ?? toTime(time ?? date, zone))

/** Azure App Service adds its own parameters to each query that it logs. */
export const withoutPlatformQuery = <Target extends string | undefined>(target: Target): Target | string =>
  target?.includes('X-ARR-') ? target.replace(/(?<=[?&])X-ARR-[\w-]+=[^&]*&?/g, '').replace(/[?&]$/, '') : target

export const withQuery = (path: string | undefined, query: string | undefined): string | undefined =>
  path && query && !path.includes('?') ? `${path}?${query.replace(/^\?/, '')}` : path

function durationFrom(read: (field: Field) => unknown): number | undefined {
  for (const field of DURATION_FIELDS) {
    const value = read(field)
    if (value === undefined) continue
    const plain = typeof value === 'number' || value === '' ? value : Number(value)
    if (typeof plain === 'number' && plain >= 0 && plain < Infinity) return plain * MS_PER_UNIT[field]
    const ms = writtenDuration(value, MS_PER_UNIT[field])
    if (ms !== undefined) return ms
  }
  return writtenDuration(read('duration'), undefined)
}

/** A number that is followed by its unit, or is in the given one. */
export function writtenDuration(value: unknown, msPerUnit: number | undefined): number | undefined {
  if (value === undefined) return undefined
  const [, number, suffix] = /^(\d{1,15}(?:[.,]\d+)?(?:e-\d+)?) ?([mnuµ]?s)?$/.exec(ungrouped(String(value))) ?? []
  const factor = suffix ? MS_PER_SUFFIX[suffix] : msPerUnit
  return number && factor ? Number(number.replace(',', '.')) * factor : undefined
}

/** Drops a spreadsheet's marks between thousands: a space, or a comma or point that the other one follows. */
const ungrouped = (text: string): string => text.replace(/[\s'](?=\d{3})|,(?=[\d,]{3,20}\.)|\.(?=[\d.]{3,20},)/g, '')

/** A header that came more than once is logged as an array. */
export function toText(value: unknown): string | undefined {
  if (typeof value === 'string') return present(value)
  if (!Array.isArray(value)) return undefined
  return present(
    value.length === 1 && typeof value[0] === 'string'
      ? value[0]
      : value.filter((item) => typeof item === 'string').join(', '),
  )
}

/** Empty if the visitor sent none, and absent if the log has no such field. */
export const toHeader = (value: unknown): string | undefined =>
  value === undefined ? undefined : (toText(value) ?? '')
