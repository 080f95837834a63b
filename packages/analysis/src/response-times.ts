import { roundedMs } from '../../terminal/src/index.ts'
import { toTenths } from './sum.ts'

/** Each bucket is this much wider than the one before, so a percentile is right to within 1%. */
const GROWTH = 1.02
const SMALLEST_MS = 0.1

/** The history stores these numbers, so they must never change. */
export const durationBucket = (ms: number): number =>
  Math.round(Math.log(Math.max(ms, SMALLEST_MS / 4)) / Math.log(GROWTH))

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
    const ms = toTenths(exactMs) / 10
    this.addBucket(durationBucket(ms), 1, ms)
  }

  addBucket(bucket: number, requests: number, maxMs: number): void {
    this.#buckets.set(bucket, (this.#buckets.get(bucket) ?? 0) + requests)
    this.#requests += requests
    this.#maxMs = Math.max(this.#maxMs, maxMs)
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
