import type { TimeZone } from '../../logs/src/index.ts'
import { CrawlRate } from './crawl-rate.ts'
import { DailyFigures } from './daily-figures.ts'
import type { ClaimGroup } from './groups.ts'
import { ResponseTimes } from './response-times.ts'
import { addLoss, type Losses } from './statuses.ts'
import { Timeline } from './timeline.ts'

/** What one crawler did over time, or all together. */
export class Activity {
  bytes = 0
  readonly losses: Losses = { errors: 0, redirects: 0 }
  readonly statusCodes: Map<number, number> = new Map()
  readonly timeline: Timeline = new Timeline()
  readonly days: DailyFigures = new DailyFigures()
  readonly responseTimes: ResponseTimes = new ResponseTimes()
  readonly rate: CrawlRate = new CrawlRate()

  /** The timeline shows impostors too. All else counts only the crawler's own requests. */
  add(group: ClaimGroup, isOwn: boolean, zone: TimeZone): void {
    const { verdict, status = 0, sum } = group
    const { requests, firstTime, lastTime = 0 } = sum
    if (firstTime !== undefined) this.timeline.add(zone.toWall(firstTime), zone.toWall(lastTime), verdict, requests)
    if (!isOwn) return
    this.bytes += sum.bytes
    addLoss(this.losses, group)
    if (status >= 100 && status < 600) this.statusCodes.set(status, (this.statusCodes.get(status) ?? 0) + requests)
    if (firstTime !== undefined) this.days.add(zone.dayOf(firstTime), group)
  }
}
