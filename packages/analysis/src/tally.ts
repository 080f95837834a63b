import type { Claim } from '../../core/src/crawlers/index.ts'
import { type JudgedRequest, siteOf } from '../../core/src/gate/index.ts'
import type { Action } from '../../core/src/policy/index.ts'
import { detached } from '../../files/src/index.ts'
import type { TimeZone } from '../../logs/src/index.ts'
import { NO_BYTES } from './byte-sums.ts'
import { Crawl } from './crawl.ts'
import { CrawlRate } from './crawl-rate.ts'
import { DailyFigures } from './daily-figures.ts'
import { type ActionCounts, type DryRun, noActions } from './dry-run.ts'
import { type FetchGroup, FetchGroups } from './fetch-groups.ts'
import { collectGarbageSooner } from './heap-budget.ts'
import { ResponseTimes } from './response-times.ts'
import type { RobotsTest } from './robots.ts'
import { shownPath, shownUrl } from './shown-url.ts'
import type { Coverage } from './sitemap/coverage.ts'
import { Spoofers } from './spoofers.ts'
import { asksForRobotsTxt, type LastAnswer, noteAnswer } from './statuses.ts'
import { addTo, type Counts, noCounts, type Status, Timeline } from './timeline.ts'
import { asItIs, MAX_ROWS, type Table, TopTable } from './top-table.ts'
import type { OtherBotRequest, Referral, TrafficSink } from './traffic.ts'
import type { UrlTable } from './url-table.ts'

export interface CountingOptions {
  zone: TimeZone
  /** What a crawler did then leaves out its unverifiable requests. */
  verifiedOnly?: boolean | undefined
  robots?: RobotsTest | undefined
  dryRun?: DryRun | undefined
  /** Each of these also gets every request that counts as a crawler's own. */
  urls?: UrlTable | undefined
  coverage?: Coverage | undefined
  /** Lifts the limit on the rows of each table, for a reader who pages through them. */
  hasAllRows?: boolean | undefined
}

/** What one crawler did, or all together. */
export class Activity {
  bytes: number = NO_BYTES
  readonly timeline: Timeline = new Timeline()
  readonly rate: CrawlRate = new CrawlRate()
  readonly days: DailyFigures = new DailyFigures()
  readonly responseTimes: ResponseTimes = new ResponseTimes()
  readonly crawl: Crawl = new Crawl()
}

export interface CrawlerRow extends Counts {
  claim: Claim
  requests: number
  actions: ActionCounts
  activity: Activity
}

const MAX_CRAWLERS = 5000
const MAX_SMALL_ROWS = 500
const MAX_GROUPS = 60_000
const MAX_GROUPS_FOR_ALL_ROWS = 200_000

/** Adds up requests in bounded memory. Below its limits, their order does not change the result. */
export class Tally implements TrafficSink {
  readonly options: CountingOptions
  readonly totals: Counts = noCounts()
  readonly bytes: Counts = { verified: NO_BYTES, spoofed: NO_BYTES, unverifiable: NO_BYTES }
  readonly all: Activity = new Activity()
  readonly crawlers: TopTable<CrawlerRow> = new TopTable(MAX_CRAWLERS, asItIs)
  readonly googlebotDevices = { smartphone: 0, desktop: 0 }
  readonly chromeVersions: Table<{ version: string }> = new TopTable(MAX_SMALL_ROWS)
  readonly unverifiableReasons: Table<{ reason: string }> = new TopTable(MAX_SMALL_ROWS, asItIs)
  readonly spoofers: Spoofers = new Spoofers()
  readonly referrals: Table<Pick<Referral, 'operator' | 'source'>> = new TopTable(MAX_SMALL_ROWS)
  readonly otherBots: Table<{ name: string; userAgent: string; bytes: number }> = new TopTable(MAX_ROWS)
  /** What each verified search crawler last got for /robots.txt, on each host. */
  readonly robotsAnswers: Table<LastAnswer & { claim: Claim; host: string | undefined }> = new TopTable(MAX_ROWS)
  first = Infinity
  last = -Infinity
  withoutTime = 0
  hasDroppedUrls = false
  readonly #groups: FetchGroups
  readonly #crawls = new Map<string, Crawl>()

