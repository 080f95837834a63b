import { type Deadline, timeLeft } from '../time.ts'
import type { DnsFailure } from './evidence.ts'
import type { NameServer, Query, RecordType } from './name-server.ts'

/** The records, none for a definite no, or why there is no answer. */
export type Answer = unknown[] | DnsFailure

/** Queries that end together: at the deadline, or when they are no longer needed. */
export class Inquiry {
  readonly deadline: Deadline
  readonly closed: Promise<'dns-timeout'>
  readonly #onQuery: () => void
  readonly #timer: ReturnType<typeof setTimeout>
  #settle: ((failure: 'dns-timeout') => void) | undefined

  constructor(deadline: Deadline, onQuery: () => void) {
    this.deadline = deadline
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

  /** Never rejects. */
  async ask(server: NameServer, type: RecordType, name: string): Promise<Answer> {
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
      if (code === 'ENOTFOUND' || code === 'ENODATA') return []
      return code === 'ETIMEOUT' ? 'dns-timeout' : 'dns-error'
    } finally {
      query?.cancel?.()
    }
  }
}
