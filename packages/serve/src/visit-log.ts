import type { Writable } from 'node:stream'
import type { Visit } from '../../core/src/gate/index.ts'
import { HOUR, isRecent, SECOND, within } from '../../core/src/shared/index.ts'
import { toJson, warn } from '../../terminal/src/index.ts'

const MAX_BACKLOG_MB = 16
const MAX_FLUSH_MS = 5 * SECOND

/** Writes visits as JSON lines. A full disk or a stuck reader costs visits, and never a check. */
export class VisitLog {
  readonly #output: Writable
  #warnedAt: number | undefined

  constructor(output: Writable) {
    this.#output = output
    // The other commands exit when they cannot write.
    output.removeAllListeners('error').on('error', ({ message }) => this.#warnOfLoss(message))
  }

  write(visit: Visit): void {
    if (this.#output.writableLength < MAX_BACKLOG_MB * 1e6) this.#output.write(`${toJson(visit)}\n`)
    else this.#warnOfLoss(`its reader is ${MAX_BACKLOG_MB} MB behind`)
  }

  async flush(): Promise<void> {
    await within(MAX_FLUSH_MS, new Promise((resolve) => this.#output.write('', resolve)))
    if (this.#output.writableLength > 0) this.#warnOfLoss('its reader did not take the last of them')
  }

  #warnOfLoss(cause: string): void {
    if (isRecent(this.#warnedAt, HOUR)) return
    this.#warnedAt = Date.now()
    warn(`Visits are lost, because they cannot be written to standard output: ${cause}.`)
  }
}
