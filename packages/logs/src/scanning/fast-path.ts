import { LRUCache } from 'lru-cache'
import { createUnescaper, type Unescaper } from '../escapes.ts'
import { type TimeZone, UTC } from '../time-zone.ts'
import type { LineShape } from './line-shape.ts'
import { ScannedLine } from './scanned-line.ts'
import { type Skimmed, Skimmer, type SkimOptions } from './skimmer.ts'

export interface FastPathOptions extends SkimOptions {
  encoding?: string | undefined
  zone?: TimeZone | undefined
}

/** Each holds a few megabytes of caches. */
const SHAPES_REMEMBERED = 4

/** Reads lines from their bytes, by a shape. One serves all the logs of a run, so that they share its caches. */
export class FastPath {
  readonly #options: FastPathOptions
  readonly #unescaper: Unescaper
  readonly #skimmers = new LRUCache<string, Skimmer>({ max: SHAPES_REMEMBERED })

  constructor(options: FastPathOptions) {
    this.#options = options
    this.#unescaper = createUnescaper(options.encoding)
  }

  skim(block: Buffer, shape: LineShape): Skimmed {
    const key = JSON.stringify(shape)
    const skimmer =
      this.#skimmers.get(key) ??
      new Skimmer(new ScannedLine(shape, this.#unescaper, this.#options.zone ?? UTC), this.#options)
    this.#skimmers.set(key, skimmer)
    return skimmer.skim(block)
  }
}
