import { type JudgedRequest, schemeOf, siteOf } from '../../core/src/gate/index.ts'
import { canonicalUrl, printable, withoutOrigin } from '../../core/src/shared/index.ts'
import { detached } from '../../files/src/index.ts'
import type { HeapBudget } from './heap-budget.ts'
import { isError, type LastAnswer, noteAnswer } from './statuses.ts'

interface UrlRow extends LastAnswer {
  requests: number
  verified: number
  errors: number
  firstTime: number | undefined
}

export interface CrawledUrl extends UrlRow {
  crawler: string
  scheme: string
  host: string
  url: string
}

/** The path and query with its values, in one spelling. */
export const wholeUrlOf = (target: string): string =>
  canonicalUrl(
    withoutOrigin(target)
      .replace(/#.*/s, '')
      .replace(/^(?=\?|$)/, '/'),
  )

/** Every URL that a crawler asked for, for --urls. Unlike the report's tables, it forgets nothing. */
export class UrlTable {
  /** By crawler, scheme, host and URL, with a line end between them. Only the URL can hold one itself. */
  readonly #rows = new Map<string, UrlRow>()
  readonly #budget: HeapBudget

  constructor(budget: HeapBudget) {
    this.#budget = budget
  }

  add(request: JudgedRequest, isIntended: boolean): void {
    const { target, time, status, verdict } = request
    if (target === undefined) return
    const labels = [verdict.crawler.id, schemeOf(request) ?? '', siteOf(request) ?? ''].map(printable)
    const row = this.#rowFor([...labels, wholeUrlOf(target)].join('\n'))
    row.requests++
    if (verdict.status === 'verified') row.verified++
    if (isError(status) && !isIntended) row.errors++
    if (time !== undefined) row.firstTime = Math.min(row.firstTime ?? time, time)
    noteAnswer(row, time, status)
  }

  #rowFor(key: string): UrlRow {
    const known = this.#rows.get(key)
    if (known) return known
    this.#budget.spendOn(key, '--urls')
    const row = {
      requests: 0,
      verified: 0,
      errors: 0,
      firstTime: undefined,
      lastTime: undefined,
      lastStatus: undefined,
    }
    this.#rows.set(detached(key), row)
    return row
  }

  /** In the order in which they were first seen. */
  *rows(): Generator<CrawledUrl> {
    for (const [key, row] of this.#rows) {
      const [crawler = '', scheme = '', host = '', ...url] = key.split('\n')
      yield { crawler, scheme, host, url: url.join('\n'), ...row }
    }
  }
}
