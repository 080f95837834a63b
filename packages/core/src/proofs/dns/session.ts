import { type Deadline, LATE, type Query, type RecordType, timeLeft, within } from '../../shared/index.ts'
import type { DnsFailure } from './evidence.ts'
import type { NameServer } from './name-server.ts'

/** The records, or why there is no answer. An empty array means that there is no such record. */
export type Answer = unknown[] | DnsFailure

export type Ask = (type: RecordType, name: string) => Promise<Answer>

/** The empty answer for a name that does not exist at all. It is told from other empty answers by its identity. */
export const NO_SUCH_NAME: unknown[] = []

/** Queries that end together: at the deadline, or when they are no longer needed. */
export class DnsSession {
  readonly deadline: Deadline
  readonly closed: Promise<'dns-timeout'>
  readonly #resendMs: number
  readonly #onQuery: () => void
  readonly #timer: ReturnType<typeof setTimeout>
  #settle: ((failure: 'dns-timeout') => void) | undefined

  constructor(deadline: Deadline, resendMs: number, onQuery: () => void) {
    this.deadline = deadline
    this.#resendMs = resendMs
    this.#onQuery = onQuery
    this.closed = new Promise((resolve) => {
      this.#settle = resolve
    })
    this.#timer = setTimeout(() => this.close(), Math.max(0, timeLeft(deadline)))
  }

  get isOpen(): boolean {
    return this.#settle !== undefined
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#settle?.('dns-timeout')
    this.#settle = undefined
  }

  /** Sends a slow query a second time, in case a packet was lost, and takes the first answer. Never rejects. */
  async ask(server: NameServer, type: RecordType, name: string): Promise<Answer> {
    const first = this.#send(server, type, name)
    let answer = await within(this.#resendMs, first)
    // After a busy spell timers fire before sockets are read, so the answer may be waiting already.
    if (answer === LATE) answer = await within(0, first)
    if (answer !== LATE) return answer
    // Some servers refuse a repeated query, and still answer the first.
    const second = this.#send(server, type, name).then((repeat) => (typeof repeat === 'string' ? first : repeat))
    return Promise.race([first, second])
  }

  async #send(server: NameServer, type: RecordType, name: string): Promise<Answer> {
    if (!this.isOpen) return 'dns-timeout'
    this.#onQuery()
    let query: Query | undefined
    try {
      query = server.send(type, name)
      const records = Promise.resolve(query.records).then(
        (found): Answer => (Array.isArray(found) ? found : 'dns-error'),
      )
      return await Promise.race([records, this.closed])
    } catch (error) {
      const code = (error as { code?: unknown } | undefined)?.code
      if (code === 'ENOTFOUND') return NO_SUCH_NAME
      if (code === 'ENODATA') return []
      return code === 'ETIMEOUT' ? 'dns-timeout' : 'dns-error'
    } finally {
      query?.cancel?.()
    }
  }
}
