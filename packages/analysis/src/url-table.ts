import { canonicalUrl, printable, withoutOrigin } from '../../core/src/shared/index.ts'
import type { UrlGroup } from './groups.ts'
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

  add({ claim, verdict, scheme = '', host = '', target, status, isIntended, sum }: UrlGroup): void {
    const { requests, firstTime, lastTime } = sum
    const row = this.#rowFor([...[claim.id, scheme, host].map(printable), wholeUrlOf(target)].join('\n'))
    row.requests += requests
    if (verdict === 'verified') row.verified += requests
    if (isError(status) && !isIntended) row.errors += requests
    if (firstTime !== undefined) row.firstTime = Math.min(row.firstTime ?? firstTime, firstTime)
    noteAnswer(row, lastTime, status)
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
    this.#rows.set(key, row)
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
