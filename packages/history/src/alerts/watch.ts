import {
  asksForRobotsTxt,
  isDenial,
  isOverload,
  type LastAnswer,
  noteAnswer,
  type OtherBotRequest,
  type Referral,
  type Table,
  TopTable,
} from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { DAY } from '../../../core/src/shared/index.ts'
import type { HistorySink, StoredClaim } from '../row-reader.ts'

export const DAYS_COMPARED = 7
/** Losing one of these loses a search engine. */
const WATCHED = ['googlebot', 'bingbot']
const MAX_SENDERS = 50_000

/** By day: the last 24 hours first, and then each of the days before. */
type Daily = number[]

const daily = (): Daily => new Array(DAYS_COMPARED + 1).fill(0)

export interface SearchCrawl {
  claim: Claim
  host: string | undefined
  claims: Daily
  unverifiable: Daily
  verified: Daily
  /** These three are of its verified requests. */
  denied: Daily
  overloaded: Daily
  robots: LastAnswer
}

/** A crawler, its impostors, or a bot with no row. */
export interface Sender {
  id: string
  /** How a sentence begins that is about it. */
  subject: string
  host: string | undefined
  byDay: Daily
}

/** Counts what the alerts need of the eight days up to a time. */
export class Watch implements HistorySink {
  hasRecent = false
  readonly searchCrawls: Table<SearchCrawl> = new TopTable(MAX_SENDERS)
  readonly senders: Table<Sender> = new TopTable(MAX_SENDERS)
  readonly #at: number

  constructor(at: number) {
    this.#at = at
  }

  addClaim({ time, host, target, status, verdict }: StoredClaim): void {
    const { crawler: claim } = verdict
    const day = this.#dayOf(time)
    const count = (counts: Daily): number => (counts[day] as number)++
    count(this.#sender(claim.id, verdict.status === 'spoofed' ? `Impostors of ${claim.name}` : claim.name, host))
    if (!WATCHED.includes(claim.id)) return

    const crawl = this.searchCrawls.count(`${claim.id} ${host}`, () => ({
      claim,
      host,
      requests: 0,
      claims: daily(),
      unverifiable: daily(),
      verified: daily(),
      denied: daily(),
      overloaded: daily(),
      robots: { lastTime: undefined, lastStatus: undefined },
    }))
    count(crawl.claims)
    if (verdict.status === 'unverifiable') count(crawl.unverifiable)
    if (verdict.status !== 'verified') return
    count(crawl.verified)
    if (isDenial(status)) count(crawl.denied)
    if (isOverload(status)) count(crawl.overloaded)
    if (status && asksForRobotsTxt(target)) noteAnswer(crawl.robots, time, status)
  }

  addOtherBot({ time, host, name }: OtherBotRequest): void {
    ;(this.#sender(name, `The bot ${name}`, host)[this.#dayOf(time as number)] as number)++
  }

  addReferral({ time }: Referral): void {
    this.#dayOf(time as number)
  }

  #dayOf(time: number): number {
    const day = Math.floor((this.#at - time) / DAY)
    this.hasRecent ||= day === 0
    return day
  }

  #sender(id: string, subject: string, host: string | undefined): Daily {
    return this.senders.count(`${subject}\n${host}`, () => ({ id, subject, host, requests: 0, byDay: daily() })).byDay
  }
}
