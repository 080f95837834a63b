import { roundedMs } from '../../terminal/src/index.ts'
import { tenthsOf } from './fetch-groups.ts'

/** Each bucket is this much wider than the one before, so a percentile is right to within 1%. */
const GROWTH = 1.02
const SMALLEST_MS = 0.1

export interface ResponseTimeFigures {
  /** The requests whose time the log holds. */
  requests: number
  medianMs: number
  p95Ms: number
  maxMs: number
}

/** A histogram of response times, in constant memory. */
export class ResponseTimes {
  readonly #buckets = new Map<number, number>()
  #requests = 0
  #maxMs = 0

  add(exactMs: number): void {
    const ms = tenthsOf(exactMs) / 10
    const bucket = Math.round(Math.log(Math.max(ms, SMALLEST_MS / 4)) / Math.log(GROWTH))
    this.#buckets.set(bucket, (this.#buckets.get(bucket) ?? 0) + 1)
    this.#requests++
    this.#maxMs = Math.max(this.#maxMs, ms)
  }

  figures(): ResponseTimeFigures | undefined {
    if (this.#requests === 0) return undefined
    const [medianMs, p95Ms, maxMs] = [this.#percentile(0.5), this.#percentile(0.95), this.#maxMs].map(roundedMs) as [
      number,
      number,
      number,
    ]
    return { requests: this.#requests, medianMs, p95Ms, maxMs }
  }

  #percentile(share: number): number {
    let seen = 0
    for (const [bucket, requests] of [...this.#buckets].sort(([a], [b]) => a - b)) {
      seen += requests
      if (seen >= this.#requests * share) return Math.min(GROWTH ** bucket, this.#maxMs)
    }
    return this.#maxMs
  }
}
