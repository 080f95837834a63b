import type { Claim } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { maskedQuery, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { clip } from '../../terminal/src/index.ts'
import { ResponseTimes } from './response-times.ts'
import type { RobotsTest } from './robots.ts'
import { MAX_ROWS, type Table, TopTable } from './top-table.ts'

export const isError = (status: number): boolean => status >= 400 && status < 600
/** A 304 saves crawl budget, so it is not counted with the redirects. */
export const isRedirect = (status: number): boolean => status >= 300 && status < 400 && status !== 304

export type WasteKind = 'error' | 'redirect' | 'query'

const MAX_PATH_LENGTH = 300

/** What verified crawlers did on the site, in bounded memory. */
export class Crawl {
  readonly statusCodes: Map<number, number> = new Map()
  readonly paths: Table<{ path: string; errors: number; redirects: number }> = new TopTable(MAX_ROWS)
  readonly sections: Table<{
    section: string
    errors: number
    redirects: number
    bytes: number
    timed: number
    totalMs: number
  }> = new TopTable(MAX_ROWS)
  /** `status` is that of its last request. */
  readonly waste: Table<{ url: string; kind: WasteKind; status: number | undefined }> = new TopTable(MAX_ROWS)
  readonly forbidden: Table<{ crawler: string; path: string }> = new TopTable(MAX_ROWS)
  readonly responseTimes: ResponseTimes = new ResponseTimes()
  readonly robots: RobotsTest | undefined
  forbiddenRequests = 0
  withQuery = 0

  constructor(robots: RobotsTest | undefined) {
    this.robots = robots
  }

  add(claim: Claim, request: JudgedRequest): void {
    const { status = 0, target, durationMs } = request
    if (status >= 100 && status < 600) this.statusCodes.set(status, (this.statusCodes.get(status) ?? 0) + 1)
    if (durationMs !== undefined) this.responseTimes.add(durationMs)
    if (target === undefined) return

    const path = shownPath(target)
    const page = this.paths.count(path, newPath)
    const section = this.sections.count(sectionOf(path), newSection)
    section.bytes += request.bytes ?? 0
    if (durationMs !== undefined) {
      section.timed++
      section.totalMs += durationMs
    }
    if (isError(status) || isRedirect(status)) {
      for (const row of [page, section]) row[isError(status) ? 'errors' : 'redirects']++
    }
    this.#addWaste(target, request.status)
    if (this.robots?.(claim.robotsTokens, target)) this.#addForbidden(claim.id, target)
  }

  #addWaste(target: string, status: number | undefined): void {
    const hasQuery = target.includes('?')
    if (hasQuery) this.withQuery++
    const kind = isError(status ?? 0) ? 'error' : isRedirect(status ?? 0) ? 'redirect' : hasQuery && 'query'
    if (!kind) return
    const row = this.waste.count(`${kind} ${shownUrl(target)}`, (key) => ({
      url: key.slice(kind.length + 1),
      kind,
      status,
      requests: 0,
    }))
    row.status = status
  }

  #addForbidden(crawler: string, target: string): void {
    this.forbiddenRequests++
    const key = `${crawler} ${shownUrl(target)}`
    this.forbidden.count(key, (ownKey) => ({ crawler, path: ownKey.slice(crawler.length + 1), requests: 0 }))
  }
}

/** Java servers put the session into the path, as `;jsessionid=…`. */
function shownPath(target: string): string {
  const path = clip(pathOf(target), MAX_PATH_LENGTH)
  return path.includes(';') ? path.replace(/(;[^;=/]*=)[^;/]*/g, '$1*') : path
}

/** With no query values, so that a report can be shared, and the endless variants of one page add up in one row. */
function shownUrl(target: string): string {
  const query = queryOf(target)
  return clip(shownPath(target) + (query === undefined ? '' : `?${maskedQuery(query)}`), MAX_PATH_LENGTH)
}

/** The first folder of a path. Pages in no folder are in `/`. */
const sectionOf = (path: string): string => path.slice(0, path.indexOf('/', 1) + 1) || '/'

const newPath = (path: string) => ({ path, requests: 0, errors: 0, redirects: 0 })
const newSection = (section: string) => ({
  section,
  requests: 0,
  errors: 0,
  redirects: 0,
  bytes: 0,
  timed: 0,
  totalMs: 0,
})
