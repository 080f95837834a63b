import { builtInTable, type Claim } from '../../core/src/crawlers/index.ts'
import { Crawl, type Fetch } from './crawl.ts'
import { type FetchedUrl, type FetchGroup, FetchGroups, wasteKindOf } from './fetch-groups.ts'
import type { UrlGroup } from './groups.ts'
import type { CountingOptions } from './options.ts'
import type { CrawlTables } from './report.ts'
import { SearchFindings } from './search-findings.ts'
import { sectionOf, shownPath, shownUrl } from './shown-url.ts'
import { asksForRobotsTxt, type LastAnswer, noteAnswer } from './statuses.ts'
import { MAX_ROWS, type Table, TopTable } from './top-table.ts'

const MAX_GROUPS = 60_000
const ROWS_REPORTED = 100
const ROWS_TO_PAGE_THROUGH = 50_000

/** The part of a tally that is about URLs. */
export class UrlTally {
  /** What each verified search crawler last got for /robots.txt, on each host. */
  readonly robotsAnswers: Table<LastAnswer & { claim: Claim; host: string | undefined }> = new TopTable(MAX_ROWS)
  readonly search: SearchFindings = new SearchFindings()
  hasDropped = false
  readonly #options: CountingOptions
  readonly #groups: FetchGroups
  readonly #all: Crawl
  readonly #byCrawler = new Map<string, Crawl>()

  constructor(options: CountingOptions) {
    this.#options = options
    this.#all = this.#newCrawl()
    this.#groups = new FetchGroups(MAX_GROUPS, (url, group) => {
      const fetch = toFetch(url, group, shownPath(url.path))
      this.search.addDropped(fetch)
      this.#all.addDropped(fetch)
      this.#crawlOf(group.claim.id).addDropped(fetch)
      this.hasDropped = true
    })
  }

  add(group: UrlGroup): void {
    const { robots, urls, coverage } = this.#options
    const { claim, verdict, host, target } = group
    this.#groups.add(group, robots?.(claim.robotsTokens, target, host) ?? false)
    urls?.add(group)
    if (verdict !== 'verified') return
    if (claim.id === 'googlebot') coverage?.add(group)
    if (claim.category === 'search' && asksForRobotsTxt(target)) this.#addRobotsAnswer(group)
  }

  /**
   * Turns the groups so far into rows. No later group may be for any of their paths. A database that gives one path
   * after another calls this as it goes, and then no URL has to be dropped.
   */
  closePaths(): void {
    const byPath = new Map<string, Fetch[]>()
    for (const url of this.#groups.takeAll()) {
      const path = shownPath(url.path)
      const key = url.host === undefined ? path : `${path} ${url.host}`
      const fetches = byPath.get(key) ?? []
      for (const group of url.groups) fetches.push(toFetch(url, group, path))
      byPath.set(key, fetches)
    }
    for (const [key, fetches] of byPath) {
      this.search.addPath(fetches)
      this.#all.addPath(key, fetches)
      for (const id of new Set(fetches.map(({ crawler }) => crawler)))
        this.#crawlOf(id).addPath(
          key,
          fetches.filter(({ crawler }) => crawler === id),
        )
    }
  }

  /** The tables of one crawler, or of all together. */
  tables(crawler?: string): CrawlTables {
    return (crawler === undefined ? this.#all : this.#crawlOf(crawler)).tables(this.#options.robots !== undefined)
  }

  #addRobotsAnswer({ claim, host, status, sum }: UrlGroup): void {
    const create = () => ({
      claim,
      host,
      requests: 0,
      lastTime: undefined,
      lastStatus: undefined,
    })
    if (status) noteAnswer(this.robotsAnswers.count(`${claim.id} ${host}`, create, sum.requests), sum.lastTime, status)
  }

  #crawlOf(id: string): Crawl {
    const crawl = this.#byCrawler.get(id) ?? this.#newCrawl()
    this.#byCrawler.set(id, crawl)
    return crawl
  }

  #newCrawl(): Crawl {
    return new Crawl(this.#options.hasAllRows ? ROWS_TO_PAGE_THROUGH : ROWS_REPORTED)
  }
}

function toFetch(url: FetchedUrl, group: FetchGroup, path: string): Fetch {
  const { host, type, query } = url
  const { claim, isVerified, status, isIntended, isForbidden, sum } = group
  return {
    crawler: claim.id,
    host,
    path,
    section: sectionOf(path),
    url: query ? shownUrl(url.path, query) : path,
    hasQuery: Boolean(query),
    type,
    waste: wasteKindOf(url, group),
    status,
    isIntended,
    isOfSearch: claim.category === 'search' && (isVerified || builtInTable().get(claim.id)?.pools.length === 0),
    isForbidden,
    sum,
  }
}
