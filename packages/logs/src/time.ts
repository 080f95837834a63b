import { MINUTE, memoize, SECOND } from '../../core/src/shared/index.ts'
import type { Clock } from './log-clock.ts'
import { UTC } from './time-zone.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const COMMON = /^\d\d\/[a-z]{3}\/\d{4}:\d\d:\d\d:\d\d(?:\.\d+)?(?: [+-]\d{4})?$/i
/** Year first, or day first with dots or a month's name. `01/02/2026` is not read, since it has two meanings. */
const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/
const DAY_FIRST =
  /^(?:[a-z]{3}, )?(?<day>\d\d?)(?:\.(?<month>\d\d?)\.|[ /-](?<name>[a-z]{3})[a-z]{0,6}[ /-])(?<year>\d{4})/i
const MONTH_FIRST = /^(?<name>[a-z]{3})[a-z]{0,6} (?<day>\d\d?),? (?<year>\d{4})/i
const CLOCK =
  /^(?:(?:[T:]|,? (?:@ )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,3})\d*)?)? ?([AP]M)? ?(Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?)?$/i
const PLAIN_ISO = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/

const PLAIN_WALL = /^\d{4}-\d\d-\d\d (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d$/

const EARLIEST = Date.UTC(1990, 0)
const LATEST = Date.UTC(2200, 0)

/** Milliseconds since the epoch, from any form that logs use. `zone` is for a time that has no offset. */
export function toTime(value: unknown, zone: Clock = UTC): number | undefined {
  const time =
    typeof value === 'number' ? fromEpoch(value) : typeof value === 'string' ? fromText(value, zone) : Number.NaN
  return time >= EARLIEST && time < LATEST ? time : undefined
}

/** Seconds, milliseconds, microseconds and nanoseconds are told apart by size. */
function fromEpoch(value: number): number {
  const perMillisecond = [1e6, 1e3, 1].find((units) => value / units >= EARLIEST) ?? 1e-3
  return Math.round(value / perMillisecond)
}

function fromText(written: string, zone: Clock): number {
  if (written[2] === '/' && COMMON.test(written)) return fromCommon(written, zone)
  if (written[10] === 'T' && PLAIN_ISO.test(written)) return Date.parse(written)
  if (PLAIN_WALL.test(written)) return zone.toInstant(fromPlainWall(written))
  const text = written.replace(/^\[(.*)\]$/, '$1')
  const date = YEAR_FIRST.exec(text) ?? DAY_FIRST.exec(text) ?? MONTH_FIRST.exec(text)
  const clock = date && CLOCK.exec(text.slice(date[0].length))
  if (!date?.groups || !clock) return fromEpoch(Number(text))

  const { year, day, name = '', month = MONTHS.indexOf(name.toLowerCase()) + 1 } = date.groups
  const [, hour = '0', minute = '0', second = '0', fraction = '0', half, offset, zoneHour = '+00', zoneMinute = '00'] =
    clock
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour
  const [mm, dd, hh, min, ss] = [month, day, hours, minute, second].map((part) => String(part).padStart(2, '0'))
  const time = Date.parse(`${year}-${mm}-${dd}T${hh}:${min}:${ss}.${fraction}${zoneHour}:${zoneMinute}`)
  return offset ? time : zone.toInstant(time)
}

const startOfIsoDate = memoize(Date.parse, 1024)

/** `2026-12-01 10:00:00`, as W3C logs have it. */
const fromPlainWall = (text: string): number => startOfIsoDate(text.slice(0, 10)) + clockAt(text, 11)

const startOfCommonDate = memoize((date) => {
  const month = MONTHS.indexOf(date.slice(3, 6).toLowerCase())
  return month < 0 ? Number.NaN : Date.UTC(Number(date.slice(7)), month, twoDigits(date, 0))
}, 1024)

/** `01/Dec/2026:10:00:00 +0100`, read by position since a large log has millions. */
function fromCommon(text: string, zone: Clock): number {
  const wall = startOfCommonDate(text.slice(0, 11)) + clockAt(text, 12)
  const at = text.length - 5
  const sign = text[at] === '+' ? 1 : text[at] === '-' ? -1 : 0
  return sign ? wall - sign * (twoDigits(text, at + 1) * 60 + twoDigits(text, at + 3)) * MINUTE : zone.toInstant(wall)
}

const twoDigits = (text: string, at: number): number => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48

const clockAt = (text: string, at: number): number =>
  (twoDigits(text, at) * 60 + twoDigits(text, at + 3)) * MINUTE + twoDigits(text, at + 6) * SECOND
