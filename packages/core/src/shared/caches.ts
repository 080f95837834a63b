/**
 * What a verifier has learned and counted, apart from its settings. A verifier with new settings can take
 * them over, and so can another copy of this package in the same process.
 */
export class Caches {
  readonly #parts = new Map<string, unknown>()

  /** The part of this name, which is created on first use. With no name, it is shared with nobody. */
  part<Part>(name: string | undefined, create: () => Part): Part {
    if (name === undefined) return create()
    if (!this.#parts.has(name)) this.#parts.set(name, create())
    return this.#parts.get(name) as Part
  }
}
