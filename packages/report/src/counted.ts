import { type HostRecording, lengthOf, type Recording, type Report } from '../../analysis/src/index.ts'
import { DAY, HOUR } from '../../core/src/shared/index.ts'
import type { HistoryReport, Reading } from '../../history/src/index.ts'
import { plural } from '../../terminal/src/index.ts'

/** A report with what was recorded: of some logs, or of a history and its period before. */
export type Counted = Partial<Omit<Reading, 'report'>> & { report: Report | HistoryReport; recording: Recording }

/** Recorded times that differ by less than this share count as equal. */
const TOLERANCE = 0.05
/** A host that is asked for only now and then does not decide. */
const MINOR_HOST = 0.2
/** Where pauses of over an hour are this rare, each is a hole in the record. */
const BUSY_SHARE = 0.8

const lengthInWords = (ms: number): string =>
  ms < 2 * DAY ? plural(Math.round(ms / HOUR), 'hour') : plural(Math.round((10 * ms) / DAY) / 10, 'day')

/** A change is worked out only over equal recorded time. Gives the reason if there is none. */
export function whyNotCompared({ recording, previousRecording }: Counted): string | undefined {
  const earlier = previousRecording?.hosts ?? []
  if (earlier.every(({ stretches }) => stretches.length === 0))
    return 'Nothing was recorded in the period before, so no change is shown.'
  const pairs = recording.hosts.map((now, at) => [now, earlier[at] as HostRecording])
  const busiest = Math.max(...pairs.flat().map(({ busyMs }) => busyMs))
  for (const pair of pairs.filter((both) => both.some(({ busyMs }) => busyMs >= MINOR_HOST * busiest))) {
    const isBusy = pair.some(({ busyMs, stretches }) => busyMs > BUSY_SHARE * lengthOf(stretches))
    const [now = 0, before = 0] = pair.map(({ busyMs, stretches }) => (isBusy ? busyMs : lengthOf(stretches)))
    if (Math.abs(now - before) <= TOLERANCE * Math.max(now, before)) continue
    const where = pair[0]?.host ? ` on ${pair[0].host}` : ''
    return `No change is shown, since ${lengthInWords(now)} of this period and ${lengthInWords(before)} of the one before were recorded${where}.`
  }
  return undefined
}
