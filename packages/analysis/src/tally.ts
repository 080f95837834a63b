import type { Claim } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { Activity } from './activity.ts'
import { type ActionCounts, noActions } from './dry-run.ts'
import { type ClaimGroup, isIntendedRefusal, type UrlGroup } from './groups.ts'
import type { CountingOptions } from './options.ts'
import { Spoofers } from './spoofers.ts'
import { isDenial } from './statuses.ts'
import { Sum } from './sum.ts'
import { type Counts, noCounts, type Status } from './timeline.ts'
import { MAX_ROWS, type Table, TopTable } from './top-table.ts'
import type { OtherBotRequest, Referral, TrafficSink } from './traffic.ts'
import { UrlTally } from './url-tally.ts'

export interface CrawlerRow {
  claim: Claim
  requests: number
  verdicts: Counts
  actions: ActionCounts
  activity: Activity
}

const MAX_CRAWLERS = 5000
const MAX_OWN_HOSTS = 10_000
const MAX_SMALL_ROWS = 500

/**
 * Adds up groups of requests in bounded memory. Below its limits, their order does not change the result.
 * `addClaim` takes a single request. A database calls the methods that it is made of, each with its own groups.
 */
export class Tally implements TrafficSink {
  readonly options: CountingOptions
  readonly byVerdict: Record<Status, Sum> = { verified: new Sum(), spoofed: new Sum(), unverifiable: new Sum() }
  /** The impostors' requests that nothing turned away. */
  readonly admittedImpostors: Sum = new Sum()
  readonly actions: ActionCounts = noActions()
  readonly all: Activity = new Activity()
  readonly crawlers: TopTable<CrawlerRow> = new TopTable(MAX_CRAWLERS)
  readonly urls: UrlTally
  readonly googlebotDevices = { smartphone: 0, desktop: 0 }
  readonly chromeVersions: Table<{ version: string }> = new TopTable(MAX_SMALL_ROWS)
  readonly unverifiableReasons: Table<{ reason: string }> = new TopTable(MAX_SMALL_ROWS)
  readonly spoofers: Spoofers = new Spoofers()
  readonly referrals: Table<Pick<Referral, 'operator' | 'source'>> = new TopTable(MAX_SMALL_ROWS)
  readonly otherBots: Table<{ name: string; userAgent: string; bytes: number }> = new TopTable(MAX_ROWS)
  /** The hosts that a verified crawler asked for. Anyone can name any other. */
  readonly ownHosts: Set<string | undefined> = new Set()
  withoutTime = 0

  constructor(options: CountingOptions) {
    this.options = options
    this.urls = new UrlTally(options)
  }

  addClaim(request: JudgedRequest): void {
    const { verdict, time, scheme, host, target, status, durationMs } = request
    const { crawler: claim } = verdict
    const sum = Sum.ofOne(request)
    const action = this.options.dryRun?.actionOn(request)
    const isIntended = isIntendedRefusal(status, request.blocked, action)
    const group = {
      claim,
      verdict: verdict.status,
      status,
      isIntended,
      action,
      isBlocked: request.blocked,
      sum,
      scheme,
      host,
      target,
    }
    const activities = this.addClaims(group)

    if (verdict.status === 'verified') this.addDevice(claim, 1)
    else if (verdict.status === 'unverifiable') this.addReason(verdict.reason, 1)
    else
      this.spoofers.add({ ip: verdict.ip, crawler: claim.id, reason: verdict.reason, hostname: verdict.hostname, sum })
    for (const { rate, responseTimes } of activities) {
      if (time !== undefined) rate.add(time, 1)
      if (durationMs !== undefined) responseTimes.add(durationMs)
    }
    if (target !== undefined) this.addUrls(group as UrlGroup)
    if (verdict.status === 'verified' && this.ownHosts.size < MAX_OWN_HOSTS) this.ownHosts.add(host)
  }

  /** Returns the activities in which the group counts as the crawler's own. */
  addClaims(group: ClaimGroup): Activity[] {
    const { claim, verdict, action, sum } = group
    const { requests } = sum
    const crawler = this.#rowOf(claim, requests)
    const activities = [this.all, crawler.activity]
    const isOwn = this.isOwn(verdict)
    crawler.verdicts[verdict] += requests
    this.byVerdict[verdict].add(sum)
    if (verdict === 'spoofed' && !group.isBlocked && !isDenial(group.status) && group.status !== 444)
      this.admittedImpostors.add(sum)
    if (action) for (const actions of [this.actions, crawler.actions]) actions[action] += requests
    if (sum.firstTime === undefined) this.withoutTime += requests
    for (const activity of activities) activity.add(group, isOwn, this.options.zone)
    return isOwn ? activities : []
  }

  addUrls(group: UrlGroup): void {
    if (this.isOwn(group.verdict)) this.urls.add(group)
  }

  /** Takes verified claims. Only Googlebot's are counted by device. */
  addDevice({ id, device, chromeVersion }: Pick<Claim, 'id' | 'device' | 'chromeVersion'>, requests: number): void {
    if (id !== 'googlebot') return
    this.googlebotDevices[device === 'smartphone' ? 'smartphone' : 'desktop'] += requests
    if (chromeVersion) this.chromeVersions.count(chromeVersion, (version) => ({ version, requests: 0 }), requests)
  }

  addReason(reason: string, requests: number): void {
    this.unverifiableReasons.count(reason, () => ({ reason, requests: 0 }), requests)
  }

  addOtherBot(
    { name, userAgent, bytes = 0 }: Pick<OtherBotRequest, 'name' | 'userAgent' | 'bytes'>,
    requests = 1,
  ): void {
    const row = this.otherBots.count(name, () => ({ name, userAgent: '', requests: 0, bytes: 0 }), requests)
    row.bytes += bytes
    // One sample is kept, and not the first, which would depend on the order.
    if (userAgent > row.userAgent) row.userAgent = userAgent
  }

  addReferral({ operator, source }: Pick<Referral, 'operator' | 'source'>, requests = 1): void {
    this.referrals.count(`${operator} ${source}`, () => ({ operator, source, requests: 0 }), requests)
  }

  /** Many AI crawlers can never be verified, so their unverifiable requests are all that shows what they took. */
  isOwn(verdict: Status): boolean {
    return verdict === 'verified' || (verdict === 'unverifiable' && !this.options.verifiedOnly)
  }

  totalsOf(figure: 'requests' | 'bytes'): Counts {
    const { verified, spoofed, unverifiable } = this.byVerdict
    return { verified: verified[figure], spoofed: spoofed[figure], unverifiable: unverifiable[figure] }
  }

  /** The activity of all crawlers, and that of one. */
  activitiesOf(claim: Claim): Activity[] {
    return [this.all, this.#rowOf(claim, 0).activity]
  }

  #rowOf(claim: Claim, requests: number): CrawlerRow {
    const create = () => ({ claim, requests: 0, verdicts: noCounts(), actions: noActions(), activity: new Activity() })
    return this.crawlers.count(claim.id, create, requests)
  }
}
