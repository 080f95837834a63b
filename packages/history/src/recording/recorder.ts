import { setTimeout } from 'node:timers/promises'
import type { FromLine, OtherBotRequest, Referral, Span, TrafficSink } from '../../../analysis/src/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { SECOND } from '../../../core/src/shared/index.ts'
import type { TimeZone } from '../../../logs/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import { LookSchedule } from '../alerts/look-schedule.ts'
import type { History } from '../history.ts'
import { Batch, type Stamp } from '../writing/batch.ts'
import { UNSETTLED } from '../writing/merge.ts'
import { MAX_UNSETTLED } from './checkpoints.ts'

const BATCH_ROWS = 10_000
/** In characters of text. */
const BATCH_LENGTH = 5e6
const RETRY_AFTER_MS = 2 * SECOND

/** Takes the records of logs, and writes them in batches while the reading goes on. */
export class Recorder implements TrafficSink {
  claims = 0
  added = 0
  known = 0
  withoutTime = 0
  /** Each is a crawler's id and an address, with a line end between. It stops growing just past what a checkpoint holds. */
  readonly unsettled: Set<string> = new Set()
  readonly looks: LookSchedule = new LookSchedule()
  readonly #history: History
  readonly #zone: TimeZone
  readonly #keepsTrying: () => boolean
  #batch: Batch
  readonly #full: Batch[] = []
  #writing: Promise<void> = Promise.resolve()

  /** A failed write is tried again while `keepsTrying` says so. */
  constructor(history: History, zone: TimeZone, keepsTrying: () => boolean = () => false) {
    this.#history = history
    this.#zone = zone
    this.#keepsTrying = keepsTrying
    this.#batch = new Batch(history.dictionary, { zone })
  }

  addSpans(spans: Span[]): void {
    this.#batch.recorded.addAll(spans)
  }

  addClaim(request: JudgedRequest & FromLine): void {
    if (!this.#takes(request)) return
    this.#batch.addClaim(request)
    this.looks.note(request)
    const { verdict } = request
    if (verdict.status === 'unverifiable' && UNSETTLED.includes(verdict.reason) && this.unsettled.size <= MAX_UNSETTLED)
      this.unsettled.add(`${verdict.crawler.id}\n${verdict.ip}`)
  }

  addOtherBot(request: OtherBotRequest): void {
    if (this.#takes(request)) this.#batch.addOtherBot(request)
  }

  addReferral(referral: Referral): void {
    if (this.#takes(referral)) this.#batch.addReferral(referral)
  }

  #takes<Taken extends FromLine & { time?: number | undefined }>(record: Taken): record is Taken & Stamp {
    if (this.#batch.size >= BATCH_ROWS || this.#batch.length >= BATCH_LENGTH) this.#endBatch()
    if (record.time === undefined) this.withoutTime++
    return record.time !== undefined
  }

  #endBatch(): void {
    this.#full.push(this.#batch)
    this.#batch = new Batch(this.#history.dictionary, { zone: this.#zone })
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
    if (this.#batch.size > 0 || this.#batch.recorded.spans().length > 0) this.#endBatch()
    await this.keepUp()
    await this.#writing
  }

  /** Does some work on the database, and waits for it while it is away. */
  async patiently<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let tries = 0; ; tries++) {
      try {
        return await work()
      } catch (error) {
        if (!this.#keepsTrying()) throw error
        if (tries === 0) warn(`${(error as Error).message}. Reading waits until it is back.`)
        await setTimeout(RETRY_AFTER_MS)
      }
    }
  }

  async #write(batch: Batch): Promise<void> {
    const { added, known } = await this.patiently(() => this.#history.write(batch))
    this.claims += batch.claims
    this.added += added
    this.known += known
  }
}
