import type { RequestRecord } from '../../core/src/gate/index.ts'
import { detached, HOUR } from '../../core/src/shared/index.ts'

/** What a source could see. Each is one bit of a span's `sees`. */
export const SEES = {
  statuses: 1,
  bytes: 2,
  responseTimes: 4,
  referrals: 8,
  otherBots: 16,
  /** The source was a gate, and not an access log. */
  visits: 32,
  /** The source was an app that had had no request yet, and so did not know its hosts. */
  idle: 64,
} as const

/** What a source that gave this request could see of the answer. */
export const sightOf = ({ status, bytes, durationMs }: RequestRecord): number =>
  (status === undefined ? 0 : SEES.statuses) |
  (bytes === undefined ? 0 : SEES.bytes) |
  (durationMs === undefined ? 0 : SEES.responseTimes)

/** A stretch of time in which a source recorded one host, with no pause of over an hour. Both ends belong to it. */
export interface Span {
  host: string | undefined
  sees: number
  from: number
  to: number
}

export const MAX_PAUSE: number = HOUR

/** When each host was recorded. Every line counts, a visitor's too, since it shows that the log was being written. */
export class RecordedTime {
  /** By host, and then by what was seen. Each list is in the order of time. */
  readonly #spans = new Map<string | undefined, Span[][]>()
  readonly #maxHosts: number

  /** A visitor chooses the host, so one that holds a whole run needs a limit. */
  constructor(maxHosts = Infinity) {
    this.#maxHosts = maxHosts
  }

  add(host: string | undefined, sees: number, from: number, to: number = from): void {
    let bySight = this.#spans.get(host)
    if (!bySight) {
      if (this.#spans.size >= this.#maxHosts) return
      bySight = []
      this.#spans.set(host && detached(host), bySight)
    }
    bySight[sees] ??= []
    const spans = bySight[sees]
    const at = firstReaching(spans, from - MAX_PAUSE)
    const span = spans[at]
    if (!span || span.from > to + MAX_PAUSE) {
      spans.splice(at, 0, { host: host && detached(host), sees, from, to })
      return
    }
    span.from = Math.min(span.from, from)
    span.to = Math.max(span.to, to)
    for (let next = spans[at + 1]; next && next.from <= span.to + MAX_PAUSE; next = spans[at + 1]) {
      span.to = Math.max(span.to, next.to)
      spans.splice(at + 1, 1)
    }
  }

  addAll(spans: Iterable<Span>): this {
    for (const { host, sees, from, to } of spans) this.add(host, sees, from, to)
    return this
  }

  spans(): Span[] {
    return [...this.#spans.values()].flat(2)
  }
}

/** The place of the first span that ends at `time` or later. */
function firstReaching(spans: Span[], time: number): number {
  let [low, high] = [0, spans.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((spans[middle] as Span).to < time) low = middle + 1
    else high = middle
  }
  return low
}
