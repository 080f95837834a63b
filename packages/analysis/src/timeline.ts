import { DAY, HOUR, MINUTE } from '../../core/src/shared/index.ts'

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

/** Verdicts over time, in buckets that widen as the period grows. */
export class Timeline {
  first = Infinity
  last = -Infinity
  stepMs: number = MINUTE
  #buckets = new Map<number, Counts>()

  add(time: number, status: Status): void {
    this.first = Math.min(this.first, time)
    this.last = Math.max(this.last, time)
    while (this.last - this.first >= this.stepMs * MAX_BUCKETS) this.#widen()
    addTo(this.#bucketAt(time), status, 1)
  }

  /** Includes the buckets with no requests. */
  buckets(): ({ start: string } & Counts)[] {
    const buckets = []
    for (let start = this.first - (this.first % this.stepMs); start <= this.last; start += this.stepMs) {
      buckets.push({ start: new Date(start).toISOString(), ...this.#bucketAt(start) })
    }
    return buckets
  }

  #bucketAt(time: number): Counts {
    const index = Math.floor(time / this.stepMs)
    return this.#buckets.get(index) ?? (this.#buckets.set(index, noCounts()).get(index) as Counts)
  }

  #widen(): void {
    const [narrow, narrowMs] = [this.#buckets, this.stepMs]
    this.stepMs = STEPS[STEPS.indexOf(narrowMs) + 1] as number
    this.#buckets = new Map()
    for (const [index, counts] of narrow) {
      for (const status of STATUSES) this.#bucketAt(index * narrowMs)[status] += counts[status]
    }
  }
}
