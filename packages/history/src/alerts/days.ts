// Counts a sender's requests by the day, over the time that was recorded.
import { clipped, joined, lengthOf, type Span, type Stretch } from '../../../analysis/src/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import { median } from './episode.ts'
import { DAYS_WATCHED } from './watch.ts'

/** The requests of one hour. */
export type Counted = Stretch & { requests: number }

/** A quiet site may log nothing for this long, and still be recorded. */
const MAX_QUIET_MS = 6 * HOUR
/** A day with less of its time recorded says nothing. */
const MIN_COVERAGE = 0.75
const DAYS_COMPARED = 7
export const MIN_DAYS_COMPARED = 2

export const recordedTimeOf = (spans: Span[]): Stretch[] => joined(spans, MAX_QUIET_MS)

/** An hour that lies across an end counts in part. */
export function requestsBetween(hours: Counted[], since: number, until: number): number {
  let sum = 0
  for (const { from, to, requests } of hours) {
    if (from > since && to <= until) sum += requests
    else if (to > since && from <= until)
      sum += (requests * (Math.min(to, until) - Math.max(from, since))) / (to - from)
  }
  return sum
}

/** The requests of each 24 hours, from `at` backwards. A day that was not recorded has no number. */
export function daysBefore(
  at: number,
  hours: Counted[],
  recorded: Stretch[],
  count: number = DAYS_WATCHED,
): (number | undefined)[] {
  return Array.from({ length: count }, (_, day) => {
    const [since, until] = [at - (day + 1) * DAY, at - day * DAY]
    const coverage = lengthOf(clipped(recorded, since, until)) / DAY
    return coverage < MIN_COVERAGE ? undefined : requestsBetween(hours, since, until) / coverage
  })
}

/** The median of the latest recorded days, if there are enough of them. */
export function usualDay(days: (number | undefined)[], minDays: number = MIN_DAYS_COMPARED): number | undefined {
  const known = days.filter((day) => day !== undefined).slice(0, DAYS_COMPARED)
  return known.length < minDays ? undefined : median(known)
}

/**
 * Finds the longest row of days, up to now, that all differ from the week before the row. So trouble that lasts never
 * becomes the usual. `differs` may be milder for each day than `opens`, which one day must meet, so that it does not flap.
 */
export function unusualDays(
  days: (number | undefined)[],
  opens: (day: number, usual: number) => boolean,
  differs: (day: number, usual: number) => boolean,
  minDays?: number,
): { length: number; usual: number } | undefined {
  for (let length = days.length; length > 0; length--) {
    const usual = days[length - 1] === undefined ? undefined : usualDay(days.slice(length), minDays)
    const row = days.slice(0, length).filter((day) => day !== undefined)
    if (usual !== undefined && row.every((day) => differs(day, usual)) && row.some((day) => opens(day, usual)))
      return { length, usual }
  }
  return undefined
}
