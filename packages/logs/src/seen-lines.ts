const FIRST_SLOTS = 1 << 12
const MAX_LOAD = 0.75

/** A hash of 53 bits, never 0. The history stores it, so it must never change. */
export function hashOf(text: string): number {
  let [low, high] = [0x2545f491 ^ text.length, 0x6b43a9b5]
  for (let at = 0; at < text.length; at += 2) {
    const pair = text.charCodeAt(at) | (at + 1 < text.length ? text.charCodeAt(at + 1) << 16 : 0)
    low = Math.imul(low ^ pair, 0x9e3779b1)
    low = (low << 15) | (low >>> 17)
    high = Math.imul(high ^ pair, 0x85ebca77)
    high = ((high << 13) | (high >>> 19)) + low
  }
  return (scrambled(high) >>> 11) * 2 ** 32 + (scrambled(low ^ high) >>> 0) || 1
}

function scrambled(bits: number): number {
  const mixed = Math.imul(bits ^ (bits >>> 16), 0x7feb352d)
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b)
  return again ^ (again >>> 16)
}

/**
 * Tells which lines an earlier file had. Equal lines within one file each count, so a line counts as
 * often as the file that has it most often. A Map would take four times the memory, and holds 16 million at most.
 */
export class SeenLines {
  #hashes = new Float64Array(FIRST_SLOTS)
  /** For each hash: how often it has counted, the last file that had it, and how often that file has had it. */
  #counts = new Uint32Array(FIRST_SLOTS * 3)
  #size = 0
  #file = 0

  startFile(): void {
    this.#file++
  }

  /** Notes a line. Returns how many equal lines of this file came before it, or -1 if it is a repeat of an earlier file's. */
  add(hash: number): number {
    if (this.#size >= this.#hashes.length * MAX_LOAD) this.#grow()
    const slot = this.#slotOf(hash)
    if (this.#hashes[slot] === 0) this.#size++
    this.#hashes[slot] = hash
    const [counts, at] = [this.#counts, slot * 3]
    const before = counts[at + 1] === this.#file ? (counts[at + 2] as number) : 0
    counts[at + 1] = this.#file
    counts[at + 2] = before + 1
    if (before < (counts[at] as number)) return -1
    counts[at] = before + 1
    return before
  }

  #slotOf(hash: number): number {
    const hashes = this.#hashes
    const mask = hashes.length - 1
    let slot = (hash >>> 0) & mask
    while (hashes[slot] !== 0 && hashes[slot] !== hash) slot = (slot + 1) & mask
    return slot
  }

  #grow(): void {
    const [hashes, counts] = [this.#hashes, this.#counts]
    this.#hashes = new Float64Array(hashes.length * 2)
    this.#counts = new Uint32Array(counts.length * 2)
    hashes.forEach((hash, old) => {
      if (hash === 0) return
      const slot = this.#slotOf(hash)
      this.#hashes[slot] = hash
      for (let part = 0; part < 3; part++) this.#counts[slot * 3 + part] = counts[old * 3 + part] as number
    })
  }
}
