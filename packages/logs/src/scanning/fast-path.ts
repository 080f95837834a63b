import { LRUCache } from 'lru-cache'
import { createUnescaper, type Unescaper } from '../escapes.ts'
import type { LineShape } from './line-shape.ts'
import { type Skimmed, Skimmer, type SkimOptions } from './skimmer.ts'

export interface FastPathOptions extends SkimOptions {
  encoding?: string | undefined
  /** It is called once, if WebAssembly cannot run: on an old processor, or under a limit on virtual memory. */
  onUnavailable(error: unknown): void
}

/** Each holds a few megabytes of caches. */
const SHAPES_REMEMBERED = 4

/** Reads lines from their bytes, by a shape. One serves all the logs of a run, so that they share its caches. */
export class FastPath {
  readonly #options: FastPathOptions
  readonly #unescaper: Unescaper
  readonly #skimmers = new LRUCache<string, Skimmer>({ max: SHAPES_REMEMBERED })
  #isAvailable = true

  constructor(options: FastPathOptions) {
    this.#options = options
    this.#unescaper = createUnescaper(options.encoding)
  }

  /** It gives nothing if the parsers must read the whole block. */
  skim(block: Buffer, shape: LineShape): Skimmed | undefined {
    return this.#isAvailable ? this.#skimmerFor(shape)?.skim(block) : undefined
  }

  #skimmerFor(shape: LineShape): Skimmer | undefined {
    const key = JSON.stringify(shape)
    try {
      if (!this.#skimmers.has(key)) this.#skimmers.set(key, new Skimmer(shape, this.#unescaper, this.#options))
    } catch (error) {
      this.#isAvailable = false
      this.#options.onUnavailable(error)
    }
    return this.#skimmers.get(key)
  }
}
