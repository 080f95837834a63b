import { DAY, detached, HOUR, memoize, printable, siteName } from '../../../core/src/shared/index.ts'
import { toTime } from '../../../logs/src/index.ts'
import { fileTypeOf } from '../file-type.ts'
import type { UrlGroup } from '../groups.ts'
import { HeapBudget } from '../heap-budget.ts'
import { isRedirect, isServed, type LastAnswer, noteAnswer } from '../statuses.ts'
import { wholeUrlOf } from '../url-table.ts'

export interface CoverageFigures {
  pages: number
  crawled: number
  neverCrawled: number
  /** Stale and failing pages also count as `crawled`. */
  stale: number
  failing: number
  orphans: number
}

export interface CoverageRow extends LastAnswer {
  url: string
  state: 'crawled' | 'never-crawled' | 'stale' | 'failing' | 'orphan'
  lastmod: number | undefined
}

interface Origin {
  text: string
  scheme: string
  host: string
}

interface Page extends LastAnswer {
  origin: Origin
  lastmod: number | undefined
  isCrawled: boolean
  /** The next page that has this path, on another origin. */
  next: Page | undefined
}

const BUILD = { minPages: 10, share: 0.9, lastsMs: HOUR, maxAgeMs: 30 * DAY }

/** Compares a sitemap with what the verified Googlebot fetched. */
export class Coverage {
  /** By path and query. */
  readonly #pages = new Map<string, Page>()
  readonly #origins = new Map<string, Origin>()
  /** Fetched pages that are in no sitemap, by their host and path with a line end between. */
  readonly #unlisted = new Map<string, LastAnswer>()
  readonly budget: HeapBudget
  readonly #onlyHost: string | undefined
  #pageCount = 0
  #otherHost: string | undefined
  #hasSeenOwnHost = false
  #hasRequests = false

  constructor(budget: HeapBudget, onlyHost?: string) {
    this.budget = budget
    this.#onlyHost = onlyHost
  }

  /** Returns a coverage of the same pages, or of one host's, with no crawl yet. */
  anew(onlyHost: string | undefined): Coverage {
    const copy = new Coverage(new HeapBudget(), onlyHost)
    for (const [key, first] of this.#pages) {
      for (const { origin, lastmod } of chainOf(first).reverse()) {
        if (onlyHost && origin.host !== onlyHost) continue
        copy.#origins.set(origin.text, origin)
        copy.#addPage(key, origin, lastmod)
      }
    }
    return copy
  }

