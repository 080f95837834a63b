import type { Claim } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import type { Verdict } from '../../core/src/verify/index.ts'
import { Crawl } from './crawl.ts'
import { CrawlRate } from './crawl-rate.ts'
import { type ActionCounts, type DryRun, noActions } from './dry-run.ts'
import type { RobotsTest } from './robots.ts'
import { addTo, type Counts, noCounts, Timeline } from './timeline.ts'
import { MAX_ROWS, type Table, TopTable } from './top-table.ts'

export interface Spoofer {
  ip: string
  requests: number
  /** `reason`, `crawler` and `hostname` are those of its first request. */
  reason: string
  crawler: string
  hostname?: string | undefined
  bytes: number
}

const MAX_SMALL_ROWS = 500

/** Adds up checked requests in bounded memory. */
export class Tally {
  readonly totals: Counts = noCounts()
  readonly bytes: Counts = noCounts()
  readonly timeline: Timeline = new Timeline()
  readonly rate: CrawlRate = new CrawlRate()
  readonly googlebotDevices = { smartphone: 0, desktop: 0 }
  readonly crawlers: Table<Counts & { claim: Claim; bytes: number; rate: CrawlRate; actions: ActionCounts }> =
    new TopTable(MAX_SMALL_ROWS)
  readonly chromeVersions: Table<{ version: string }> = new TopTable(MAX_SMALL_ROWS)
  readonly unverifiableReasons: Table<{ reason: string }> = new TopTable(MAX_SMALL_ROWS)
  readonly spoofers: Table<Spoofer> = new TopTable(MAX_ROWS)
  readonly crawl: Crawl
  withoutTime = 0
  readonly dryRun: DryRun | undefined

  constructor(robots?: RobotsTest, dryRun?: DryRun) {
    this.crawl = new Crawl(robots)
    this.dryRun = dryRun
  }

  add(request: JudgedRequest): void {
    const { verdict } = request
    const { status, crawler: claim } = verdict
    const { time, bytes = 0 } = request
    const crawler = this.crawlers.count(claim.id, () => ({
      claim,
      requests: 0,
      ...noCounts(),
      bytes: 0,
      rate: new CrawlRate(),
      actions: noActions(),
    }))
    addTo(crawler, status, 1)
    if (this.dryRun) crawler.actions[this.dryRun.add(request)]++
    addTo(this.totals, status, 1)
    addTo(this.bytes, status, bytes)
    if (time === undefined) this.withoutTime++
    else this.timeline.add(time, status)

    if (verdict.status === 'verified') {
      crawler.bytes += bytes
      if (time !== undefined) {
        crawler.rate.add(time)
        this.rate.add(time)
      }
      if (claim.id === 'googlebot') this.#addGooglebot(claim)
      this.crawl.add(claim, request)
    } else if (verdict.status === 'spoofed') {
      this.#addSpoofer(verdict, bytes)
    } else {
      this.unverifiableReasons.count(verdict.reason, (reason) => ({ reason, requests: 0 }))
    }
  }

  #addGooglebot({ device, chromeVersion }: Claim): void {
    this.googlebotDevices[device === 'smartphone' ? device : 'desktop']++
    if (chromeVersion) this.chromeVersions.count(chromeVersion, (version) => ({ version, requests: 0 }))
  }

  #addSpoofer({ ip, reason, crawler, hostname }: Extract<Verdict, { status: 'spoofed' }>, bytes: number): void {
    const create = (ownIp: string): Spoofer => ({
      ip: ownIp,
      requests: 0,
      reason,
      crawler: crawler.id,
      hostname,
      bytes: 0,
    })
    this.spoofers.count(ip, create).bytes += bytes
  }
}
