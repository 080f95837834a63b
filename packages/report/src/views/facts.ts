import { DAY } from '../../../core/src/shared/index.ts'
import { dateOf, type TimeZone } from '../../../logs/src/index.ts'
import { type Counted, whyNotCompared } from '../counted.ts'
import type { Facts } from './view.ts'

/** A longer period shows its last days. */
const MAX_DATES = 3660

function datesBetween(from: number, to: number, zone: TimeZone): string[] {
  const last = zone.dayOf(to)
  const first = Math.max(zone.dayOf(from), last - MAX_DATES)
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, n) => dateOf(first + n))
}

/** The period must have an end. */
export function factsOf(counted: Counted, period: { since: number; until: number }, zone: TimeZone): Facts {
  const { report, recording, reach } = counted
  const { until } = period
  const since = period.since > -Infinity ? period.since : (reach?.first ?? until)
  const dates = datesBetween(since, until, zone)
  const shift = Math.max(Math.round((until - since) / DAY), 1) * DAY
  return {
    report,
    dates,
    earlierDates: dates.map((date) => dateOf((Date.parse(date) - shift) / DAY)),
    recorded: [...recording.hosts]
      .sort((a, b) => b.busyMs - a.busyMs)
      .map(({ host = '', stretches }) => ({
        host,
        dates: stretches.flatMap(({ from, to }) => datesBetween(from, to, zone)),
      })),
    whyNotCompared: 'previous' in report ? whyNotCompared(counted) : undefined,
    reach: reach && [dateOf(zone.dayOf(reach.first)), dateOf(zone.dayOf(Math.min(reach.last, Date.now())))],
  }
}
