import { SeenLines } from '../../logs/src/index.ts'
import { count, plural } from '../../terminal/src/index.ts'

/** Beyond this, visitors' lines are no longer remembered. They only count toward `requests`. */
const MAX_VISITORS = 2_000_000

/** Finds the lines that an earlier file had too: in a copy, an overlapping export, or a rotated and a compressed file. */
export class Repeats {
  found = 0
  /** Two sites' equal lines both count. */
  readonly #seenBySite = new Map<string | undefined, SeenLines>()
  #seen = new SeenLines()
  #visitors = 0

  startFile(site: string | undefined): void {
    this.#seen = this.#seenBySite.get(site) ?? new SeenLines()
    this.#seenBySite.set(site, this.#seen)
    this.#seen.startFile()
  }

  /** Takes a line by its hash. */
  has(hash: number): boolean {
    const isRepeat = this.#seen.add(hash) < 0
    if (isRepeat) this.found++
    return isRepeat
  }

  addVisitors(hashes: number[]): void {
    for (const hash of hashes) if (this.#visitors++ < MAX_VISITORS) this.has(hash)
  }

  warnings(): string[] {
    if (this.found === 0) return []
    const doubt =
      this.#visitors > MAX_VISITORS
        ? ` Visitors' requests after the first ${count(MAX_VISITORS)} were not compared, so the count of all requests may be too high.`
        : ''
    return [`${plural(this.found, 'line')} stood in more than one file, and each was counted once.${doubt}`]
  }
}
