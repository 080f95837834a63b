import { averageMs, type FetchGroup, type WasteKind, wasteKindOf } from './fetch-groups.ts'
import { FILE_TYPES, type FileType } from './file-type.ts'
import type { CrawlTables } from './report.ts'
import { sectionOf } from './shown-url.ts'
import { isError, isRedirect, type LastAnswer, noteAnswer } from './statuses.ts'
import { asItIs, MAX_ROWS, type Table, TopTable } from './top-table.ts'

const WASTE_KINDS: WasteKind[] = ['error', 'redirect', 'query']

type Losses = { errors: number; redirects: number }

/** Its keys are made of a group's texts, which are detached already. */
const tableOf = <Row extends { requests: number }>(maxRows: number): TopTable<Row> => new TopTable(maxRows, asItIs)

const withHost = (key: string, host: string | undefined): string => (host === undefined ? key : `${key} ${host}`)

/** The tables of what one crawler did on the site, or all together. */
export class Crawl {
  readonly #statusCodes = new Map<number, number>()
  readonly #fileTypes = new Map<FileType, { type: FileType; requests: number; bytes: number }>()
  readonly #budget: Losses = { errors: 0, redirects: 0 }
  readonly #sections: Table<
    Losses & { section: string; host?: string | undefined; bytes: number; timed: number; totalTenths: number }
  > = tableOf(MAX_ROWS)
  readonly #paths: TopTable<CrawlTables['paths'][number]> = tableOf(Infinity)
  readonly #waste: Table<
    LastAnswer & { url: string; host?: string | undefined; kind: WasteKind; crawlers: Set<string> }
  > = tableOf(Infinity)
  readonly #forbidden: Table<{ crawler: string; path: string; host?: string | undefined }> = tableOf(Infinity)
  readonly #counts = { withQuery: 0, onQueries: 0, forbidden: 0 }
  /** Which tables lack the rows of groups that were dropped. */
  readonly #lacks = { paths: false, waste: false, robots: false }

  /** For a group whose URL is given up to save memory. The totals stay exact. */
  addDropped(group: FetchGroup, path: string | undefined): void {
    this.#addToTotals(group, path)
    this.#lacks.paths = true
    this.#lacks.waste ||= wasteKindOf(group) !== undefined
    this.#lacks.robots ||= group.isForbidden
  }

  /** `path` and `url` are the group's, as they are shown. */
  add(group: FetchGroup, path: string | undefined, url: string): void {
    this.#addToTotals(group, path)
    if (path === undefined) return
    const { crawler, host, requests } = group
    const kind = wasteKindOf(group)
    addLoss(
      this.#paths.count(withHost(path, host), () => ({ path, host, requests: 0, errors: 0, redirects: 0 }), requests),
      group,
    )
    if (group.isForbidden)
      this.#forbidden.count(`${url} ${host} ${crawler}`, () => ({ crawler, path: url, host, requests: 0 }), requests)
    if (!kind) return
    const create = () => ({
      url,
      host,
      kind,
      crawlers: new Set<string>(),
      requests: 0,
      lastTime: undefined,
      lastStatus: undefined,
    })
    const row = this.#waste.count(`${url} ${host} ${kind}`, create, requests)
    row.crawlers.add(crawler)
    noteAnswer(row, group.lastTime, group.status)
  }

  #addToTotals(group: FetchGroup, path: string | undefined): void {
    const { status = 0, type, requests, bytes, host } = group
    if (status >= 100 && status < 600) this.#statusCodes.set(status, (this.#statusCodes.get(status) ?? 0) + requests)
    addLoss(this.#budget, group)
    if (path === undefined) return

    const ofType = this.#fileTypes.get(type) ?? { type, requests: 0, bytes: 0 }
    ofType.requests += requests
    ofType.bytes += bytes
    this.#fileTypes.set(type, ofType)
    if (group.query) this.#counts.withQuery += requests
    if (wasteKindOf(group) === 'query') this.#counts.onQueries += requests
    if (group.isForbidden) this.#counts.forbidden += requests

    const section = sectionOf(path)
    const create = () => ({ section, host, requests: 0, errors: 0, redirects: 0, bytes: 0, timed: 0, totalTenths: 0 })
    const row = this.#sections.count(withHost(section, host), create, requests)
    addLoss(row, group)
    row.bytes += bytes
    row.timed += group.timed
    row.totalTenths += group.totalTenths
  }

  /** Each table has `maxRows` at most, and waste has that many of each kind. */
  tables(maxRows: number, hasRobots: boolean): CrawlTables {
    const [paths, sections, waste, forbidden] = [
      this.#paths.rows(),
      this.#sections.rows(),
      this.#waste.rows(),
      this.#forbidden.rows(),
    ]
    const shown = new Set(WASTE_KINDS.flatMap((kind) => waste.filter((row) => row.kind === kind).slice(0, maxRows)))
    const { withQuery, onQueries } = this.#counts
    return {
      statusCodes: [...this.#statusCodes].sort(([a], [b]) => a - b).map(([code, requests]) => ({ code, requests })),
      crawlBudget: { ...this.#budget },
      fileTypes: FILE_TYPES.flatMap((type) => this.#fileTypes.get(type) ?? []).sort((a, b) => b.requests - a.requests),
      paths: paths.slice(0, maxRows),
      sections: sections
        .slice(0, maxRows)
        .map(({ timed, totalTenths, ...row }) => ({ ...row, averageMs: averageMs(totalTenths, timed) })),
      waste: {
        withQuery,
        onQueries,
        urls: waste
          .filter((row) => shown.has(row))
          .map(({ lastTime, lastStatus, crawlers, ...row }) => ({
            ...row,
            status: lastStatus,
            crawlers: [...crawlers].sort(),
          })),
      },
      robots: hasRobots ? { requests: this.#counts.forbidden, paths: forbidden.slice(0, maxRows) } : undefined,
      rowCounts: { paths: paths.length, sections: sections.length, waste: waste.length, robots: forbidden.length },
      truncated: {
        paths: this.#lacks.paths || paths.length > maxRows,
        sections: this.#sections.wasCut || sections.length > maxRows,
        waste: this.#lacks.waste || waste.length > shown.size,
        robots: this.#lacks.robots || forbidden.length > maxRows,
      },
    }
  }
}

function addLoss(losses: Losses, { status, isIntended, requests }: FetchGroup): void {
  if (isError(status) && !isIntended) losses.errors += requests
  if (isRedirect(status)) losses.redirects += requests
}
