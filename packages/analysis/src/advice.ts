// What the site's owner should do. Each piece must be safe to follow blindly, so none proposes to disallow a URL.

import type { Claim } from '../../core/src/crawlers/index.ts'
import { andSent, clip, count, duration, percent, plural } from '../../terminal/src/index.ts'
import type { Advice, Report } from './report.ts'
import type { Finding, SearchFindings } from './search-findings.ts'
import { answerOf, failsRobotsTxt, isOverload, type LastAnswer } from './statuses.ts'
import type { Sum } from './sum.ts'
import type { Tally } from './tally.ts'

export type RobotsAnswer = LastAnswer & { claim: Pick<Claim, 'id' | 'name'>; host: string | undefined }

/** Errors and waste matter where they cost a place in search, so the advice on them is about search crawlers. */
interface Facts {
  report: Report
  robotsAnswers: RobotsAnswer[]
  search: SearchFindings
  /** The impostors' requests that nothing turned away. */
  admittedImpostors: Sum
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

  'search-blocked': ({ search }) =>
    aboutErrors(
      search,
      search.denied,
      'a refusal, such as a 403, which takes a page out of search. If such a page is meant to be public, check the firewall and the login.',
    ),

  'search-errors': ({ search }) =>
    aboutErrors(
      search,
      search.overloaded,
      'a 429, a 5xx or no answer. Crawlers slow down for these, and drop the pages if they last.',
    ),

  'sitemap-failing': ({ report: { sitemap } }) =>
    sitemap?.failing &&
    `${plural(sitemap.failing, 'page')} in the sitemap last gave Googlebot an error or a redirect. Mend them, or list the final URLs.`,

  'broken-urls': ({ search }) =>
    aboutErrors(
      search,
      search.missing,
      'a 404. Redirect the pages that moved, and mend the links to them. For a page that is gone, a 404 is right.',
    ),

  // With nothing verified, the "impostors" may be a proxy. Block mode lets a few through, such as those for robots.txt.
  impostors: ({ report: { totals }, admittedImpostors: { requests, bytes } }) =>
    totals.verified > 0 &&
    requests > totals.spoofed / 2 &&
    `Impostors made ${plural(requests, 'request')}${andSent(bytes)}. Block mode turns them away, once "botvouch doctor" has passed the set-up.`,

  'never-crawled': ({ report: { sitemap } }) =>
    sitemap?.crawled &&
    sitemap.neverCrawled &&
    `Googlebot did not fetch ${count(sitemap.neverCrawled)} of the sitemap's ${plural(sitemap.pages, 'page')} in this period. Check that other pages link to those that matter.`,

  redirects({ search }) {
    const share = notableShare(search, search.redirect)
    return (
      share &&
      `${share} of search crawlers' requests were redirected. Link to the final URLs, and keep the redirects.${example(search.redirect)}`
    )
  },

  queries({ search }) {
    const share = notableShare(search, search.query)
    return (
      share &&
      `${share} of search crawlers' requests were for a page with a query. Where a parameter only repeats a page, link without it and name the canonical URL.${example(search.query)}`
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
      `Crawlers for AI training made ${plural(requests, 'request')}${andSent(bytes)}. If you do not want that, the rule "ai-training: refuse" turns them away in block mode, and keeps search.`
    )
  },
} satisfies Record<string, (facts: Facts) => string | false | 0 | undefined>

export function adviceFor(report: Report, { urls, admittedImpostors }: Tally): Advice[] {
  const facts = { report, robotsAnswers: urls.robotsAnswers.rows(), search: urls.search, admittedImpostors }
  return Object.entries(ADVISERS).flatMap(([code, advise]) => {
    const message = advise(facts)
    return message ? { code, message } : []
  })
}

/** Only Google says what it does then. */
export function robotsFailure({ claim, host, lastStatus }: RobotsAnswer): string {
  const ofGoogle = isOverload(lastStatus)
    ? 'Google stops crawling the whole site for 12 hours, and then uses its last good copy for 30 days.'
    : 'Google then ignores all your rules, and the cause may block its other requests too.'
  const effect = claim.id.startsWith('googlebot')
    ? ofGoogle
    : `${claim.name} cannot read your rules, and may stop crawling.`
  return `${claim.name}'s last request for /robots.txt${host ? ` on ${host}` : ''} got ${answerOf(lastStatus)}. ${effect} Make it answer 200.`
}

const aboutErrors = ({ lacksUrls }: SearchFindings, finding: Finding, rest: string): string | false =>
  finding.urls > 0 &&
  `${lacksUrls ? 'At least ' : ''}${plural(finding.urls, 'URL')} last gave search crawlers ${rest}${example(finding)}`

const notableShare = (search: SearchFindings, { requests }: Finding): string | false =>
  requests > search.requests * NOTABLE_SHARE && percent(requests, search.requests)

const example = ({ example: url }: Finding): string =>
  url ? ` The most requested is ${clip(url, MAX_URL_LENGTH)}` : ''
