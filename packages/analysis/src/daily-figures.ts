import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { dateOf } from '../../logs/src/index.ts'
import { NO_BYTES } from './byte-sums.ts'
import { averageMs, tenthsOf } from './fetch-groups.ts'
import { isError, isRedirect } from './statuses.ts'

export interface Day {
  /** Such as 2026-12-01, in the report's time zone. */
  date: string
  requests: number
  redirects: number
  /** Neither counts a refusal that the rules intend. */
  clientErrors: number
  serverErrors: number
  bytes: number
  averageMs?: number | undefined
}

type Sums = Omit<Day, 'date' | 'averageMs'> & { timed: number; totalTenths: number }

/** What a crawler did on each day. */
export class DailyFigures {
  readonly #days = new Map<number, Sums>()
  /** Nearly every request is of the same day as the one before. */
  #lastDay = 0
  #lastSums: Sums | undefined

  add(day: number, { status = 0, bytes = 0, durationMs }: JudgedRequest, isIntended: boolean): void {
    let sums = day === this.#lastDay ? this.#lastSums : this.#days.get(day)
    if (!sums) {
      sums = { requests: 0, redirects: 0, clientErrors: 0, serverErrors: 0, bytes: NO_BYTES, timed: 0, totalTenths: 0 }
      this.#days.set(day, sums)
    }
    this.#lastDay = day
    this.#lastSums = sums
    sums.requests++
    sums.bytes += bytes
    if (isRedirect(status)) sums.redirects++
    else if (isError(status) && !isIntended) sums[status < 500 ? 'clientErrors' : 'serverErrors']++
    if (durationMs === undefined) return
    sums.timed++
    sums.totalTenths += tenthsOf(durationMs)
  }

  /** Only the days with a request. */
  rows(): Day[] {
    return [...this.#days]
      .sort(([a], [b]) => a - b)
      .map(([day, { timed, totalTenths, ...sums }]) => ({
        date: dateOf(day),
        ...sums,
        averageMs: averageMs(totalTenths, timed),
      }))
  }
}
