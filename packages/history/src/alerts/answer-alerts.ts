// The alerts about what a search crawler gets for its requests.
import {
  answerOf,
  asksForLogin,
  failsRobotsTxt,
  isDenial,
  isGone,
  isOverload,
  isRedirect,
  isServed,
  robotsFailure,
  shownUrl,
} from '../../../analysis/src/index.ts'
import { HOUR, pathOf, queryOf } from '../../../core/src/shared/index.ts'
import { clip, count, plural } from '../../../terminal/src/index.ts'
import { startOf } from '../writing/sums.ts'
import { type Alert, momentOf, onHost } from './alert.ts'
import { type Episode, episodeIn, type Rule, type Step } from './episode.ts'
import { type Answers, type Crawl, LAPSE_MS, type Request, requestsIn, type Watch } from './watch.ts'

/** An alert about one crawl. */
export interface Finding {
  code: Alert['code']
  since: number
  message: string
}

interface Trouble extends Rule {
  code: Alert['code']
  fails(answers: Answers): boolean
  /** Whether a failure does harm only where the page was served before. */
  needsServedPage?: boolean
  /** A good answer that belongs to the trouble. */
  isPartOfIt?(answers: Answers): boolean
  ofGoogle: string
  advice: string
}

const URLS_NAMED = 3
const MAX_URL_LENGTH = 60
/** Enough to find the first failure in the hours around it. */
const MAX_REQUESTS_AT_ONSET = 20_000

const OUTRIGHT: Rule = { run: { pages: 10, harmful: 1 }, isHigh: (share, usual) => share >= 2 * usual }
/** Every site has dead URLs, and crawlers try them in runs. */
const isWellAbove = (share: number, usual: number): boolean => share >= usual + Math.max(0.05, usual / 2)

const ERRORS: Trouble = {
  ...OUTRIGHT,
  code: 'search-errors',
  fails: ({ status }) => isOverload(status),
  ofGoogle: 'Google slows down for these, and drops the pages if they last.',
  advice: "Look at the server's error log, its load and the last deploy.",
}

const GONE: Trouble = {
  code: 'pages-lost',
  run: { pages: 30, harmful: 3 },
  isHigh: isWellAbove,
  fails: ({ status }) => isGone(status),
  needsServedPage: true,
  ofGoogle: 'Google drops such pages.',
  advice: 'These pages were served before. Look at the routes and the last deploy.',
}

const denials = (firstServedAt: number): Trouble => ({
  ...OUTRIGHT,
  code: 'search-blocked',
  fails: ({ status, to }) => isDenial(status) && (!asksForLogin(status) || to >= firstServedAt),
  ofGoogle: 'Google drops a page that answers so.',
  advice: 'Look at the firewall, the login and your rules.',
})

/** A log does not tell where a redirect leads, but the crawler's next request does. */
function redirects(latest: Request[]): Trouble {
  const pages = latest.filter(({ isPage }) => isPage)
  const nextPages = new Map<number | null, Request[]>()
  let followed = 0
  for (const [at, next] of pages.entries()) {
    const before = pages[at - 1]
    if (!before?.wasServed || !isRedirect(before.status) || !isServed(next.status)) continue
    followed++
    if (next.pageId !== before.pageId && !nextPages.get(next.pageId)?.push(next)) nextPages.set(next.pageId, [next])
  }
  const [most = []] = [...nextPages.values()].sort((a, b) => b.length - a.length)
  const sink = most.length >= 3 && most.length > followed / 2 ? most[0] : undefined
  return {
    code: 'pages-lost',
    run: { pages: 15, harmful: 3 },
    isHigh: (share, usual) => sink !== undefined && isWellAbove(share, usual),
    // Permanent redirects that lead off the site are a move to another host.
    fails: ({ status }) => isRedirect(status) && (sink !== undefined || (status !== 301 && status !== 308)),
    needsServedPage: true,
    isPartOfIt: (answers) =>
      sink !== undefined && isServed(answers.status) && (answers as Request).pageId === sink.pageId,
    ofGoogle: 'Google then indexes that place instead of the pages.',
    advice: `These pages were served before, and now lead to ${sink ? urlOf(sink) : 'a place that it does not fetch here'}. Look at the login and the redirects.`,
  }
}

const urlOf = ({ target = '/' }: Request): string => clip(shownUrl(pathOf(target), queryOf(target)), MAX_URL_LENGTH)

const firstServedAt = ({ verified }: Crawl): number =>
  verified.find(({ isPage, status }) => isPage && isServed(status))?.from ?? Infinity

/** `latest` are the crawl's last requests, one by one. */
export async function answerAlerts(watch: Watch, crawl: Crawl, latest: Request[]): Promise<Finding[]> {
  const findings = robotsAlert(watch, crawl)
  for (const trouble of [denials(firstServedAt(crawl)), ERRORS, GONE, redirects(latest)]) {
    const answers = withRequests(crawl.verified, latest)
    const rough = episodeIn(stepsOf(answers, trouble), trouble)
    const onset = rough?.steps[0]
    if (!onset || findings.some(({ code }) => code === trouble.code)) continue
    // The sums tell only the hour in which it began.
    const hour = startOf(HOUR, onset.from)
    const around =
      onset.from < (latest[0]?.from ?? 0) + 2 * HOUR
        ? await requestsIn(watch, crawl, hour - HOUR, hour + HOUR - 1, MAX_REQUESTS_AT_ONSET)
        : []
    const episode = episodeIn(stepsOf(withRequests(answers, around), trouble), trouble) ?? rough
    const since = (episode.steps[0] as Step).from
    const lastRequestAt = latest.at(-1)?.to ?? 0
    if (watch.at - (episode.isOutright ? lastRequestAt : since) > LAPSE_MS) continue
    findings.push({ code: trouble.code, since, message: messageOn(watch, crawl, trouble, episode, latest) })
  }
  return findings
}

