// The alerts about the recording itself, and what cannot be watched.
import { clipped, joined, SEES, type Span } from '../../../analysis/src/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import { momentOf, type OpenAlert, onHost, type Unwatched } from './alert.ts'
import { daysBefore, MIN_DAYS_COMPARED, recordedTimeOf, usualDay } from './days.ts'
import { type Crawl, LAPSE_MS, type Watch } from './watch.ts'

/** A host that is asked for only now and then is often silent for a day. Another has records in this many of 72 hours. */
const STEADY_HOURS = 18

const lastOf = (spans: Span[]): number => spans.reduce((time, { to }) => Math.max(time, to), 0)

function isSteady(spans: Span[]): boolean {
  const last = lastOf(spans)
  const stretches = clipped(joined(spans, 0), last - 3 * DAY, last)
  return stretches.reduce((hours, { from, to }) => hours + 1 + (to - from) / HOUR, 0) >= STEADY_HOURS
}

export function noDataAlerts({ at, zone, spans }: Watch): OpenAlert[] {
  const alertOn = (host: string | undefined, last: number): OpenAlert => ({
    code: 'no-data',
    message: `${last ? `Nothing has been recorded${onHost(host)} since ${momentOf(last, zone)}` : 'Nothing has been recorded yet'}, so nothing is watched. Check that the site is up, and that the app or "botvouch record" still writes to this history.`,
    since: new Date(last || at).toISOString(),
    host,
    subject: host ?? 'the history',
  })
  const lastOfAll = lastOf([...spans.values()].flat())
  const isAllSilent = at - lastOfAll >= DAY
  const stopped = [...spans].filter(([host, own]) => {
    const silence = at - lastOf(own)
    // Lines with no host stop when their log begins to name one.
    return silence >= DAY && silence <= LAPSE_MS && isSteady(own) && (host !== undefined || isAllSilent)
  })
  if (stopped.length === 0 && isAllSilent) return [alertOn(undefined, lastOfAll)]
  return stopped.map(([host, own]) => alertOn(host, lastOf(own)))
}

/** Says what cannot be watched on the hosts that were recorded in the last day. */
export function unwatchedIn({ at, spans }: Watch, crawls: Crawl[]): Unwatched[] {
  return [...spans].flatMap(([host, own]): Unwatched[] => {
    const recent = own.filter(({ to }) => to > at - DAY)
    if (recent.length === 0) return []
    const verified = crawls.filter((crawl) => crawl.host === host).flatMap((crawl) => crawl.verified)
    const lately = verified.filter(({ to }) => to > at - DAY)
    const unknown = lately.reduce((sum, { status, requests }) => sum + (status === 0 ? requests : -requests), 0)
    const lacksStatuses = lately.length > 0 ? unknown > 0 : !recent.some(({ sees }) => sees & SEES.statuses)
    const isNew = usualDay(daysBefore(at, [], recordedTimeOf(own))) === undefined
    const found: Unwatched[] = []
    if (lacksStatuses)
      found.push({
        code: 'statuses',
        host,
        message: `No statuses are recorded${onHost(host)}, so errors and refusals go unseen. Record an access log, or give the history to an adapter that sees the response.`,
      })
    if (verified.length === 0)
      found.push({
        code: 'baseline',
        host,
        message: `No verified request of Googlebot or Bingbot is recorded${onHost(host)}, so there is nothing to watch. If they do come, "botvouch report" shows why they do not verify.`,
      })
    else if (isNew)
      found.push({
        code: 'baseline',
        host,
        message: `Fewer than ${MIN_DAYS_COMPARED} whole days are recorded${onHost(host)}, so only an outright failure is seen, and not a fall or a rise.`,
      })
    return found
  })
}
