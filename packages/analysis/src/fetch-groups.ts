import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { maskedQuery, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { detached } from '../../files/src/index.ts'
import { memoized } from '../../logs/src/index.ts'
import { NO_BYTES } from './byte-sums.ts'
import { type FileType, fileTypeOf, isResource } from './file-type.ts'
import { bounded, withoutSession } from './shown-url.ts'
import { isError, isRedirect } from './statuses.ts'

/** Requests of one crawler for one URL, whatever its query's values, that got the same answer. */
export interface FetchGroup {
  crawler: string
  host: string | undefined
  /** As it is logged. Absent if the log has none. */
  path: string | undefined
  /** With its values masked. */
  query: string | undefined
  type: FileType
  status: number | undefined
  /** The owner's rules meant to turn it away. */
  isIntended: boolean
  isForbidden: boolean
  requests: number
  bytes: number
  /** How many had a duration, and the sum of those in tenths of a millisecond. */
  timed: number
  totalTenths: number
  lastTime: number | undefined
  /** Of the same URL, with another answer. */
  other: FetchGroup | undefined
}

export type WasteKind = 'error' | 'redirect' | 'query'

export function wasteKindOf({ status, isIntended, query, type }: FetchGroup): WasteKind | undefined {
  if (isIntended) return undefined
  if (isError(status)) return 'error'
  if (isRedirect(status)) return 'redirect'
  return query && !isResource(type) ? 'query' : undefined
}

/** Each request costs one look-up here. All tables about URLs are worked out from the groups afterwards. */
export class FetchGroups {
  /** By host, by crawler, and then by URL. */
  readonly #groups = new Map<string | undefined, Map<string, Map<string, FetchGroup>>>()
  readonly #maxSize: number
  #size = 0
  readonly #onDrop: (group: FetchGroup) => void

  /** When it is full, rare groups go to `onDrop`. A group with a long URL counts as several. */
  constructor(maxGroups: number, onDrop: (group: FetchGroup) => void) {
    this.#maxSize = maxGroups
    this.#onDrop = onDrop
  }

  add(request: JudgedRequest, host: string | undefined, isIntended: boolean, isForbidden: boolean): void {
    const { target, status, durationMs, time } = request
    const crawler = request.verdict.crawler.id
    const byUrl = this.#groups.get(host)?.get(crawler)
    let group = byUrl?.get(target ?? '')
    // Most targets have no query, and are their own key.
    if (!group || group.path !== target || group.query !== undefined) group = byUrl?.get(urlOf(target).key)
    while (group && (group.status !== status || group.isIntended !== isIntended || group.isForbidden !== isForbidden))
      group = group.other
    group ??= this.#newGroup(request, host, isIntended, isForbidden)
    group.requests++
    group.bytes += request.bytes ?? 0
    if (time !== undefined && time > (group.lastTime ?? -Infinity)) group.lastTime = time
    if (durationMs === undefined) return
    group.timed++
    group.totalTenths += tenthsOf(durationMs)
  }

  #newGroup(request: JudgedRequest, host: string | undefined, isIntended: boolean, isForbidden: boolean): FetchGroup {
    const { path, query, isFeed, key } = urlOf(request.target)
    const group: FetchGroup = {
      crawler: request.verdict.crawler.id,
      host: host && detached(host),
      path: path && detached(path),
      query: query && detached(query),
      type: path === undefined ? 'other' : isFeed ? 'feed' : fileTypeOf(path, undefined),
      status: request.status,
      isIntended,
      isForbidden,
      requests: 0,
      bytes: NO_BYTES,
      timed: 0,
      totalTenths: 0,
      lastTime: request.time,
      other: undefined,
    }
    if (this.#size >= this.#maxSize) this.#dropRare()
    this.#insert(key === path ? (group.path as string) : detached(key), group)
    return group
  }

  *values(): Iterable<FetchGroup> {
    for (const { group } of this.#entries()) yield group
  }

  *#entries(): Iterable<{ key: string; group: FetchGroup }> {
    for (const byCrawler of this.#groups.values())
      for (const byUrl of byCrawler.values())
        for (const [key, first] of byUrl)
          for (let group: FetchGroup | undefined = first; group; group = group.other) yield { key, group }
  }

  #insert(key: string, group: FetchGroup): void {
    const byCrawler = this.#groups.get(group.host) ?? new Map<string, Map<string, FetchGroup>>()
    const byUrl = byCrawler.get(group.crawler) ?? new Map<string, FetchGroup>()
    group.other = byUrl.get(key)
    byUrl.set(key, group)
    // A visitor chooses the host, and a new one costs two more tables.
    this.#size += sizeOf(key) + (byCrawler.has(group.crawler) ? 0 : 1)
    this.#groups.set(group.host, byCrawler.set(group.crawler, byUrl))
  }

  /** Each kind of waste keeps a share of its own, so that endless pages or queries cannot crowd errors out. */
  #dropRare(): void {
    const all = [...this.#entries()]
    const kept = new Map<WasteKind | undefined, number>()
    this.#groups.clear()
    this.#size = 0
    for (const { key, group } of all.sort((a, b) => b.group.requests - a.group.requests)) {
      const kind = wasteKindOf(group)
      const size = kept.get(kind) ?? 0
      kept.set(kind, size + sizeOf(key))
      if (size < this.#maxSize * (kind ? 0.1 : 0.4)) this.#insert(key, group)
      else this.#onDrop(group)
    }
  }
}

interface Url {
  path: string | undefined
  query: string | undefined
  /** Only its query's values tell some feeds from their pages. */
  isFeed: boolean
  key: string
}

const NO_URL: Url = { path: undefined, query: undefined, isFeed: false, key: '' }

const maskedUrlOf = memoized((target): Url => {
  const path = withoutSession(bounded(pathOf(target)))
  const written = queryOf(target)
  if (written === undefined) return { path, query: undefined, isFeed: false, key: path }
  const [query, isFeed] = [maskedQuery(bounded(written)), fileTypeOf('/', bounded(written)) === 'feed']
  return { path, query, isFeed, key: `${path}?${query} ${isFeed}` }
})

const PLAIN_PATH = /^\/[^?#;]{0,500}$/

function urlOf(target: string | undefined): Url {
  if (target === undefined) return NO_URL
  return PLAIN_PATH.test(target) ? { path: target, query: undefined, isFeed: false, key: target } : maskedUrlOf(target)
}

const sizeOf = (key: string): number => Math.ceil((key.length + 1) / 120)

/** Durations are added up as whole numbers, so that the order of the requests cannot change a sum. */
export const tenthsOf = (ms: number): number => Math.round(ms * 10)

export const averageMs = (totalTenths: number, timed: number): number | undefined =>
  timed > 0 ? Math.round(totalTenths / timed) / 10 : undefined
