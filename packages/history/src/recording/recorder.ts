import { setTimeout } from 'node:timers/promises'
import type { FromLine, OtherBotRequest, Referral, TrafficSink } from '../../../analysis/src/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { SECOND } from '../../../core/src/shared/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { Batch } from '../batch.ts'
import type { History } from '../history.ts'
import { MAX_UNSETTLED } from './checkpoints.ts'

const BATCH_ROWS = 10_000
/** In characters of text. */
const BATCH_LENGTH = 5e6
const RETRY_AFTER_MS = 2 * SECOND

/** Takes the records of logs, and writes them in batches while the reading goes on. */
export class Recorder implements TrafficSink {
  claims = 0
  added = 0
  conflicts = 0
  /** As in a `Batch`. It stops growing just past the most that a checkpoint holds. */
  readonly unsettled: Set<string> = new Set()
  withoutTime = 0
  readonly #history: History
  readonly #keepsTrying: () => boolean
  #batch: Batch
  readonly #full: Batch[] = []
  #writing: Promise<void> = Promise.resolve()

  /** A failed write is tried again while `keepsTrying` says so. */
  constructor(history: History, keepsTrying: () => boolean = () => false) {
    this.#history = history
    this.#keepsTrying = keepsTrying
    this.#batch = history.newBatch()
  }

  addClaim(request: JudgedRequest & FromLine): void {
    if (this.#takes(request)) this.#batch.addClaim(Math.round(request.time), request.lineId, request)
  }

  addOtherBot(request: OtherBotRequest): void {
    if (this.#takes(request)) this.#batch.addOtherBot(Math.round(request.time), request.lineId, request)
  }

  addReferral(referral: Referral): void {
    if (this.#takes(referral)) this.#batch.addReferral(Math.round(referral.time), referral.lineId, referral)
  }

  #takes<Taken extends FromLine & { time?: number | undefined }>(
    record: Taken,
  ): record is Taken & { time: number; lineId: number } {
    if (this.#batch.size >= BATCH_ROWS || this.#batch.length >= BATCH_LENGTH) this.#endBatch()
    if (record.time === undefined) this.withoutTime++
    return record.time !== undefined
  }

  #endBatch(): void {
    this.#full.push(this.#batch)
    this.#batch = this.#history.newBatch()
  }

  /** Starts to write the full batches. It waits only if the database is behind. */
  async keepUp(): Promise<void> {
    for (const batch of this.#full.splice(0)) {
      await this.#writing
      this.#writing = this.#write(batch)
      // The next call throws its error.
      this.#writing.catch(() => {})
    }
  }

  async flush(): Promise<void> {
    this.#endBatch()
    await this.keepUp()
    await this.#writing
  }

  async #write(batch: Batch): Promise<void> {
    for (let tries = 0; ; tries++) {
      try {
        const { added, conflicts } = await this.#history.write(batch)
        this.claims += batch.claims.length
        this.added += added
        this.conflicts += conflicts
        for (const claim of batch.unsettled) if (this.unsettled.size <= MAX_UNSETTLED) this.unsettled.add(claim)
        return
      } catch (error) {
        if (!this.#keepsTrying()) throw error
        if (tries === 0) warn(`${(error as Error).message}. Reading waits until it is back.`)
        await setTimeout(RETRY_AFTER_MS)
      }
    }
  }
}
