import { LRUCache } from 'lru-cache'
import { DAY, MINUTE } from '../../core/src/shared/index.ts'

export interface Peak {
  requestsPerMinute: number
  at: string
}

/** Lines come out of order, but rarely by more than this. */
const DAYS_REMEMBERED = 32

/** Finds the busiest minute. */
export class CrawlRate {
  readonly #minutesByDay = new LRUCache<number, Uint32Array>({ max: DAYS_REMEMBERED })
  /** Nearly every request is of the same day as the one before. */
  #lastDay = 0
  #lastMinutes: Uint32Array | undefined
  #requests = 0
  #minute = 0

  add(time: number): void {
    const day = Math.floor(time / DAY)
    let minutes = day === this.#lastDay ? this.#lastMinutes : this.#minutesByDay.get(day)
    if (!minutes) {
      minutes = new Uint32Array(DAY / MINUTE)
      this.#minutesByDay.set(day, minutes)
    }
    this.#lastDay = day
    this.#lastMinutes = minutes
    const index = Math.floor((time - day * DAY) / MINUTE)
    const requests = ++(minutes[index] as number)
    // Of equal minutes the earliest wins, whatever the order of the requests.
    if (requests < this.#requests || (requests === this.#requests && time >= this.#minute)) return
    this.#requests = requests
    this.#minute = time - (time % MINUTE)
  }

  peak(): Peak | undefined {
    return this.#requests > 0
      ? { requestsPerMinute: this.#requests, at: new Date(this.#minute).toISOString() }
      : undefined
  }
}
