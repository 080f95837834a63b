import { MINUTE } from '../../core/src/shared/index.ts'
import type { TimeZone } from './time-zone.ts'

/** Turns a time with no offset into an instant. */
export type Clock = Pick<TimeZone, 'toInstant'>

/** Lines are written when their requests end, so they are this far out of order at most. */
const DISORDER = 5 * MINUTE

/** Reads the local times of one log. In the hour that comes twice when the clocks go back, the order of the lines decides. */
export class LogClock implements Clock {
  readonly #zone: TimeZone
  readonly #onDoubt: () => void
  #previous: number | undefined
  /** Above 0 while most lines are later than the line before. Some exports have the newest first. */
  #trend = 0

  /** `onDoubt` is called when a time's reading depends on the lines before it. */
  constructor(zone: TimeZone, onDoubt: () => void) {
    this.#zone = zone
    this.#onDoubt = onDoubt
  }

  toInstant(wall: number): number {
    const first = this.#zone.toInstant(wall)
    if (Number.isNaN(first)) return first
    const second = this.#zone.twinOf(first)
    const instant = second === undefined ? first : this.#choose(first, second)
    this.#trend += Math.sign(instant - (this.#previous ?? instant))
    this.#previous = instant
    return instant
  }

  /** For lines that are read again from the start. */
  rewind(): void {
    this.#previous = undefined
  }

  #choose(first: number, second: number): number {
    this.#onDoubt()
    const previous = this.#previous
    if (previous === undefined) return first
    if (this.#trend < 0) return second <= previous + DISORDER ? second : first
    return first < previous - DISORDER && second >= previous - DISORDER ? second : first
  }
}
