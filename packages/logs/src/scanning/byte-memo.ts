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

  /** `maxSlots` is a power of two, up to 2 ** 16. Half of them are used. */
  constructor(maxSlots: number, compute: (text: string) => T) {
    this.#compute = compute
    this.#maxSlots = maxSlots
  }

  /** The bytes are UTF-8, and the view goes on for a word after them. */
  get(view: DataView, start: number, end: number): T {
    const hash = hashOfBytes(view, start, end)
    const slots = this.#slots
    const entries = this.#entries
    for (let probe = 0; probe < MAX_PROBES; probe++) {
      const entry = slots[(hash + probe) & (slots.length - 1)] as number
      if (entry === 0) break
      const isAlike =
        entries.getInt32(entry + HASH_AT, true) === hash && entries.getUint16(entry + LENGTH_AT, true) === end - start
      if (isAlike && areEqual(view, start, entries, entry + TEXT_AT, end - start))
        return this.#results[entries.getUint16(entry + RESULT_AT, true)] as T
    }
    return this.#add(hash, Buffer.from(view.buffer, view.byteOffset + start, end - start))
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

function areEqual(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  if (length < 4) return firstBytes(a, aStart, length) === firstBytes(b, bStart, length)
  if (length < 8)
    return (
      a.getInt32(aStart, true) === b.getInt32(bStart, true) &&
      a.getInt32(aStart + length - 4, true) === b.getInt32(bStart + length - 4, true)
    )
  // Eight bytes at a time, and the last eight overlap. As numbers they are equal only if the bytes are, since no text has a NUL.
  const last = length - 8
  for (let at = 0; at < last; at += 8)
    if (a.getFloat64(aStart + at, true) !== b.getFloat64(bStart + at, true)) return false
  return a.getFloat64(aStart + last, true) === b.getFloat64(bStart + last, true)
}

export const viewOf = <Memory extends ArrayBufferLike>({
  buffer,
  byteOffset,
  length,
}: Uint8Array<Memory>): DataView<Memory> => new DataView(buffer, byteOffset, length)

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

/** Up to three, as one number. */
const firstBytes = (view: DataView, at: number, count: number): number =>
  view.getInt32(at, true) & ((1 << (count * 8)) - 1)
