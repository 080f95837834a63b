// The alerts about a search crawler that comes less, or no longer verifies.
import { clipped, joined, lengthOf, MAX_PAUSE, type Span, type Stretch } from '../../../analysis/src/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import { count, plural } from '../../../terminal/src/index.ts'
import { momentOf, onHost } from './alert.ts'
import type { Finding } from './answer-alerts.ts'
import { type Counted, daysBefore, recordedTimeOf, requestsBetween, unusualDays, usualDay } from './days.ts'
import { median } from './episode.ts'
import { type Crawl, LAPSE_MS, type Request, type Watch } from './watch.ts'

/**
 * The hours of silence that are too many, by the requests of a usual day. Between the points it is a power law. A site
 * of 30 or 200 a day must be told within 48 or 8 hours even after a slow week, which is what 18 and 140 stand for.
 */
const SILENCE: [perDay: number, hours: number][] = [
  [10, 100],
  [18, 46],
  [30, 36],
  [140, 7.8],
  [200, 6],
  [3000, 1.5],
]
const MIN_SILENCE_MS = 1.5 * HOUR
/** A silence must also be longer than the crawler's own long pauses: far longer, unless that delays the alert by over a third. */
const BEYOND_OWN_PAUSES = { atLeast: 1.6, wanted: 2.5, maxDelay: 4 / 3 }
/** A silence has ended once this many requests follow it. */
const RESUMED_REQUESTS = 20
/** A fall has ended once this many requests come at half of the usual pace. */
const RECOVERED_REQUESTS = 190
const FALL = { opens: 0.25, lasts: 0.4, medianDay: 40 }
const FALL_WITH_UNPROVED = { opens: 0.5, lasts: 0.65, medianDay: 10 }
/** After so many days, a fall is also compared with the weeks before, since it may be the end of a busy spell. */
const SHORT_FALL_DAYS = 4

interface Drop {
  since: number
  usual: number
}

export function volumeAlerts(watch: Watch, crawl: Crawl, latest: Request[]): Finding[] {
  const { at, zone } = watch
  const { claim, host, verified, unproved } = crawl
  const spans = watch.spans.get(host) ?? []
  const recorded = recordedTimeOf(spans)
  const pages = verified.filter(({ isRobotsTxt }) => !isRobotsTxt)
  const fallBelow = (limits: typeof FALL): Drop | undefined => fallOf(at, pages, latest, recorded, limits)
  const stop = fallBelow(FALL) ?? silenceOf(at, pages, latest, spans)
  const drop = stop ?? fallBelow(FALL_WITH_UNPROVED)
  if (!drop || at - drop.since > LAPSE_MS) return []

  const { since, usual } = drop
  const recordedDays = lengthOf(clipped(recorded, since, at)) / DAY
  const [made, notProved] = [pages, unproved].map((hours) => Math.round(requestsBetween(hours, since, at))) as [
    number,
    number,
  ]
  const missing = usual * recordedDays - made
  const extraUnproved = notProved - (usualDay(daysBefore(since, unproved, recorded, 14)) ?? 0) * recordedDays
  const when = `${onHost(host)} since ${momentOf(since, zone)}`
  // An impostor's flood on a slow day is far more than what is missing, and must open no alert.
  const standsIn = stop
    ? extraUnproved >= Math.max(missing / 4, 3)
    : extraUnproved >= Math.max(missing / 2, 10) && extraUnproved <= 2 * missing && notProved > made
  if (standsIn) {
    const message = `${claim.name} no longer verifies${when}: ${plural(notProved, 'request')} in its name could not be proved, and ${count(made)} could. A usual day had ${count(Math.round(usual))} verified. A proxy or DNS has probably changed, and block mode may turn the real crawler away. Run "botvouch doctor". "botvouch report" gives the reasons.`
    return [{ code: 'not-verifying', since, message }]
  }
  if (!stop) return []
  const robotsRequests = requestsBetween(
    verified.filter(({ isRobotsTxt, to }) => isRobotsTxt && to > since),
    since,
    at,
  )
  const advice =
    robotsRequests > made
      ? 'It still asks for /robots.txt, so read that file: it may forbid everything.'
      : 'Read /robots.txt, and check that no firewall or CDN in front of the site turns it away.'
  const what = made === 0 ? 'no page' : `only ${plural(made, 'page')}`
  return [
    {
      code: 'crawl-dropped',
      since,
      message: `${claim.name} has asked for ${what}${when}, though a usual day had ${plural(Math.round(usual), 'request')}. ${advice}`,
    },
  ]
}

