import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { maskedQuery, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { detached } from '../../files/src/index.ts'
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
  readonly #groups = new Map<string, FetchGroup>()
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
    const path = target === undefined ? undefined : withoutSession(bounded(pathOf(target)))
    const written = target?.includes('?') ? queryOf(target) : undefined
    const query = written && maskedQuery(bounded(written))
    // Only the values tell some feeds from their pages.
    const type = written ? fileTypeOf(path ?? '', written) : undefined
    const key = `${crawler} ${status} ${Number(isIntended)}${Number(isForbidden)} ${host} ${path}${query === undefined ? '' : `?${query} ${type}`}`

    let group = this.#groups.get(key)
    if (!group) {
      if (this.#size >= this.#maxSize) this.#dropRare()
      this.#size += sizeOf(key)
      const [ownHost, ownPath, ownQuery] = [host, path, query].map((text) => text && detached(text))
      group = {
        crawler,
        host: ownHost,
        path: ownPath,
        query: ownQuery,
        type: type ?? (path === undefined ? 'other' : fileTypeOf(path, undefined)),
        status,
        isIntended,
        isForbidden,
        requests: 0,
        bytes: 0,
        timed: 0,
        totalTenths: 0,
        lastTime: time,
      }
      this.#groups.set(detached(key), group)
    }
    group.requests++
    group.bytes += request.bytes ?? 0
    if (time !== undefined && time > (group.lastTime ?? -Infinity)) group.lastTime = time
    if (durationMs === undefined) return
    group.timed++
    group.totalTenths += tenthsOf(durationMs)
  }

  values(): Iterable<FetchGroup> {
    return this.#groups.values()
  }

  /** Each kind of waste keeps a share of its own, so that endless pages or queries cannot crowd errors out. */
  #dropRare(): void {
    const kept = new Map<WasteKind | undefined, number>()
    for (const [key, group] of [...this.#groups].sort(([, a], [, b]) => b.requests - a.requests)) {
      const kind = wasteKindOf(group)
      const size = kept.get(kind) ?? 0
      kept.set(kind, size + sizeOf(key))
      if (size < this.#maxSize * (kind ? 0.1 : 0.4)) continue
      this.#size -= sizeOf(key)
      this.#groups.delete(key)
      this.#onDrop(group)
    }
  }
}

const sizeOf = (key: string): number => Math.ceil(key.length / 150)

/** Durations are added up as whole numbers, so that the order of the requests cannot change a sum. */
export const tenthsOf = (ms: number): number => Math.round(ms * 10)

export const averageMs = (totalTenths: number, timed: number): number | undefined =>
  timed > 0 ? Math.round(totalTenths / timed) / 10 : undefined
