import { isError } from '../../../analysis/src/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { deadlineIn, MINUTE, SECOND, timeLeft } from '../../../core/src/shared/index.ts'

const AFTER_FAILURE_MS = 4 * SECOND

/** When a process that keeps running looks for alerts: soon after a verified crawler's failed request, and else each minute. */
export class LookSchedule {
  #lookedAt = -Infinity
  #hasFailure = false

  /** Returns whether the request brings the next look forward. */
  note({ verdict, status }: JudgedRequest): boolean {
    const isFailure = verdict.status === 'verified' && verdict.crawler.category === 'search' && isError(status)
    this.#hasFailure ||= isFailure
    return isFailure
  }

  get waitMs(): number {
    return Math.max(timeLeft(this.#lookedAt + (this.#hasFailure ? AFTER_FAILURE_MS : MINUTE)), 0)
  }

  /** Call it as a look begins. */
  restart(): void {
    this.#lookedAt = deadlineIn(0)
    this.#hasFailure = false
  }
}
