import { builtInTable } from '../../core/src/crawlers/index.ts'
import { fromVisit, type JudgedRequest, type Visit } from '../../core/src/gate/index.ts'
import { messageOf, SECOND, type Warn } from '../../core/src/shared/index.ts'
import { History } from './history.ts'

const WRITE_AFTER_MS = SECOND
const RETRY_AFTER_MS = 2 * SECOND
/** Preparing more at once would hold up the site's requests. */
const BATCH_SIZE = 500
/** In characters. A usual visit counts as 500, so this is about 100,000. */
const MAX_WAITING = 50e6

const sizeOf = ({ userAgent, target = '' }: JudgedRequest): number => 300 + userAgent.length + target.length

/** Takes visits at once, and writes them when the database can. */
export class VisitQueue {
  readonly #place: string
  readonly #warn: Warn
  readonly #waiting: { id: number; request: JudgedRequest }[] = []
  #size = 0
  #lost = 0
  #history: History | undefined
  #timer: NodeJS.Timeout | undefined
  #writing: Promise<void> | undefined
  #closing: Promise<void> | undefined

  constructor(place: string, warn: Warn) {
    this.#place = place
    this.#warn = warn
  }

  add(visit: Visit): void {
    const request = fromVisit(visit, builtInTable(), (time) => Date.parse(time as string) || undefined)
    if (request?.time === undefined) {
      this.#warn('history-failed', 'history.record() got something that is no visit. Give it to onVisit.', {
        subject: 'wrong',
      })
      return
    }
    if (this.#closing || this.#size + sizeOf(request) > MAX_WAITING) {
      this.#lost++
      this.#warnOfLoss()
      return
    }
    // Two visits may be equal in all else. The id is fixed now, so that a retry cannot count one twice.
    this.#waiting.push({ id: Math.floor(Math.random() * 2 ** 52), request })
    this.#size += sizeOf(request)
    this.#timer ??= setTimeout(() => this.#writeInBackground(), WRITE_AFTER_MS)
  }

  /** Rejects if visits were lost. */
  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    clearTimeout(this.#timer)
    await this.#writing
    const failure = await this.#write().then(() => undefined, messageOf)
    await this.#history?.close()
    const lost = this.#lost + this.#waiting.length
    if (lost > 0)
      throw new Error(`botvouch: the history lacks ${lost} of the visits: ${failure ?? 'its queue was full'}`)
  }

  #writeInBackground(): void {
    this.#writing = this.#write().then(
      () => {
        this.#timer = undefined
        if (this.#waiting.length > 0 && !this.#closing)
          this.#timer = setTimeout(() => this.#writeInBackground(), WRITE_AFTER_MS)
        if (this.#lost > 0)
          this.#warn('history-failed', `The history works, but ${this.#lost} visits have been lost so far.`, {
            subject: 'count',
          })
      },
      (cause) => {
        this.#warn('history-failed', `${(cause as Error).message}. Visits wait in memory until it is back.`)
        // A database that is away must not keep the process alive.
        if (!this.#closing) this.#timer = setTimeout(() => this.#writeInBackground(), RETRY_AFTER_MS).unref()
      },
    )
  }

  /** Writes the visits that wait now. */
  async #write(): Promise<void> {
    for (let left = this.#waiting.length; left > 0; left -= BATCH_SIZE) {
      this.#history ??= await History.open(this.#place, { creates: true })
      const some = this.#waiting.slice(0, BATCH_SIZE)
      const batch = this.#history.newBatch()
      for (const { id, request } of some) batch.addClaim(request.time as number, id, request)
      await this.#history.write(batch)
      this.#waiting.splice(0, some.length)
      for (const { request } of some) this.#size -= sizeOf(request)
    }
  }

  #warnOfLoss(): void {
    const cause = this.#closing ? 'it is closed' : 'the database is away and the queue is full'
    this.#warn('history-failed', `The history loses visits, ${this.#lost} so far, because ${cause}.`, {
      subject: 'lost',
    })
  }
}
