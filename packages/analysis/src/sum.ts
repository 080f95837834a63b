import type { RequestRecord } from '../../core/src/gate/index.ts'

export const toTenths = (ms: number): number => Math.round(ms * 10)

/** What any group of requests adds up to. One line of a log is a group of one, and a database gives larger ones. */
export class Sum {
  requests: number
  bytes: number
  /** How many had a duration, and the sum of those. Whole tenths add up to the same in any order. */
  timed: number
  tenthsOfMs: number
  /** The times of the first and the last request, where the log has times. */
  firstTime: number | undefined
  lastTime: number | undefined

  constructor(requests = 0, bytes = 0, timed = 0, tenthsOfMs = 0, firstTime?: number, lastTime?: number) {
    this.requests = requests
    this.bytes = bytes
    this.timed = timed
    this.tenthsOfMs = tenthsOfMs
    this.firstTime = firstTime
    this.lastTime = lastTime
  }

  static ofOne({ time, bytes, durationMs }: RequestRecord): Sum {
    return new Sum(1, bytes, durationMs === undefined ? 0 : 1, toTenths(durationMs ?? 0), time, time)
  }

  add({ requests, bytes, timed, tenthsOfMs, firstTime, lastTime }: Sum): this {
    this.requests += requests
    this.bytes += bytes
    this.timed += timed
    this.tenthsOfMs += tenthsOfMs
    if (firstTime !== undefined && firstTime < (this.firstTime ?? Infinity)) this.firstTime = firstTime
    if (lastTime !== undefined && lastTime > (this.lastTime ?? -Infinity)) this.lastTime = lastTime
    return this
  }

  get averageMs(): number | undefined {
    return this.timed > 0 ? Math.round(this.tenthsOfMs / this.timed) / 10 : undefined
  }
}
