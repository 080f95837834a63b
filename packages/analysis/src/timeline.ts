import { DAY, HOUR, MINUTE } from '../../core/src/shared/index.ts'
import type { TimeZone } from '../../logs/src/index.ts'

export const STATUSES = ['verified', 'spoofed', 'unverifiable'] as const

export type Status = (typeof STATUSES)[number]
export type Counts = Record<Status, number>

export const noCounts = (): Counts => ({ verified: 0, spoofed: 0, unverifiable: 0 })
export const sumOf = (counts: Counts): number => counts.verified + counts.spoofed + counts.unverifiable

/** Each is a multiple of the one before, so buckets merge exactly. */
const STEPS = [MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY, 28 * DAY, 364 * DAY, 3640 * DAY]
const MAX_BUCKETS = 96

/** The width of the buckets, for a period of this length. */
export const timelineStep = (length: number): number => STEPS.find((step) => length < step * MAX_BUCKETS) as number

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

  /** The requests, from `first` to `last`, must lie in one bucket. */
  add(first: number, last: number, status: Status, requests: number): void {
    if (first < this.#first) this.#cover(first)
    if (last > this.#last) this.#cover(last)
    this.#bucketAt(first)[status] += requests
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
    const stepMs = timelineStep(this.#last - this.#first)
    if (stepMs > this.#stepMs) this.#widen(stepMs)
  }

  #bucketAt(wall: number): Counts {
    const index = Math.floor(wall / this.#stepMs)
    let bucket = this.#buckets.get(index)
    if (!bucket) {
      bucket = noCounts()
      this.#buckets.set(index, bucket)
    }
    return bucket
  }

  #widen(stepMs: number): void {
    const [narrow, narrowMs] = [this.#buckets, this.#stepMs]
    this.#stepMs = stepMs
    this.#buckets = new Map()
    for (const [index, counts] of narrow) {
      for (const status of STATUSES) this.#bucketAt(index * narrowMs)[status] += counts[status]
    }
  }
}