function silenceLimit(perDay: number): number {
  const [from, to] = [SILENCE.findLast(([day]) => day <= perDay), SILENCE.find(([day]) => day > perDay)]
  if (!from) return Infinity
  if (!to) return MIN_SILENCE_MS
  const [[fromDay, fromHours], [toDay, toHours]] = [from, to]
  const power = Math.log(toHours / fromHours) / Math.log(toDay / fromDay)
  return fromHours * (perDay / fromDay) ** power * HOUR
}

/** Only the time in which other records arrived counts as silence. */
function silenceOf(at: number, pages: Counted[], latest: Request[], spans: Span[]): Drop | undefined {
  const times = [...latest.slice(-RESUMED_REQUESTS).map(({ from }) => from), at]
  for (const [index, since] of times.slice(0, -1).entries()) {
    const end = times[index + 1] as number
    if (end - since < MIN_SILENCE_MS) continue
    const usual = usualDay(daysBefore(since, pages, recordedTimeOf(spans), 14))
    if (usual === undefined) continue
    const limit = silenceLimit(usual)
    const recorded = joined(spans, Math.max(MAX_PAUSE, limit / 4))
    const silenceBetween = (from: number, to: number): number => lengthOf(clipped(recorded, from, to))
    const silence = silenceBetween(since, end)
    if (silence < limit) continue
    const busy = joined(
      pages.filter(({ to }) => to <= since),
      0,
    )
    // A far longer pause was an outage, and the longest of the others may have been one.
    const [, ownPause = 0] = busy
      .slice(1)
      .map(({ from }, before) => silenceBetween((busy[before] as Stretch).to, from))
      .filter((pause) => pause < 4 * limit)
      .sort((a, b) => b - a)
    const { atLeast, wanted, maxDelay } = BEYOND_OWN_PAUSES
    if (silence >= Math.max(atLeast * ownPause, Math.min(wanted * ownPause, maxDelay * limit))) return { since, usual }
  }
  return undefined
}

function fallOf(
  at: number,
  pages: Counted[],
  latest: Request[],
  recorded: Stretch[],
  { opens, lasts, medianDay }: typeof FALL,
): Drop | undefined {
  const days = daysBefore(at, pages, recorded)
  const fall = unusualDays(
    days,
    (day, usual) => usual >= medianDay && day < opens * usual,
    (day, usual) => day < lasts * usual,
  )
  if (!fall) return undefined
  const { length, usual } = fall
  const paceSince = (time: number): number =>
    requestsBetween(pages, time, at) / (lengthOf(clipped(recorded, time, at)) / DAY)
  const recoveryStart = latest.at(-RECOVERED_REQUESTS)?.from ?? 0
  const hasRecovered =
    (recoveryStart > at - DAY && paceSince(recoveryStart - 1) >= lasts * usual) ||
    (days[0] === undefined && paceSince(at - DAY) >= lasts * usual)
  const wasBusySpell =
    length > SHORT_FALL_DAYS &&
    paceSince(at - length * DAY) >= lasts * median(days.slice(length).filter((day) => day !== undefined))
  if (hasRecovered || wasBusySpell) return undefined

  // The fall began with the stretch that lacks the most requests, against a pace between the usual and the present one.
  const pace = (usual + paceSince(at - length * DAY)) / 2
  const lackSince = (time: number): number =>
    (pace * lengthOf(clipped(recorded, time, at))) / DAY - requestsBetween(pages, time, at)
  const starts = pages.map(({ to }) => to).filter((time) => Math.abs(at - length * DAY - time) <= 2 * DAY)
  const [first] = starts.map((time) => ({ time, lack: lackSince(time) })).sort((a, b) => b.lack - a.lack)
  return { since: first?.time ?? at - length * DAY, usual }
}