  addPage(url: URL, lastmod: string | undefined): void {
    const origin = this.#origins.get(url.origin) ?? {
      text: detached(url.origin),
      scheme: url.protocol.slice(0, -1),
      host: siteName(url.host),
    }
    if (this.#onlyHost && origin.host !== this.#onlyHost) return
    this.#origins.set(origin.text, origin)
    const key = wholeUrlOf(url.pathname + url.search)
    if (chainOf(this.#pages.get(key)).some((page) => page.origin === origin)) return
    this.budget.spendOn(key, '--sitemap')
    this.#addPage(detached(key), origin, lastmod === undefined ? undefined : dateIn(lastmod))
  }

  #addPage(key: string, origin: Origin, lastmod: number | undefined): void {
    this.#pageCount++
    this.#pages.set(key, {
      origin,
      lastmod,
      isCrawled: false,
      lastTime: undefined,
      lastStatus: undefined,
      next: this.#pages.get(key),
    })
  }

  /** Forgets a `lastmod` that is the same recent time on nearly every page, and returns whether there was one. */
  forgetBuildTime(): boolean {
    // A sitemap may have millions of pages, so only their times are copied.
    const times = new Float64Array(this.#pageCount)
    let dated = 0
    for (const { lastmod } of this.#allPages()) if (lastmod !== undefined) times[dated++] = lastmod
    const sorted = times.subarray(0, dated).sort()
    const middle = sorted[dated >> 1] ?? 0
    const isAlike = (time: number | undefined): boolean =>
      time !== undefined && Math.abs(time - middle) <= BUILD.lastsMs
    const alike = sorted.reduce((sum, time) => sum + Number(isAlike(time)), 0)
    if (alike < Math.max(BUILD.minPages, BUILD.share * dated) || Date.now() - middle > BUILD.maxAgeMs) return false
    for (const page of this.#allPages()) if (isAlike(page.lastmod)) page.lastmod = undefined
    return true
  }

  *#allPages(): Generator<Page> {
    for (const first of this.#pages.values()) yield* chainOf(first)
  }

  /** Where the log has no hosts, paths alone are compared. */
  add(group: UrlGroup): void {
    const { target, host, scheme, status, sum } = group
    this.#hasRequests = true
    const key = wholeUrlOf(target)
    const pages = chainOf(this.#pages.get(key)).filter(({ origin }) => !host || origin.host === host)
    // The other scheme usually redirects, which says nothing about the page.
    for (const page of pages.filter(({ origin }) => !scheme || origin.scheme === scheme || !isRedirect(status))) {
      page.isCrawled = true
      noteAnswer(page, sum.lastTime, status)
    }
    if (pages.length > 0) this.#hasSeenOwnHost = true
    else this.#addUnlisted(key, group)
  }

  #addUnlisted(path: string, { host, status, sum }: UrlGroup): void {
    if (host && !this.#hasSeenOwnHost) {
      this.#hasSeenOwnHost = [...this.#origins.values()].some((origin) => origin.host === host)
      this.#otherHost ??= detached(host)
    }
    if (path.includes('?') || fileTypeOf(path, undefined) !== 'page') return
    const key = `${printable(host ?? '')}\n${path}`
    let answer = this.#unlisted.get(key)
    if (!answer) {
      this.budget.spendOn(key, '--sitemap')
      answer = { lastTime: undefined, lastStatus: undefined }
      this.#unlisted.set(detached(key), answer)
    }
    noteAnswer(answer, sum.lastTime, status)
  }

  figures(): CoverageFigures {
    const figures = { pages: 0, crawled: 0, neverCrawled: 0, stale: 0, failing: 0, orphans: 0 }
    for (const page of this.#allPages()) {
      figures.pages++
      figures[page.isCrawled ? 'crawled' : 'neverCrawled']++
      if (isStale(page)) figures.stale++
      if (isFailing(page)) figures.failing++
    }
    for (const { lastStatus } of this.#unlisted.values()) if (lastStatus === 200) figures.orphans++
    return figures
  }

  *rows(): Generator<CoverageRow> {
    for (const [path, first] of this.#pages) {
      for (const page of chainOf(first)) {
        const { origin, lastmod, lastTime, lastStatus, isCrawled } = page
        const state = !isCrawled ? 'never-crawled' : isFailing(page) ? 'failing' : isStale(page) ? 'stale' : 'crawled'
        yield { url: origin.text + path, state, lastTime, lastStatus, lastmod }
      }
    }
    const origins = [...this.#origins.values()]
    for (const [key, answer] of this.#unlisted) {
      if (answer.lastStatus !== 200) continue
      const host = key.slice(0, key.indexOf('\n'))
      const known = host
        ? origins.find((origin) => origin.host === host)
        : origins.length === 1
          ? origins[0]
          : undefined
      yield { url: (known?.text ?? host) + key.slice(host.length + 1), state: 'orphan', ...answer, lastmod: undefined }
    }
  }

  warning(): string | undefined {
    if (this.#pages.size === 0 && this.#onlyHost) return `The sitemap has no page on ${this.#onlyHost}.`
    if (!this.#hasRequests)
      return 'This period has no verified request of Googlebot, so it is not known which pages of the sitemap it crawls.'
    if (this.#hasSeenOwnHost || !this.#otherHost) return undefined
    const [first] = this.#origins.values()
    return `The sitemap is for ${first?.host ?? 'another host'}, but Googlebot's requests are for ${this.#otherHost}, so no page matches.`
  }
}

function chainOf(first: Page | undefined): Page[] {
  const pages = []
  for (let page = first; page; page = page.next) pages.push(page)
  return pages
}

const isStale = ({ lastTime, lastmod }: Page): boolean =>
  lastTime !== undefined && lastmod !== undefined && lastTime < lastmod
const isFailing = ({ lastStatus }: Page): boolean => lastStatus !== undefined && !isServed(lastStatus)

/** A sitemap may give only a year or a month. */
const dateIn = memoize((text) => toTime(/^\d{4}(?:-\d\d)?$/.test(text) ? `${text}-01-01`.slice(0, 10) : text))
