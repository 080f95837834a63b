import { failsRobotsTxt, robotsFailure } from '../../../analysis/src/index.ts'
import { DAY } from '../../../core/src/shared/index.ts'
import { count, percent, plural } from '../../../terminal/src/index.ts'
import type { History } from '../history.ts'
import { DAYS_COMPARED, type SearchCrawl, type Sender, Watch } from './watch.ts'

export interface Alert {
  code: 'robots-failing' | 'search-blocked' | 'search-errors' | 'crawl-dropped' | 'not-verifying' | 'surge' | 'no-data'
  message: string
  crawler?: string | undefined
  host?: string | undefined
}

/** With what it is about, which stays the same while its figures change. */
export interface OpenAlert extends Alert {
  subject: string
}

const HIGH_SHARE = { requests: 10, share: 0.05, growth: 2 }
const DROP = { share: 0.25, medianDay: 40 }
const MIN_UNVERIFIABLE = 10
const SURGE = { requests: 1000, growth: 5 }

const today = (daily: number[]): number => daily[0] as number
const earlier = (daily: number[]): number => daily.slice(1).reduce((sum, value) => sum + value)
const medianDay = (daily: number[]): number => daily.slice(1).sort((a, b) => a - b)[DAYS_COMPARED >> 1] as number
const on = (host: string | undefined): string => (host ? ` on ${host}` : '')

function highShare({ claim, host, verified }: SearchCrawl, part: number[], answer: string): string | false {
  const share = today(part) / today(verified)
  const before = earlier(part) / (earlier(verified) || 1)
  const isHigh = today(part) >= HIGH_SHARE.requests && share >= HIGH_SHARE.share && share >= HIGH_SHARE.growth * before
  return (
    isHigh &&
    `${percent(today(part), today(verified))} of ${claim.name}'s ${plural(today(verified), 'request')}${on(host)} in 24 hours got ${answer}`
  )
}

/** The most urgent first. */
const TESTS: [Alert['code'], (crawl: SearchCrawl) => string | false][] = [
  [
    'robots-failing',
    ({ claim, host, robots }) => failsRobotsTxt(robots.lastStatus) && robotsFailure({ claim, host, ...robots }),
  ],
  [
    'search-blocked',
    (crawl) =>
      highShare(
        crawl,
        crawl.denied,
        'a 401, 402 or 403, which takes a page out of search. Check the firewall, the login and your rules.',
      ),
  ],
  [
    'search-errors',
    (crawl) =>
      highShare(crawl, crawl.overloaded, 'a 429 or a 5xx. It slows down for these, and drops the pages if they last.'),
  ],
  [
    'crawl-dropped',
    ({ claim, host, verified }) =>
      medianDay(verified) >= DROP.medianDay &&
      today(verified) < DROP.share * medianDay(verified) &&
      `${claim.name} made ${plural(today(verified), 'verified request')}${on(host)} in 24 hours, against ${count(medianDay(verified))} on a usual day. Check that nothing in front of the site turns it away, and that every log is recorded.`,
  ],
  [
    'not-verifying',
    ({ claim, host, claims, unverifiable }) =>
      today(unverifiable) >= MIN_UNVERIFIABLE &&
      today(unverifiable) > today(claims) / 2 &&
      `${count(today(unverifiable))} of ${plural(today(claims), 'claim')} of ${claim.name}${on(host)} in 24 hours could not be verified. A proxy or DNS has changed; "botvouch report" gives the reasons.`,
  ],
]

/** Compares the 24 hours up to `at` with the 7 days before. */
export async function alertsAt(history: History, at: number): Promise<OpenAlert[]> {
  const watch = new Watch(at)
  await history.reader().readPeriod(at - (DAYS_COMPARED + 1) * DAY + 1, at, watch)
  if (!watch.hasRecent) {
    return [
      {
        code: 'no-data',
        subject: 'the history',
        message: 'Nothing was recorded for 24 hours. Check that the site is up, and that "botvouch record" still runs.',
      },
    ]
  }

  const crawls = watch.searchCrawls.rows()
  const ofSearch = TESTS.flatMap(([code, test]) =>
    crawls.flatMap((crawl): OpenAlert[] => {
      const { claim, host } = crawl
      const message = test(crawl)
      return message ? [{ code, message, crawler: claim.id, host, subject: claim.name + on(host) }] : []
    }),
  )
  const isOldEnough = ((await history.span())?.first ?? at) <= at - DAYS_COMPARED * DAY
  return [...ofSearch, ...(isOldEnough ? watch.senders.rows().flatMap(surgeOf) : [])]
}

function surgeOf({ id, subject, host, byDay }: Sender): OpenAlert[] {
  if (today(byDay) < Math.max(SURGE.requests, SURGE.growth * medianDay(byDay))) return []
  const message = `${subject} made ${plural(today(byDay), 'request')}${on(host)} in 24 hours, against ${count(medianDay(byDay))} on a usual day.`
  return [{ code: 'surge', message, crawler: id, host, subject: subject + on(host) }]
}

export const withoutSubject = ({ subject, ...alert }: OpenAlert): Alert => alert
