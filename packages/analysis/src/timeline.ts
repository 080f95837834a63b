import { DAY, HOUR, MINUTE } from '../../core/src/shared/index.ts'
import type { TimeZone } from '../../logs/src/index.ts'

export const STATUSES = ['verified', 'spoofed', 'unverifiable'] as const

export type Status = (typeof STATUSES)[number]
export type Counts = Record<Status, number>

export const noCounts = (): Counts => ({ verified: 0, spoofed: 0, unverifiable: 0 })
export const sumOf = (counts: Counts): number => counts.verified + counts.spoofed + counts.unverifiable

/** For the hot path: V8 looks up `counts[status]` slowly, since the key varies. */
export function addTo(counts: Counts, status: Status, amount: number): void {
  if (status === 'verified') counts.verified += amount
  else if (status === 'spoofed') counts.spoofed += amount
  else counts.unverifiable += amount
}

/** Each is a multiple of the one before, so buckets merge exactly. */
const STEPS = [MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY, 28 * DAY, 364 * DAY, 3640 * DAY]
const MAX_BUCKETS = 96

export interface TimelineFigures {
  stepMs: number
  buckets: (Counts & { start: string })[]
}

/** Verdicts over time, in buckets that widen as the period grows. It takes wall times, so that days begin at midnight. */
export class Timeline {
  #first = Infinity
  #last = -Infinity
  #stepMs: number = MINUTE
  #buckets = new Map<number, Counts>()
  /** Nearly every request is in the same bucket as the one before. */
  #lastIndex = Number.NaN
  #lastBucket = noCounts()

  add(wall: number, status: Status): void {
    if (wall < this.#first || wall > this.#last) this.#cover(wall)
    addTo(this.#bucketAt(wall), status, 1)
  }

  /** Includes the buckets with no requests. It has the same buckets as `whole`, which must cover it. */
  figures(zone: TimeZone, whole: Timeline = this): TimelineFigures {
    if (whole.#first > whole.#last) return { stepMs: MINUTE, buckets: [] }
    this.#cover(whole.#first)
    this.#cover(whole.#last)
    const stepMs = this.#stepMs
    const buckets = []
    for (let start = this.#first - (this.#first % stepMs); start <= this.#last; start += stepMs) {
      buckets.push({ start: new Date(zone.toInstant(start)).toISOString(), ...this.#bucketAt(start) })
    }
    return { stepMs, buckets }
  }

  #cover(wall: number): void {
    this.#first = Math.min(this.#first, wall)
    this.#last = Math.max(this.#last, wall)
    while (this.#last - this.#first >= this.#stepMs * MAX_BUCKETS) this.#widen()
  }

  #bucketAt(wall: number): Counts {
    const index = Math.floor(wall / this.#stepMs)
    if (index === this.#lastIndex) return this.#lastBucket
    this.#lastIndex = index
    this.#lastBucket = this.#buckets.get(index) ?? noCounts()
    this.#buckets.set(index, this.#lastBucket)
    return this.#lastBucket
  }

  #widen(): void {
    const [narrow, narrowMs] = [this.#buckets, this.#stepMs]
    this.#stepMs = STEPS[STEPS.indexOf(narrowMs) + 1] as number
    this.#buckets = new Map()
    this.#lastIndex = Number.NaN
    for (const [index, counts] of narrow) {
      for (const status of STATUSES) this.#bucketAt(index * narrowMs)[status] += counts[status]
    }
  }
}