/** Puts single requests in the place of their hours. An hour that they cover only in part keeps its sums. */
function withRequests(answers: Answers[], requests: Request[]): Answers[] {
  const byHour = (all: Answers[]): Map<number, number> => {
    const counts = new Map<number, number>()
    for (const { from, requests } of all)
      counts.set(startOf(HOUR, from), (counts.get(startOf(HOUR, from)) ?? 0) + requests)
    return counts
  }
  const rest = answers.filter(({ isRobotsTxt }) => !isRobotsTxt)
  const [given, summed] = [byHour(requests), byHour(rest)]
  const lastHour = startOf(HOUR, rest.at(-1)?.from ?? 0)
  // The last hour's requests always count, however busy it was.
  const isReplaced = ({ from }: Answers): boolean => {
    const hour = startOf(HOUR, from)
    return (
      given.get(hour) === summed.get(hour) ||
      (hour === lastHour && given.has(hour) && !('target' in (rest.at(-1) as Answers)))
    )
  }
  return [...rest.filter((each) => !isReplaced(each)), ...requests.filter(isReplaced)].sort(
    (a, b) => startOf(HOUR, a.from) - startOf(HOUR, b.from),
  )
}

function stepsOf(all: Answers[], trouble: Trouble): Step[] {
  const steps: Step[] = []
  let openHour: number | undefined
  for (const answers of all) {
    const { from, to, requests, status, isPage } = answers
    if (status === 0 || trouble.isPartOfIt?.(answers)) continue
    const isSingle = 'target' in answers
    const hour = isSingle ? undefined : startOf(HOUR, from)
    if (isSingle || hour !== openHour)
      steps.push({ from, to, requests: 0, failed: 0, harmful: 0, pages: 0, failedPages: 0 })
    openHour = hour
    const step = steps.at(-1) as Step
    const failed = trouble.fails(answers) ? requests : 0
    const isHarmless = trouble.needsServedPage && !(isPage && (!isSingle || (answers as Request).wasServed))
    step.from = Math.min(step.from, from)
    step.to = Math.max(step.to, to)
    step.requests += requests
    step.failed += failed
    step.harmful += isHarmless ? 0 : failed
    step.pages += isPage ? requests : 0
    step.failedPages += isPage ? failed : 0
  }
  return steps
}

function messageOn(
  { zone }: Watch,
  { claim, host }: Crawl,
  trouble: Trouble,
  { steps, isOutright }: Episode,
  latest: Request[],
): string {
  const since = (steps[0] as Step).from
  const total = (figure: keyof Step): number => steps.reduce((sum, step) => sum + step[figure], 0)
  const failures = latest
    .filter(
      (request) => request.from >= since && trouble.fails(request) && (request.wasServed || !trouble.needsServedPage),
    )
    .reverse()
  const urls = [...new Set(failures.filter(({ target }) => target !== undefined).map(urlOf))].slice(0, URLS_NAMED)
  const statuses = [...new Set(failures.map(({ status }) => status))].slice(0, 3)
  const answer = statuses.map(answerOf).join(' or ') || 'an error'
  return [
    `${claim.name} gets ${answer} for ${isOutright ? 'every page' : 'many pages'}${onHost(host)}:`,
    `${count(total('failed'))} of its ${plural(total('requests'), 'request')} since ${momentOf(since, zone)}${urls.length > 0 ? `, such as ${urls.join(', ')}` : ''}.`,
    ...(claim.id === 'googlebot' ? [trouble.ofGoogle] : []),
    trouble.advice,
  ].join(' ')
}

function robotsAlert({ at, zone }: Watch, crawl: Crawl): Finding[] {
  const answers = crawl.verified.filter(({ isRobotsTxt, status }) => isRobotsTxt && status !== 0)
  const isOpenSite = firstServedAt(crawl) < Infinity
  const fails = ({ status }: Answers): boolean => failsRobotsTxt(status) && (isOpenSite || !asksForLogin(status))
  const lastGoodAt = answers.reduce((time, each) => (fails(each) ? time : Math.max(time, each.to)), 0)
  const failures = answers.filter(({ to }) => to > lastGoodAt).sort((a, b) => a.to - b.to)
  const last = failures.at(-1)
  if (!last || at - last.to > LAPSE_MS) return []
  const since = Math.min(...failures.map(({ from, to }) => (from > lastGoodAt ? from : to)))
  const message = robotsFailure({ claim: crawl.claim, host: crawl.host, lastStatus: last.status, lastTime: last.to })
  return [{ code: 'robots-failing', since, message: `${message} It has failed since ${momentOf(since, zone)}.` }]
}
