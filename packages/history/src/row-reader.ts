import type { TrafficSink } from '../../analysis/src/index.ts'
import type { Claim } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import type { ClaimedVerdict } from '../../core/src/verify/index.ts'
import type { Database } from './database/database.ts'
import { ABSENT, type StoredSender, type StoredUrl, type StoredVerdict } from './stored.ts'

const COLUMNS = ['time', 'id', 'url', 'sender', 'verdict', 'bytes', 'tenths', 'status']
const PAGE_ROWS = 10_000
/** In characters. */
const MAX_REMEMBERED = 10e6

/** A claim from the history. `urlId` finds the other requests for its URL. */
export type StoredClaim = JudgedRequest & { time: number; urlId: number }

export interface HistorySink extends TrafficSink {
  addClaim(request: StoredClaim): void
}

const given = (value: number | undefined): number | undefined => (value === ABSENT ? undefined : value)

/** Turns rows back into records. */
export class RowReader {
  readonly #database: Database
  readonly #texts = new Map<number, unknown>()
  /** By the id of a stored verdict: the last one that was made of it. */
  readonly #verdicts = new Map<number, ClaimedVerdict>()
  #remembered = 0

  constructor(database: Database) {
    this.#database = database
  }

  /** In the order of time, a page at a time. Both ends belong to the period. */
  async readPeriod(since: number, until: number, sink: HistorySink, signal?: AbortSignal): Promise<void> {
    const pageAfter = (time: number, id: number): Promise<Float64Array> =>
      this.#database.numbers(
        COLUMNS,
        `requests WHERE (time, id) > (${time}, ${id}) AND time <= ${asStored(until)} ORDER BY time, id LIMIT ${PAGE_ROWS}`,
      )
    let next: Promise<Float64Array> | undefined = pageAfter(asStored(since), -1)
    while (next) {
      const cells: Float64Array = await next
      signal?.throwIfAborted()
      await this.#loadTexts(cells)
      const [time = 0, id = 0] = cells.subarray(-COLUMNS.length)
      // The database finds the next page while this one is counted.
      next = cells.length < PAGE_ROWS * COLUMNS.length ? undefined : pageAfter(time, id)
      this.#deliver(cells, sink)
    }
  }

  /** The last claims for one URL before a time, the latest first. */
  async readBefore(urlId: number, time: number, limit: number): Promise<StoredClaim[]> {
    const cells = await this.#database.numbers(
      COLUMNS,
      `requests WHERE url = ${urlId} AND verdict <> 0 AND time < ${asStored(time)} ORDER BY time DESC LIMIT ${limit}`,
    )
    await this.#loadTexts(cells)
    const claims: StoredClaim[] = []
    this.#deliver(cells, { addClaim: (claim) => claims.push(claim), addOtherBot() {}, addReferral() {} })
    return claims
  }

  async #loadTexts(cells: Float64Array): Promise<void> {
    if (this.#remembered > MAX_REMEMBERED) {
      this.#texts.clear()
      this.#verdicts.clear()
      this.#remembered = 0
    }
    const missing = new Set<number>()
    for (let row = 0; row < cells.length; row += COLUMNS.length) {
      for (let at = row + 2; at <= row + 4; at++)
        if (cells[at] && !this.#texts.has(cells[at] as number)) missing.add(cells[at] as number)
    }
    if (missing.size === 0) return
    for (const [id, json] of (await this.#database.rows({
      sql: `SELECT id, json FROM texts WHERE id IN (${[...missing]})`,
    })) as [number, string][]) {
      this.#texts.set(id, JSON.parse(json))
      this.#remembered += 100 + json.length
    }
  }

  #deliver(cells: Float64Array, sink: HistorySink): void {
    for (let at = 0; at < cells.length; at += COLUMNS.length) {
      const time = cells[at] as number
      const urlId = cells[at + 2] as number
      const url = this.#texts.get(urlId) as StoredUrl | undefined
      const sender = this.#texts.get(cells[at + 3] as number) as StoredSender | undefined
      // It was pruned a moment ago.
      if (!url || !sender) continue
      const host = url[1] ?? undefined
      const target = url[2] ?? undefined
      const bytes = given(cells[at + 5])

      if ('bot' in sender) sink.addOtherBot({ time, host, name: sender.bot, userAgent: sender.userAgent, bytes })
      else if ('source' in sender) sink.addReferral({ time, host, path: target ?? '', ...sender })
      else {
        const stored = this.#texts.get(cells[at + 4] as number) as StoredVerdict | undefined
        if (!stored) continue
        const tenths = given(cells[at + 6])
        sink.addClaim({
          time,
          method: sender.method,
          scheme: url[0] ?? undefined,
          host,
          target,
          status: given(cells[at + 7]),
          bytes,
          durationMs: tenths && tenths / 10,
          userAgent: sender.userAgent,
          verdict: this.#verdictOf(cells[at + 4] as number, stored, sender.crawler),
          blocked: stored.blocked === true,
          urlId,
        })
      }
    }
  }

  #verdictOf(id: number, stored: StoredVerdict, crawler: Claim): ClaimedVerdict {
    const last = this.#verdicts.get(id)
    if (last?.crawler === crawler) return last
    const { blocked, ...rest } = stored
    const verdict = { ...rest, crawler } as ClaimedVerdict
    this.#verdicts.set(id, verdict)
    return verdict
  }
}

/** A period may have no start or no end. */
export const asStored = (time: number): number => Math.round(Math.min(Math.max(time, 0), Number.MAX_SAFE_INTEGER))
