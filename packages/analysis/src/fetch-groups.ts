import type { Claim } from '../../core/src/crawlers/index.ts'
import { maskedQuery, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { hashOf } from '../../logs/src/index.ts'
import { type FileType, fileTypeOf, isResource } from './file-type.ts'
import type { UrlGroup } from './groups.ts'
import { bounded, withoutSession } from './shown-url.ts'
import { isError, isRedirect } from './statuses.ts'
import { Sum } from './sum.ts'

/** One URL, whatever its query's values. */
export interface FetchedUrl {
  host: string | undefined
  /** As it is logged. */
  path: string
  /** With its values masked. */
  query: string | undefined
  type: FileType
}

type UrlWithGroups = FetchedUrl & { groups: FetchGroup[] }

/** Requests of one crawler for that URL that got the same answer. */
export interface FetchGroup {
  claim: Claim
  isVerified: boolean
  status: number | undefined
  isIntended: boolean
  isForbidden: boolean
  sum: Sum
}

export type WasteKind = 'error' | 'redirect' | 'query'

export function wasteKindOf({ query, type }: FetchedUrl, { status, isIntended }: FetchGroup): WasteKind | undefined {
  if (isIntended) return undefined
  if (isError(status)) return 'error'
  if (isRedirect(status)) return 'redirect'
  return query && !isResource(type) ? 'query' : undefined
}

const SEEN_ONCE_SLOTS = 2 ** 19

/** Each request costs one look-up here. All tables about URLs are worked out from the groups afterwards. */
export class FetchGroups {
  /** By host, and then by path and masked query. */
  #urls = new Map<string | undefined, Map<string, UrlWithGroups>>()
  #size = 0
  #seenOnce: Float64Array | undefined
  readonly #maxSize: number
  readonly #onDrop: (url: FetchedUrl, group: FetchGroup) => void

  /** When it is full, rare groups go to `onDrop`. A group with a long URL counts as several. */
  constructor(maxGroups: number, onDrop: (url: FetchedUrl, group: FetchGroup) => void) {
    this.#maxSize = maxGroups
    this.#onDrop = onDrop
  }

  add({ claim, verdict, host, target, status, isIntended, sum }: UrlGroup, isForbidden: boolean): void {
    const isVerified = verdict === 'verified'
    const { key, path, query, isFeed } = PLAIN_PATH.test(target) ? plainUrl(target) : maskedUrl(target)
    const known = this.#urls.get(host)?.get(key)
    const alike = known?.groups.find(
      (group) =>
        group.status === status &&
        group.claim.id === claim.id &&
        group.isVerified === isVerified &&
        group.isIntended === isIntended &&
        group.isForbidden === isForbidden,
    )
    if (alike) {
      alike.sum.add(sum)
      return
    }
    const type = known?.type ?? (isFeed ? 'feed' : fileTypeOf(path, undefined))
    if (!known && !this.#admits(key, status, sum)) {
      this.#onDrop({ host, path, query, type }, { claim, isVerified, status, isIntended, isForbidden, sum })
      return
    }
    const group: FetchGroup = { claim, isVerified, status, isIntended, isForbidden, sum: new Sum().add(sum) }
    known?.groups.push(group)
    this.#size += sizeOf(known ?? this.#insert(key, { host, path, query, type, groups: [group] }))
    if (this.#size > this.#maxSize) this.#dropRare()
  }

  /** Gives every URL, and forgets them. */
  takeAll(): UrlWithGroups[] {
    const urls = [...this.#urls.values()].flatMap((ofHost) => [...ofHost.values()])
    this.#urls = new Map()
    this.#size = 0
    return urls
  }

  /**
   * Once the table has been full, a URL gets in only when it comes again, or with an error. Keeping and then dropping
   * every URL that comes once would cost a fifth of the run.
   */
  #admits(key: string, status: number | undefined, sum: Sum): boolean {
    const seen = this.#seenOnce
    if (!seen || sum.requests > 1 || isError(status)) return true
    const hash = hashOf(key)
    const slot = hash % SEEN_ONCE_SLOTS
    const isAgain = seen[slot] === hash
    seen[slot] = hash
    return isAgain
  }

  #insert(key: string, url: UrlWithGroups): FetchedUrl {
    if (!this.#urls.get(url.host)?.set(key, url)) {
      this.#urls.set(url.host, new Map([[key, url]]))
      // A visitor chooses the host, and a new one costs a table.
      this.#size++
    }
    return url
  }

  /** Each kind of waste keeps a share of its own, so that endless pages or queries cannot crowd errors out. */
  #dropRare(): void {
    const all: [UrlWithGroups, FetchGroup][] = []
    for (const urls of this.#urls.values())
      for (const url of urls.values()) for (const group of url.groups) all.push([url, group])
    this.#seenOnce ??= new Float64Array(SEEN_ONCE_SLOTS)
    const kept = new Map<WasteKind | undefined, number>()
    this.#size = 0
    for (const [url, group] of all.sort((a, b) => b[1].sum.requests - a[1].sum.requests)) {
      const kind = wasteKindOf(url, group)
      const size = kept.get(kind) ?? 0
      if (size >= this.#maxSize * (kind ? 0.1 : 0.4)) {
        url.groups.splice(url.groups.indexOf(group), 1)
        this.#onDrop(url, group)
        continue
      }
      kept.set(kind, size + sizeOf(url))
      this.#size += sizeOf(url)
    }
    for (const [host, urls] of this.#urls) {
      for (const [key, { groups }] of urls) if (groups.length === 0) urls.delete(key)
      if (urls.size === 0) this.#urls.delete(host)
    }
  }
}

const PLAIN_PATH = /^\/[^?#;]{0,500}$/

const plainUrl = (path: string) => ({ key: path, path, query: undefined, isFeed: false })

function maskedUrl(target: string): Pick<FetchedUrl, 'path' | 'query'> & { key: string; isFeed: boolean } {
  const path = withoutSession(bounded(pathOf(target)))
  const written = queryOf(target)
  if (written === undefined) return plainUrl(path)
  // Only the values of its query tell some feeds from their pages.
  const [query, isFeed] = [maskedQuery(bounded(written)), fileTypeOf('/', bounded(written)) === 'feed']
  return { key: `${path}?${query} ${isFeed}`, path, query, isFeed }
}

const sizeOf = ({ path, query = '' }: FetchedUrl): number => Math.ceil((path.length + query.length + 1) / 120)
