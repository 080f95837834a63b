import { areEqual, firstBytes, viewOf } from './bytes.ts'

const MAX_LENGTH = 1000
const FIRST_SLOTS = 256
const BYTES_PER_SLOT = 48
/** Then it gives up a slot, so that texts which were made to collide cost no more than new ones. */
const MAX_PROBES = 8
/** Before each text stand its hash, its length and the number of its result. */
const [HASH_AT, LENGTH_AT, RESULT_AT, TEXT_AT] = [0, 4, 6, 8]

/**
 * Caches a function of a text by the text's bytes, since a log repeats most of its values. A known one is not even
 * decoded. And it gives the very same string each time, which a Map then finds without hashing it again.
 *
 * It starts small and keeps an entry's parts together, because most of its time goes to missing the processor's cache.
 */
export class ByteMemo<T> {
  readonly #compute: (text: string) => T
  readonly #maxSlots: number
  /** Where each slot's entry begins in `#entries`, or 0. */
  #slots = new Int32Array(FIRST_SLOTS)
  #entries = new DataView(new ArrayBuffer(FIRST_SLOTS * BYTES_PER_SLOT))
  #entriesEnd = 1
  #results: T[] = []
  /** The entry that was found last, or 0. One visitor's requests come in a row. */
  #last = 0

  /** `maxSlots` is a power of two, up to 2 ** 16. Half of them are used. */
  constructor(maxSlots: number, compute: (text: string) => T) {
    this.#compute = compute
    this.#maxSlots = maxSlots
  }

  /** The bytes are UTF-8, and the view goes on for a word after them. */
  get(view: DataView, start: number, end: number): T {
    if (this.#last !== 0 && this.#holds(this.#last, view, start, end)) return this.#resultOf(this.#last)
    const hash = hashOfBytes(view, start, end)
    const slots = this.#slots
    for (let probe = 0; probe < MAX_PROBES; probe++) {
      const entry = slots[(hash + probe) & (slots.length - 1)] as number
      if (entry === 0) break
      if (this.#entries.getInt32(entry + HASH_AT, true) !== hash || !this.#holds(entry, view, start, end)) continue
      this.#last = entry
      return this.#resultOf(entry)
    }
    return this.#add(hash, Buffer.from(view.buffer, view.byteOffset + start, end - start))
  }

  #holds(entry: number, view: DataView, start: number, end: number): boolean {
    const length = this.#entries.getUint16(entry + LENGTH_AT, true)
    return length === end - start && areEqual(view, start, this.#entries, entry + TEXT_AT, length)
  }

  #resultOf(entry: number): T {
    return this.#results[this.#entries.getUint16(entry + RESULT_AT, true)] as T
  }

  #add(hash: number, text: Buffer): T {
    const result = this.#compute(text.toString())
    if (text.length > MAX_LENGTH) return result
    const isFull = this.#entriesEnd + TEXT_AT + text.length + 4 > this.#entries.byteLength
    if (isFull || this.#results.length * 2 >= this.#slots.length) this.#makeRoom()
    const entry = this.#entriesEnd
    this.#entries.setInt32(entry + HASH_AT, hash, true)
    this.#entries.setUint16(entry + LENGTH_AT, text.length, true)
    this.#entries.setUint16(entry + RESULT_AT, this.#results.push(result) - 1, true)
    new Uint8Array(this.#entries.buffer).set(text, entry + TEXT_AT)
    this.#entriesEnd += TEXT_AT + text.length
    this.#place(entry)
    this.#last = entry
    return result
  }

  #place(entry: number): void {
    const slots = this.#slots
    const hash = this.#entries.getInt32(entry + HASH_AT, true)
    let probe = 0
    while (probe < MAX_PROBES - 1 && slots[(hash + probe) & (slots.length - 1)] !== 0) probe++
    slots[(hash + probe) & (slots.length - 1)] = entry
  }

  /** It grows up to its limit, and there forgets all. */
  #makeRoom(): void {
    const known = this.#slots
    if (known.length >= this.#maxSlots) {
      known.fill(0)
      this.#entriesEnd = 1
      this.#results = []
      return
    }
    const entries = new Uint8Array(this.#entries.byteLength * 2)
    entries.set(new Uint8Array(this.#entries.buffer))
    this.#entries = viewOf(entries)
    this.#slots = new Int32Array(known.length * 2)
    for (const entry of known) if (entry !== 0) this.#place(entry)
  }
}

function hashOfBytes(view: DataView, start: number, end: number): number {
  let hash = end - start
  if (end - start < 4) hash += firstBytes(view, start, end - start) << 2
  else {
    for (let at = start, last = end - 4; at < last; at += 4) hash = (Math.imul(hash, 31) + view.getInt32(at, true)) | 0
    hash = (Math.imul(hash, 31) + view.getInt32(end - 4, true)) | 0
  }
  hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1)
  return hash ^ (hash >>> 15)
}
