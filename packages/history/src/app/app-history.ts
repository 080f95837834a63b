import { setTimeout as sleep } from 'node:timers/promises'
import type { CountingSettings } from '../../../analysis/src/index.ts'
import {
  callSafely,
  deadlineIn,
  MINUTE,
  messageOf,
  SECOND,
  timeLeft,
  type Warn,
  within,
} from '../../../core/src/shared/index.ts'
import { WorkerThread } from '../../../files/src/index.ts'
import { withoutSubject } from '../alerts/alert.ts'
import { LookSchedule } from '../alerts/look-schedule.ts'
import { Queue } from './queue.ts'
import type { Sighting } from './sighting.ts'
import type { AlertEvent, HistoryOptions } from './types.ts'
import type { HistoryCalls, WorkerSettings } from './worker.ts'

const TICK_MS = 2 * SECOND
/** A response may stream for hours, and `close()` must end. */
const MAX_WAIT_FOR_REQUESTS_MS = 5 * SECOND
const READER_IDLE_MS = MINUTE

// Next.js runs the user's module once for each bundle, so one process may open the same history several times.
const OPEN = Symbol.for('botvouch.histories')
const processWide = globalThis as { [OPEN]?: Set<WeakRef<AppHistory>> }

/** What stands behind `openHistory`: the queue, the threads, and the clock that looks for alerts. */
export class AppHistory {
  readonly settings: WorkerSettings
  readonly queue: Queue
  readonly warn: Warn
  readonly writer: WorkerThread<HistoryCalls>
  /** A long report must not hold up the writes. */
  readonly reader: WorkerThread<HistoryCalls>
  /** The requests whose verdict or response is still to come. */
  readonly openRequests: Set<Promise<unknown>> = new Set()
  /** The verdicts that an adapter has handed over, so that `record` does not store their visits again. */
  readonly observed: WeakSet<object> = new WeakSet()
  /** Once an adapter uses it: what that can see, and its rules. */
  sees: number | undefined
  rules: Pick<CountingSettings, 'policy' | 'guarded'> | undefined
  /** Set each minute. A request then hands the chores to `waitUntil`, since a timer may never fire on a platform. */
  areChoresDue = true
  readonly #listeners: Pick<HistoryOptions, 'webhook' | 'onAlert'>
  readonly #looks = new LookSchedule()
  #looking: Promise<void> | undefined
  #timer: NodeJS.Timeout | undefined
  #beatAt = deadlineIn(MINUTE)
  #closing: Promise<void> | undefined

  constructor(settings: WorkerSettings, listeners: Pick<HistoryOptions, 'webhook' | 'onAlert'>, warn: Warn) {
    this.settings = settings
    this.warn = warn
    this.#listeners = listeners
    this.writer = new WorkerThread('history-worker', settings)
    this.reader = new WorkerThread('history-worker', settings, READER_IDLE_MS)
    this.queue = new Queue((sightings, spans) => this.writer.call('write', sightings, spans), warn)
    processWide[OPEN] ??= new Set()
    processWide[OPEN].add(new WeakRef(this))
    this.#looks.restart()
    if (this.#hasListeners) this.startClock()
  }

  get #hasListeners(): boolean {
    return this.#listeners.webhook !== undefined || this.#listeners.onAlert !== undefined
  }

  /** This one and the others of the process that use the same database. */
  get peers(): AppHistory[] {
    const all = [...(processWide[OPEN] ?? [])].flatMap((reference) => {
      const history = reference.deref()
      if (!history) processWide[OPEN]?.delete(reference)
      return history ?? []
    })
    return all.filter(({ settings }) => settings.place === this.settings.place)
  }

  /** Returns whether the request is a reason to look for alerts soon. */
  add(sighting: Sighting, sees: number): boolean {
    const isVerified = 'verdict' in sighting && sighting.verdict.status === 'verified'
    this.queue.presence.noteRequest(sighting.host, sees, sighting.time, isVerified)
    this.queue.add(sighting)
    return 'verdict' in sighting && this.#looks.note(sighting)
  }

  startClock(): void {
    // A build runs the app's modules too, and is no running site.
    if (this.#closing || process.env.NEXT_PHASE === 'phase-production-build') return
    let expectedAt = deadlineIn(TICK_MS)
    this.#timer ??= setInterval(() => {
      // A process that was frozen may be frozen again at any moment, so it leaves the work to a request.
      const wasFrozen = timeLeft(expectedAt) < -TICK_MS
      expectedAt = deadlineIn(TICK_MS)
      this.areChoresDue ||= timeLeft(this.#beatAt) <= 0
      if (!wasFrozen && (timeLeft(this.#beatAt) <= 0 || (this.#hasListeners && this.#looks.waitMs === 0)))
        this.doChores()
    }, TICK_MS).unref()
  }

  /** Notes that the app runs, writes, and looks for alerts if that is due or `mustLook`. It never rejects. */
  async doChores(mustLook = false): Promise<void> {
    if (this.#closing) return
    const { presence } = this.queue
    if (this.areChoresDue) {
      if (this.sees !== undefined) presence.beat(this.sees)
      presence.forgetNamedHosts()
      this.areChoresDue = false
      this.#beatAt = deadlineIn(MINUTE)
    }
    await this.queue.tryFlush()
    if (!this.#hasListeners) return
    if (mustLook) await this.#looking?.then(() => sleep(0))
    if (mustLook && this.#looks.waitMs < MINUTE / 2) await sleep(this.#looks.waitMs + 1)
    if (this.#looks.waitMs === 0 && !this.#closing) this.#looking ??= this.#look()
    await this.#looking
  }

  async #look(): Promise<void> {
    const { webhook, onAlert } = this.#listeners
    const warn = (cause: unknown): void =>
      this.warn('history-failed', `Alerts were not told: ${messageOf(cause)}.`, { subject: 'alerts' })
    this.#looks.restart()
    await this.queue.tryFlush()
    const news = onAlert && (await this.writer.call('takeNews', Date.now()).catch(warn))
    for (const state of ['opened', 'ended'] as const)
      for (const alert of news?.[state] ?? [])
        callSafely(() => onAlert?.({ ...withoutSubject(alert), state } satisfies AlertEvent), warn)
    if (webhook !== undefined) await this.writer.call('tellWebhook', webhook, Date.now()).catch(warn)
    this.#looking = undefined
  }

  /** Waits for the requests that are still open, for a few seconds at most. */
  async settle(): Promise<void> {
    if (this.openRequests.size > 0) await within(MAX_WAIT_FOR_REQUESTS_MS, Promise.all(this.openRequests))
  }

  /** So that a read sees all that this process has recorded. */
  async flushForReading(): Promise<void> {
    await Promise.all(this.peers.map(({ queue }) => queue.tryFlush()))
  }

  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    clearInterval(this.#timer)
    await this.settle()
    if (this.sees !== undefined && this.writer.isRunning) this.queue.presence.beat(this.sees)
    try {
      await this.queue.close()
    } finally {
      await this.#looking
      for (const thread of [this.reader, this.writer]) {
        if (thread.isRunning) await thread.call('close').catch(() => {})
        await thread.stop()
      }
    }
  }
}
