import type { Span } from '../../../analysis/src/index.ts'
import { deadlineIn, messageOf, SECOND, timeLeft, type Warn } from '../../../core/src/shared/index.ts'
import { Overflow } from './overflow.ts'
import { Presence } from './presence.ts'
import type { Sighting } from './sighting.ts'

const WRITE_AFTER_MS = SECOND
const RETRY_AFTER_MS = 2 * SECOND
/** Handing more to the thread at once would hold up the site's requests. */
const BATCH_SIZE = 500
/** In characters. A usual request counts as 500, so this is about 100,000. */
const MAX_WAITING = 50e6

const sizeOf = (sighting: Sighting): number =>
  300 +
  ('path' in sighting
    ? sighting.path.length
    : sighting.userAgent.length + ('target' in sighting ? (sighting.target?.length ?? 0) : 0))

/** Takes requests at once, and writes them when the database can. */
export class Queue {
  readonly presence: Presence = new Presence()
  readonly #write: (sightings: Sighting[], spans: Span[]) => Promise<void>
  readonly #warn: Warn
  readonly #overflow = new Overflow()
  readonly #waiting: Sighting[] = []
  #size = 0
  #lost = 0
  #timer: NodeJS.Timeout | undefined
  #running: Promise<unknown> = Promise.resolve()
  #next: Promise<void> | undefined
  #retryAt = 0
  #isClosed = false

  constructor(write: (sightings: Sighting[], spans: Span[]) => Promise<void>, warn: Warn) {
    this.#write = write
    this.#warn = warn
  }

  add(sighting: Sighting): void {
    if (this.#isClosed || !this.#overflow.takes(sighting)) this.#enqueue(sighting)
    this.#writeIn(WRITE_AFTER_MS)
  }

  /** Writes all that has come so far, or rejects. Calls that come during a write share the next one. */
  flush(): Promise<void> {
    this.#next ??= this.#running.then(() => {
      this.#next = undefined
      return this.#writeWaiting()
    })
    this.#running = this.#next.catch(() => {})
    return this.#next
  }

  /** Flushes, but only warns of a failure, and leaves a database alone that has just failed. */
  async tryFlush(): Promise<void> {
    if (timeLeft(this.#retryAt) <= 0) await this.#flushOrRetry()
  }

  /** Rejects if requests were lost. */
  async close(): Promise<void> {
    clearTimeout(this.#timer)
    const flushing = this.flush()
    this.#isClosed = true
    const failure = await flushing.then(() => undefined, messageOf)
    const lost = this.#lost + this.#waiting.length
    if (lost > 0)
      throw new Error(`botvouch: the history lacks ${lost} of the requests: ${failure ?? 'its queue was full'}`)
  }

  #enqueue(sighting: Sighting): void {
    if ((this.#isClosed && !sighting.overflow) || this.#size + sizeOf(sighting) > MAX_WAITING) {
      const cause = this.#isClosed ? 'it is closed' : 'the database is away and the queue is full'
      this.#warn('history-failed', `The history loses requests, ${++this.#lost} so far, because ${cause}.`, {
        subject: 'lost',
      })
      return
    }
    this.#waiting.push(sighting)
    this.#size += sizeOf(sighting)
  }

  #writeIn(ms: number): void {
    if (this.#isClosed) return
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined
      this.#flushOrRetry()
    }, ms)
    // A database that is away must not keep the process alive.
    if (this.#retryAt > 0) this.#timer.unref()
  }

  async #flushOrRetry(): Promise<void> {
    try {
      await this.flush()
      this.#retryAt = 0
      if (this.#lost > 0)
        this.#warn('history-failed', `The history works, but ${this.#lost} requests have been lost so far.`, {
          subject: 'count',
        })
    } catch (cause) {
      this.#retryAt = deadlineIn(RETRY_AFTER_MS)
      this.#warn('history-failed', `${(cause as Error).message}. Requests wait in memory until it is back.`)
      this.#writeIn(RETRY_AFTER_MS)
    }
  }

  async #writeWaiting(): Promise<void> {
    for (const row of this.#overflow.takeChanged()) this.#enqueue(row)
    let spans = this.presence.takeSpans()
    try {
      for (let left = this.#waiting.length; left > 0 || spans.length > 0; left -= BATCH_SIZE) {
        const some = this.#waiting.slice(0, BATCH_SIZE)
        await this.#write(some, spans)
        spans = []
        this.#waiting.splice(0, some.length)
        for (const sighting of some) this.#size -= sizeOf(sighting)
      }
    } finally {
      this.presence.giveBack(spans)
    }
  }
}
