import { getHeapStatistics } from 'node:v8'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { printable, withoutOrigin } from '../../core/src/shared/index.ts'
import { detached } from '../../files/src/index.ts'
import { siteOf } from '../../logs/src/index.ts'
import { count, size } from '../../terminal/src/index.ts'
import { isError } from './crawl.ts'

const MAX_URLS = 5_000_000
/** The rest of the heap is for reading the log. Its limit includes some 50 MB that only new objects can use. */
const MAX_BYTES = (getHeapStatistics().heap_size_limit - 100e6) * 0.7
const BYTES_PER_ROW = 200

const NARROW = 'Narrow the run with --crawlers, --host or --since'

interface UrlRow {
  requests: number
  errors: number
  firstCrawled: number | undefined
  lastCrawled: number | undefined
  lastStatus: number | undefined
}

export interface CrawledUrl extends UrlRow {
  crawler: string
  host: string
  url: string
}

/** Every URL that a verified crawler asked for, for --urls. Unlike the report's tables, it forgets nothing. */
export class UrlTable {
  /** By crawler, host and URL, with a line end between them. Only the URL can hold one itself. */
  readonly #rows = new Map<string, UrlRow>()
  #bytes = 0

  add(request: JudgedRequest): void {
    const { target, time, status, verdict } = request
    if (verdict.status !== 'verified' || target === undefined) return
    const row = this.#rowFor(
      `${printable(verdict.crawler.id)}\n${printable(siteOf(request) ?? '')}\n${withoutOrigin(target) || '/'}`,
    )
    row.requests++
    if (isError(status ?? 0)) row.errors++
    if (time !== undefined) row.firstCrawled = Math.min(row.firstCrawled ?? time, time)
    if ((time ?? -Infinity) < (row.lastCrawled ?? -Infinity)) return
    row.lastCrawled = time
    row.lastStatus = status
  }

  #rowFor(key: string): UrlRow {
    const known = this.#rows.get(key)
    if (known) return known
    // V8 needs two bytes for every character of a text that has one beyond Latin-1.
    this.#bytes += BYTES_PER_ROW + key.length * (/[\u0100-\uffff]/.test(key) ? 2 : 1)
    if (this.#rows.size >= MAX_URLS) throw new Error(`--urls holds ${count(MAX_URLS)} rows at most. ${NARROW}`)
    if (this.#bytes > MAX_BYTES) {
      throw new Error(
        `--urls needs over ${size(MAX_BYTES)} of memory. ${NARROW}, or give Node more with NODE_OPTIONS=--max-old-space-size=MB`,
      )
    }
    const row = { requests: 0, errors: 0, firstCrawled: undefined, lastCrawled: undefined, lastStatus: undefined }
    this.#rows.set(detached(key), row)
    return row
  }

  /** In the order in which they were first seen. */
  *rows(): Generator<CrawledUrl> {
    for (const [key, row] of this.#rows) {
      const [crawler = '', host = '', ...url] = key.split('\n')
      yield { crawler, host, url: url.join('\n'), ...row }
    }
  }
}
