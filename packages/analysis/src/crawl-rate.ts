import { DAY, MINUTE } from '../../core/src/shared/index.ts'

export interface Peak {
  requestsPerMinute: number
  at: string
}

/** Lines come out of order, but rarely by more than this. */
const DAYS_REMEMBERED = 32

/** Finds the busiest minute. */
export class CrawlRate {
  readonly #minutesByDay = new Map<number, Uint32Array>()
  #requests = 0
  #minute = 0

  /** The requests all lie in the minute of `time`. */
  add(time: number, more: number): void {
    const day = Math.floor(time / DAY)
    const minutes = this.#minutesByDay.get(day) ?? this.#newDay(day)
    const index = Math.floor((time - day * DAY) / MINUTE)
    const requests = (minutes[index] as number) + more
    minutes[index] = requests
    // Among equal minutes the earliest wins, so that the order of the requests does not matter.
    if (requests < this.#requests || (requests === this.#requests && time >= this.#minute)) return
    this.#requests = requests
    this.#minute = time - (time % MINUTE)
  }

  #newDay(day: number): Uint32Array {
    const days = this.#minutesByDay
    if (days.size >= DAYS_REMEMBERED) days.delete(days.keys().next().value as number)
    const minutes = new Uint32Array(DAY / MINUTE)
    days.set(day, minutes)
    return minutes
  }

  peak(): Peak | undefined {
    return this.#requests > 0
      ? { requestsPerMinute: this.#requests, at: new Date(this.#minute).toISOString() }
      : undefined
  }
}
