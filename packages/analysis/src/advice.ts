// What the site's owner should do. Each piece must be safe to follow blindly, so none proposes to disallow a URL.

import type { Claim } from '../../core/src/crawlers/index.ts'
import { andSent, clip, count, duration, percent, plural, requestsIn } from '../../terminal/src/index.ts'
import type { Advice, CrawlerFigures, CrawlTables, Report } from './report.ts'
import { failsRobotsTxt, isDenial, isOverload, type LastAnswer } from './statuses.ts'

export type RobotsAnswer = LastAnswer & { claim: Pick<Claim, 'id' | 'name'>; host: string | undefined }

/** Errors and waste matter where they cost a place in search, so the advice on them is about search crawlers. */
interface Facts {
  report: Report
  robotsAnswers: RobotsAnswer[]
  search: CrawlerFigures[]
}

const SLOW_MS = 1000
/** Below this share of their requests, redirects and queries are normal. */
const NOTABLE_SHARE = 0.1
const MAX_URL_LENGTH = 80

/** The most urgent first. */
const ADVISERS = {
  'robots-failing'({ robotsAnswers }) {
    const failing = robotsAnswers.filter(({ lastStatus }) => failsRobotsTxt(lastStatus))
    const worst = failing.find(({ claim }) => claim.id === 'googlebot') ?? failing[0]
    return worst && robotsFailure(worst)
  },

  'search-blocked': (facts) =>
    aboutErrors(
      facts,
      isDenial,
      'a 401, 402 or 403, which takes a page out of search. If such a page is meant to be public, check the firewall and the login.',
    ),

  'search-errors': (facts) =>
    aboutErrors(facts, isOverload, 'a 429 or a 5xx. Crawlers slow down for these, and drop the pages if they last.'),

  'sitemap-failing': ({ report: { sitemap } }) =>
    sitemap?.failing &&
    `${plural(sitemap.failing, 'page')} in the sitemap last gave Googlebot an error or a redirect. Mend them, or list the final URLs.`,

  'broken-urls': (facts) =>
    aboutErrors(
      facts,
      (status) => status === 404,
      'a 404. Redirect the pages that moved, and mend the links to them. For a page that is gone, a 404 is right.',
    ),

  // With nothing verified, the "impostors" may be a proxy.
  impostors: ({ report: { totals, bytes } }) =>
    totals.spoofed > 0 &&
    totals.verified > 0 &&
    `Impostors made ${plural(totals.spoofed, 'request')}${andSent(bytes.spoofed)}. Block mode turns them away, once "botvouch doctor" has passed the set-up.`,

  'never-crawled': ({ report: { sitemap } }) =>
    sitemap?.neverCrawled &&
    `Googlebot did not fetch ${count(sitemap.neverCrawled)} of the sitemap's ${plural(sitemap.pages, 'page')} in this period. Check that other pages link to those that matter.`,

  redirects({ search }) {
    const share = notableShare(search, ({ crawlBudget }) => crawlBudget.redirects)
    return (
      share &&
      `${share} of search crawlers' requests were redirected. Link to the final URLs, and keep the redirects.${example(search, ({ kind }) => kind === 'redirect')}`
    )
  },

  queries({ search }) {
    const share = notableShare(search, ({ waste }) => waste.onQueries)
    return (
      share &&
      `${share} of search crawlers' requests were for a page with a query. Where a parameter only repeats a page, link without it and name the canonical URL.${example(search, ({ kind }) => kind === 'query')}`
    )
  },

  slow: ({ report: { responseTimes } }) =>
    responseTimes !== undefined &&
    responseTimes.p95Ms > SLOW_MS &&
    `One response in twenty took ${duration(responseTimes.p95Ms)} or more, and crawlers slow down for a slow site. Speed up the slow sections.`,

  'robots-forbidden': ({ report: { robots } }) =>
    robots?.requests &&
    `Crawlers made ${plural(robots.requests, 'request')} that this robots.txt forbids. Either the file is newer than the requests, or they ignore it.`,

  'ai-training'({ report: { categories, rules = {} } }) {
    const {
      verified = 0,
      unverifiable = 0,
      bytes = 0,
    } = categories.find(({ category }) => category === 'ai-training') ?? {}
    const requests = verified + unverifiable
    return (
      requests > 0 &&
      Object.keys(rules).length === 0 &&
      `Crawlers for AI training made ${plural(requests, 'request')}${andSent(bytes)}. If you do not want that, the rule "ai-training: refuse" turns them away and keeps search.`
    )
  },
} satisfies Record<string, (facts: Facts) => string | false | 0 | undefined>

export function adviceFor(report: Report, robotsAnswers: RobotsAnswer[]): Advice[] {
  const facts = { report, robotsAnswers, search: report.crawlers.filter(({ category }) => category === 'search') }
  return Object.entries(ADVISERS).flatMap(([code, advise]) => {
    const message = advise(facts)
    return message ? { code, message } : []
  })
}

export function robotsFailure({ claim, host, lastStatus }: RobotsAnswer): string {
  const effect = isOverload(lastStatus)
    ? 'Google stops crawling a whole site while that lasts.'
    : 'Google then ignores all your rules, and the cause may block its other requests too.'
  return `${claim.name}'s last request for /robots.txt${host ? ` on ${host}` : ''} got a ${lastStatus}. ${effect} Make it answer 200.`
}

type WasteRow = CrawlTables['waste']['urls'][number]

function aboutErrors(
  { search }: Facts,
  isWanted: (status: number | undefined) => boolean,
  rest: string,
): string | false {
  // Each site gets asked for icons and robots.txt, and may well have none.
  const matters = ({ kind, status, url }: WasteRow): boolean =>
    kind === 'error' && isWanted(status) && !OPTIONAL_FILE.test(url)
  const urls = new Set(
    search.flatMap(({ waste }) => waste.urls.filter(matters).map(({ host, url }) => `${host} ${url}`)),
  )
  const atLeast = search.some(
    ({ truncated, waste }) => truncated.waste && waste.urls.filter(({ kind }) => kind === 'error').length >= 100,
  )
  return (
    urls.size > 0 &&
    `${atLeast ? 'At least ' : ''}${plural(urls.size, 'URL')} gave search crawlers ${rest}${example(search, matters)}`
  )
}

const OPTIONAL_FILE =
  /^\/(?:apple-touch-icon[\w-]*\.png|favicon\.ico|(?:robots|ads|app-ads|llms)\.txt|\.well-known\/.*)$/

function notableShare(search: CrawlerFigures[], partOf: (crawler: CrawlerFigures) => number): string | false {
  const part = search.reduce((sum, crawler) => sum + partOf(crawler), 0)
  const whole = requestsIn(search.flatMap(({ fileTypes }) => fileTypes))
  return part > whole * NOTABLE_SHARE && percent(part, whole)
}

function example(search: CrawlerFigures[], matches: (row: WasteRow) => boolean): string {
  const rows = search.flatMap(({ waste }) => waste.urls.filter((row) => matches(row) && !OPTIONAL_FILE.test(row.url)))
  const [top] = rows.sort((a, b) => b.requests - a.requests)
  return top ? ` The most requested is ${clip((top.host ?? '') + top.url, MAX_URL_LENGTH)}` : ''
}