  constructor(options: CountingOptions) {
    this.options = options
    this.#groups = new FetchGroups(options.hasAllRows ? MAX_GROUPS_FOR_ALL_ROWS : MAX_GROUPS, (group) => {
      const path = group.path && shownPath(group.path)
      for (const crawl of this.#crawlsOf(group)) crawl.addDropped(group, path)
      if (!this.hasDroppedUrls) collectGarbageSooner()
      this.hasDroppedUrls = true
    })
  }

  addClaim(request: JudgedRequest): void {
    const { verdict, time, bytes = 0 } = request
    const { status, crawler: claim } = verdict
    const crawler = this.crawlers.count(claim.id, () => this.#newCrawler(claim))
    const action = this.options.dryRun?.add(request)
    if (action) crawler.actions[action]++
    addTo(crawler, status, 1)
    addTo(this.totals, status, 1)
    addTo(this.bytes, status, bytes)
    if (time === undefined) this.withoutTime++
    else this.#addTime(crawler, time, status)

    if (verdict.status === 'spoofed') {
      this.spoofers.add(verdict, request)
      return
    }
    if (verdict.status === 'verified') this.#addVerified(request)
    else this.unverifiableReasons.count(verdict.reason, (reason) => ({ reason, requests: 0 }))
    // Many AI crawlers can never be verified, so their unverifiable requests are all that shows what they took.
    if (status === 'verified' || !this.options.verifiedOnly)
      this.#addOwn(crawler.activity, request, isIntended(request, action))
  }

  addOtherBot({ name, userAgent, bytes = 0 }: OtherBotRequest): void {
    const row = this.otherBots.count(name, (ownName) => ({
      name: ownName,
      userAgent: '',
      requests: 0,
      bytes: NO_BYTES,
    }))
    row.bytes += bytes
    // One sample is kept, and not the first, which would depend on the order.
    if (userAgent > row.userAgent) row.userAgent = detached(userAgent)
  }

  addReferral({ operator, source }: Referral): void {
    this.referrals.count(`${operator} ${source}`, () => ({ operator, source, requests: 0 }))
  }

  /** Works out the tables about URLs. Call it once, after the last request. */
  finish(): void {
    for (const group of this.#groups.values()) {
      const path = group.path && shownPath(group.path)
      const url = group.query ? shownUrl(group.path ?? '', group.query) : (path ?? '')
      for (const crawl of this.#crawlsOf(group)) crawl.add(group, path, url)
    }
  }

  #crawlsOf({ crawler }: FetchGroup): Crawl[] {
    return [this.all.crawl, this.#crawls.get(crawler) as Crawl]
  }

  #newCrawler(claim: Claim): CrawlerRow {
    const activity = new Activity()
    this.#crawls.set(claim.id, activity.crawl)
    return { claim, requests: 0, ...noCounts(), actions: noActions(), activity }
  }

  #addTime({ activity }: CrawlerRow, time: number, status: Status): void {
    const wall = this.options.zone.toWall(time)
    if (time < this.first) this.first = time
    if (time > this.last) this.last = time
    this.all.timeline.add(wall, status)
    activity.timeline.add(wall, status)
  }

  #addVerified(request: JudgedRequest): void {
    const { crawler: claim } = request.verdict
    if (claim.id === 'googlebot') {
      this.googlebotDevices[claim.device === 'smartphone' ? 'smartphone' : 'desktop']++
      if (claim.chromeVersion) this.chromeVersions.count(claim.chromeVersion, (version) => ({ version, requests: 0 }))
      this.options.coverage?.add(request)
    }
    if (claim.category !== 'search' || !asksForRobotsTxt(request.target)) return
    const host = siteOf(request)
    const create = () => ({
      claim,
      host: host && detached(host),
      requests: 0,
      lastTime: undefined,
      lastStatus: undefined,
    })
    if (request.status)
      noteAnswer(this.robotsAnswers.count(`${claim.id} ${host}`, create), request.time, request.status)
  }

  #addOwn(activity: Activity, request: JudgedRequest, intended: boolean): void {
    const { zone, robots, urls } = this.options
    const { time, target, durationMs, bytes = 0 } = request
    activity.bytes += bytes
    if (time !== undefined) {
      const day = zone.dayOf(time)
      activity.rate.add(time)
      activity.days.add(day, request, intended)
      this.all.rate.add(time)
      this.all.days.add(day, request, intended)
    }
    if (durationMs !== undefined) {
      activity.responseTimes.add(durationMs)
      this.all.responseTimes.add(durationMs)
    }
    const host = siteOf(request)
    const isForbidden = target !== undefined && (robots?.(request.verdict.crawler.robotsTokens, target, host) ?? false)
    this.#groups.add(request, host, intended, isForbidden)
    urls?.add(request, intended)
  }
}

/** Whether its status is a refusal that the gate gave, or that the rules would give. */
function isIntended({ status, blocked }: JudgedRequest, action: Action | undefined): boolean {
  // Asked first, or a log's first 403 takes a new branch and V8 throws away the compiled code.
  if (!blocked && !action) return false
  if (status === 402 || status === 403) return blocked || action === 'refuse'
  return status === 429 && (blocked || action === 'limit')
}
