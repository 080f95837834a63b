const FILTER_BITS = 2 ** 27
const SEEDS = [0x811c9dc5, 0x9e3779b9, 0x85ebca6b]

/** Remembers any number of addresses in 16 MB. It never forgets one, but may claim one that it never saw. */
export class BloomFilter {
  readonly #bytes = new Uint8Array(FILTER_BITS / 8)

  add(text: string): void {
    for (const bit of bitsOf(text)) (this.#bytes[bit >>> 3] as number) |= 1 << (bit & 7)
  }

  mayHave(text: string): boolean {
    return bitsOf(text).every((bit) => (this.#bytes[bit >>> 3] as number) & (1 << (bit & 7)))
  }
}

/** FNV-1a, once for each seed. */
const bitsOf = (text: string): number[] =>
  SEEDS.map((seed) => {
    let hash = seed
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
    return ((hash ^ (hash >>> 15)) >>> 0) % FILTER_BITS
  })
