import { getHeapStatistics } from 'node:v8'
import { count, size } from '../../terminal/src/index.ts'

const HEAP_BYTES = getHeapStatistics().heap_size_limit
/** The heap's limit includes up to this much that only new objects can use. */
const YOUNG_BYTES = Number.parseInt(process.versions.node, 10) > 22 ? 200e6 : 50e6
/** The rest of the heap is for reading the log. */
const MAX_BYTES = Math.max((HEAP_BYTES - YOUNG_BYTES - 50e6) * 0.7, HEAP_BYTES * 0.15)
const BYTES_PER_ROW = 200
const MAX_URLS = 5_000_000
const LARGE_TABLE_ROWS = 200_000

/** For tables that may forget no URL. It ends the run with a clear error before Node runs out of memory. */
export class HeapBudget {
  #bytes = 0
  #rows = 0

  get isLarge(): boolean {
    return this.#rows >= LARGE_TABLE_ROWS
  }

  /** `flag` is the one that asked for the table. */
  spendOn(key: string, flag: string): void {
    // V8 needs two bytes for every character of a text that has one beyond Latin-1.
    this.#bytes += BYTES_PER_ROW + key.length * (/[\u0100-\uffff]/.test(key) ? 2 : 1)
    const narrow = 'Narrow the run with --crawlers, --host or --since'
    if (++this.#rows > MAX_URLS) throw new Error(`${flag} holds ${count(MAX_URLS)} URLs at most. ${narrow}`)
    if (this.#bytes <= MAX_BYTES) return
    throw new Error(
      `${flag} needs over ${size(MAX_BYTES)} of memory. ${narrow}, or give Node more with NODE_OPTIONS=--max-old-space-size=MB`,
    )
  }
}
