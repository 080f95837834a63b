import { type ListSource, type Pool, RELAY_POOL } from '../../crawlers/index.ts'
import { type Caches, toPrefixSet, type Warn } from '../../shared/index.ts'
import type { ListCopy } from './copy.ts'
import { downloadList } from './download.ts'
import { type AddressList, type ListState, PublishedList, writtenList } from './list.ts'
import { checkSnapshot, copyIn, type RangeSnapshot } from './snapshot.ts'

export interface RangesOptions {
  /** Lists to start from, as `botvouch ranges` writes them. */
  snapshot?: RangeSnapshot | undefined
  /** `false` never downloads. */
  refresh?: boolean | undefined
  fetch?: typeof fetch | undefined
}

/** The `ranges` option, compiled. */
export interface ListSettings {
  /** The owner has not turned published lists off. */
  isOn: boolean
  sources: ListSource[]
  /** What the snapshot holds, by URL. */
  copies: Map<string, ListCopy | undefined>
  downloads: boolean
  fetch: typeof fetch | undefined
}

export function compileListSettings(option: RangesOptions | false | undefined, needed: ListSource[]): ListSettings {
  const { snapshot, refresh = true, fetch } = option === false ? ({ refresh: false } as RangesOptions) : (option ?? {})
  if (snapshot !== undefined) checkSnapshot(snapshot)
  const urls = new Set([...needed.map(({ url }) => url), RELAY_POOL.list as string])
  const copies = new Map([...urls].map((url) => [url, snapshot && copyIn(snapshot, url)]))
  return { isOn: option !== false, sources: needed, copies, downloads: refresh, fetch }
}

/** A verifier's lists: one for each URL, however many crawlers use it. */
export class ListCatalog {
  readonly #published = new Map<string, PublishedList>()
  readonly #settings: ListSettings
  readonly #caches: Caches
  readonly #warn: Warn

  constructor(settings: ListSettings, caches: Caches, warn: Warn) {
    this.#settings = settings
    this.#caches = caches
    this.#warn = warn
  }

  of({ list, service, prefixes }: Pool): AddressList[] {
    return [
      ...(prefixes ? [writtenList(toPrefixSet(prefixes))] : []),
      ...(list ? [this.#at({ url: list, service })] : []),
    ]
  }

  /** The published lists of every enabled operator, and of Google's relay. */
  all(): PublishedList[] {
    return [
      ...new Set([{ url: RELAY_POOL.list as string }, ...this.#settings.sources].map((source) => this.#at(source))),
    ]
  }

  loaded(): { url: string; fetchedAt: string; prefixes: number }[] {
    return this.all().flatMap(({ url, copy }) =>
      copy ? { url, fetchedAt: new Date(copy.fetchedAt).toISOString(), prefixes: copy.prefixes.texts.length } : [],
    )
  }

  #at(source: ListSource): PublishedList {
    const { url } = source
    const known = this.#published.get(url)
    if (known) return known
    const { isOn, copies, downloads, fetch } = this.#settings
    // Nothing tells whether two functions of the user's download the same.
    const state = this.#caches.part<ListState>(isOn && !fetch ? `list ${url}` : undefined, () => ({
      copy: undefined,
      failures: 0,
      wasUsed: false,
    }))
    const given = copies.get(url)
    if (given && given.fetchedAt > (state.copy?.fetchedAt ?? -Infinity)) state.copy = given
    const list = new PublishedList(url, state, downloads ? () => downloadList(source, fetch) : undefined, this.#warn)
    this.#published.set(url, list)
    return list
  }
}
