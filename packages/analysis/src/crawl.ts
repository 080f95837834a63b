import type { WasteKind } from './fetch-groups.ts'
import { FILE_TYPES, type FileType } from './file-type.ts'
import type { CrawlTables } from './report.ts'
import { addLoss, type LastAnswer, type Losses, noteAnswer } from './statuses.ts'
import { Sum } from './sum.ts'
import { MAX_ROWS, Ranking, type Table, TopTable } from './top-table.ts'

/** One crawler's requests for one URL with one answer, with the URL as a report shows it. */
export interface Fetch {
  crawler: string
  host: string | undefined
  section: string
  path: string
  url: string
  hasQuery: boolean
  type: FileType
  waste: WasteKind | undefined
  status: number | undefined
  isIntended: boolean
  /** Advice rests only on a search crawler's requests, and on verified ones if that crawler can be verified. */
  isOfSearch: boolean
  isForbidden: boolean
  sum: Sum
}

type WasteRow = CrawlTables['waste']['urls'][number]

/** The tables of what one crawler fetched, or all together. Each has `maxRows` at most, and waste that many of each kind. */
export class Crawl {
  readonly #maxRows: number
  readonly #fileTypes = new Map<FileType, { type: FileType; requests: number; bytes: number }>()
  readonly #sections: Table<Losses & { section: string; host: string | undefined; sum: Sum }> = new TopTable(MAX_ROWS)
  readonly #paths: Ranking<CrawlTables['paths'][number]>
  readonly #waste: Record<WasteKind, Ranking<WasteRow>>
  readonly #forbidden: Ranking<NonNullable<CrawlTables['robots']>['paths'][number]>
  readonly #counts = { withQuery: 0, onQueries: 0, forbidden: 0 }
  /** Which tables lack the rows of groups that were dropped. */
  readonly #lacks = { paths: false, waste: false, robots: false }

  constructor(maxRows: number) {
    this.#maxRows = maxRows
    this.#paths = new Ranking(maxRows)
    this.#waste = { error: new Ranking(maxRows), redirect: new Ranking(maxRows), query: new Ranking(maxRows) }
    this.#forbidden = new Ranking(maxRows)
  }

  /** For a fetch whose URL is given up to save memory. The totals stay exact. */
  addDropped(fetch: Fetch): void {
    this.#addToTotals(fetch)
    this.#lacks.paths = true
    this.#lacks.waste ||= fetch.waste !== undefined
    this.#lacks.robots ||= fetch.isForbidden
  }

  /** Takes all the fetches of one path on one host. `key` names the two. */
  addPath(key: string, fetches: Fetch[]): void {
    const { path, host } = fetches[0] as Fetch
    const row = { path, host, requests: requestsOf(fetches), errors: 0, redirects: 0 }
    for (const fetch of fetches) {
      this.#addToTotals(fetch)
      addLoss(row, fetch)
    }
    this.#paths.add(row.requests, () => [key, row])

    for (const [key, alike] of groupedBy(
      fetches,
      ({ url, waste, status }) => waste && `${url} ${host} ${waste} ${waste === 'error' ? status : ''}`,
    )) {
      const { url, waste } = alike[0] as Fetch & { waste: WasteKind }
      this.#waste[waste].add(requestsOf(alike), () => [key, wasteRowOf(url, host, waste, alike)])
    }
    for (const [key, alike] of groupedBy(
      fetches,
      (fetch) => fetch.isForbidden && `${fetch.url} ${host} ${fetch.crawler}`,
    )) {
      const [{ url, crawler }, requests] = [alike[0] as Fetch, requestsOf(alike)]
      this.#forbidden.add(requests, () => [key, { crawler, path: url, host, requests }])
    }
  }

  #addToTotals(fetch: Fetch): void {
    const { type, host, section, sum } = fetch
    const { requests } = sum
    const ofType = this.#fileTypes.get(type) ?? { type, requests: 0, bytes: 0 }
    ofType.requests += requests
    ofType.bytes += sum.bytes
    this.#fileTypes.set(type, ofType)
    if (fetch.hasQuery) this.#counts.withQuery += requests
    if (fetch.waste === 'query') this.#counts.onQueries += requests
    if (fetch.isForbidden) this.#counts.forbidden += requests

    const create = () => ({
      section,
      host,
      requests: 0,
      errors: 0,
      redirects: 0,
      sum: new Sum(),
    })
    const row = this.#sections.count(host === undefined ? section : `${section} ${host}`, create, requests)
    addLoss(row, fetch)
    row.sum.add(sum)
  }

  tables(hasRobots: boolean): CrawlTables {
    const kinds = Object.values(this.#waste)
    const [paths, waste, forbidden] = [
      Ranking.rowsOf(this.#paths),
      Ranking.rowsOf(...kinds),
      Ranking.rowsOf(this.#forbidden),
    ]
    const sections = this.#sections.rows()
    const rowCounts = {
      paths: this.#paths.count,
      sections: sections.length,
      waste: kinds.reduce((sum, { count }) => sum + count, 0),
      robots: this.#forbidden.count,
    }
    const { withQuery, onQueries } = this.#counts
    return {
      fileTypes: FILE_TYPES.flatMap((type) => this.#fileTypes.get(type) ?? []).sort((a, b) => b.requests - a.requests),
      paths,
      sections: sections
        .slice(0, this.#maxRows)
        .map(({ sum, ...row }) => ({ ...row, bytes: sum.bytes, averageMs: sum.averageMs })),
      waste: { withQuery, onQueries, urls: waste },
      robots: hasRobots ? { requests: this.#counts.forbidden, paths: forbidden } : undefined,
      rowCounts,
      truncated: {
        paths: this.#lacks.paths || rowCounts.paths > paths.length,
        sections: this.#sections.wasCut || sections.length > this.#maxRows,
        waste: this.#lacks.waste || rowCounts.waste > waste.length,
        robots: this.#lacks.robots || rowCounts.robots > forbidden.length,
      },
    }
  }
}

export const requestsOf = (fetches: Fetch[]): number => fetches.reduce((total, { sum }) => total + sum.requests, 0)

/** A fetch with no key is left out. */
export function groupedBy(
  fetches: Fetch[],
  keyOf: (fetch: Fetch) => string | false | undefined,
): Iterable<[string, Fetch[]]> {
  let groups: Map<string, Fetch[]> | undefined
  for (const fetch of fetches) {
    const key = keyOf(fetch)
    if (!key) continue
    groups ??= new Map()
    if (!groups.get(key)?.push(fetch)) groups.set(key, [fetch])
  }
  return groups ?? []
}

function wasteRowOf(url: string, host: string | undefined, kind: WasteKind, fetches: Fetch[]): WasteRow {
  const last: LastAnswer = { lastTime: undefined, lastStatus: undefined }
  for (const { sum, status } of fetches) noteAnswer(last, sum.lastTime, status)
  const crawlers = [...new Set(fetches.map(({ crawler }) => crawler))].sort()
  return { url, host, kind, requests: requestsOf(fetches), status: last.lastStatus, crawlers }
}
