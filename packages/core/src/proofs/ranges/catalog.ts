import type { ListSource, Pool } from '../../crawlers/index.ts'
import { toPrefixSet, type Warn } from '../../shared/index.ts'
import { downloadList } from './download.ts'
import { type AddressList, PublishedList, writtenList } from './list.ts'
import { checkSnapshot, copyIn, type RangeSnapshot } from './snapshot.ts'

export interface RangesOptions {
  /** Lists to start from, as `botvouch ranges` writes them. */
  snapshot?: RangeSnapshot | undefined
  /** `false` never downloads. */
  refresh?: boolean | undefined
  fetch?: typeof fetch | undefined
}

/** A verifier's lists: one for each URL, however many crawlers use it. */
export class ListCatalog {
  readonly published: Map<string, PublishedList> = new Map()
  /** The owner has not turned published lists off. */
  readonly isOn: boolean
  readonly #options: RangesOptions
  readonly #warn: Warn

  constructor(options: RangesOptions | false | undefined, warn: Warn) {
    this.#options = options === false ? { refresh: false } : { ...options }
    this.isOn = options !== false
    this.#warn = warn
    if (this.#options.snapshot !== undefined) checkSnapshot(this.#options.snapshot)
  }

  of({ list, service, prefixes }: Pool): AddressList[] {
    return [
      ...(prefixes ? [writtenList(toPrefixSet(prefixes))] : []),
      ...(list ? [this.published.get(list) ?? this.#add({ url: list, service })] : []),
    ]
  }

  loaded(): { url: string; fetchedAt: string; prefixes: number }[] {
    return [...this.published.values()].flatMap(({ url, copy }) =>
      copy ? { url, fetchedAt: new Date(copy.fetchedAt).toISOString(), prefixes: copy.prefixes.texts.length } : [],
    )
  }

  #add(source: ListSource): PublishedList {
    const { snapshot, refresh = true, fetch } = this.#options
    const download = refresh ? () => downloadList(source, fetch) : undefined
    const list = new PublishedList(source.url, snapshot && copyIn(snapshot, source.url), download, this.#warn)
    this.published.set(source.url, list)
    return list
  }
}
