import { SeenLines } from '../../logs/src/index.ts'
import { count, plural } from '../../terminal/src/index.ts'

/** Beyond this, visitors' lines are no longer remembered. They only count toward `requests`. */
const MAX_VISITORS = 2_000_000

/** Finds the lines that an earlier file had too: in a copy, an overlapping export, or a rotated and a compressed file. */
export class Repeats {
  readonly #seen = new SeenLines()
  #visitors = 0
  #found = 0

  startFile(): void {
    this.#seen.startFile()
  }

  get comparesVisitors(): boolean {
    return this.#visitors <= MAX_VISITORS
  }

  /** Like the next two, it takes a line by its hash. */
  has(hash: number): boolean {
    const isRepeat = this.#seen.add(hash) < 0
    if (isRepeat) this.#found++
    return isRepeat
  }

  hasVisitor(hash: number): boolean {
    return this.#visitors++ < MAX_VISITORS && this.has(hash)
  }

  /** How many of these visitors' lines are repeats. */
  countAmong(hashes: number[]): number {
    let repeats = 0
    for (const hash of hashes) if (this.hasVisitor(hash)) repeats++
    return repeats
  }

  warnings(): string[] {
    if (this.#found === 0) return []
    const doubt = !this.comparesVisitors
      ? ` Visitors' requests after the first ${count(MAX_VISITORS)} were not compared, so the count of all requests may be too high.`
      : ''
    return [`${plural(this.#found, 'line')} stood in more than one file, and each was counted once.${doubt}`]
  }
}
