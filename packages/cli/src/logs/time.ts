import { MINUTE } from '../../../core/src/time.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const COMMON = /^(\d\d?)\/([a-z]{3})\/(\d{4}):(\d\d):(\d\d):(\d\d)(?:\.\d+)?(?: ([+-])(\d\d):?(\d\d))?$/i
const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d{1,3})\d*)? ?(Z|[+-]\d\d:?\d\d)?$/

const EARLIEST = Date.UTC(1990, 0)
const LATEST = Date.UTC(2200, 0)

/** Milliseconds since the epoch, from any form that logs use. A time with no zone counts as UTC. */
export function toTime(value: unknown): number | undefined {
  const time = typeof value === 'number' ? fromEpoch(value) : typeof value === 'string' ? fromText(value) : Number.NaN
  return time >= EARLIEST && time < LATEST ? time : undefined
}

/** Seconds, milliseconds, microseconds and nanoseconds are told apart by size. */
function fromEpoch(value: number): number {
  const perMillisecond = [1e6, 1e3, 1].find((units) => value / units >= EARLIEST) ?? 1e-3
  return Math.round(value / perMillisecond)
}

function fromText(text: string): number {
  const common = COMMON.exec(text)
  if (common) {
    const [, day, name = '', year, hour, minute, second, sign, zoneHours = 0, zoneMinutes = 0] = common
    const month = MONTHS.indexOf(name.toLowerCase())
    const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * MINUTE
    return month < 0
      ? Number.NaN
      : Date.UTC(Number(year), month, Number(day), Number(hour), Number(minute), Number(second)) - offset
  }
  const [, date, clock, fraction = '0', zone = 'Z'] = ISO.exec(text) ?? []
  return date ? Date.parse(`${date}T${clock}.${fraction}${zone}`) : fromEpoch(Number(text))
}
