/** Where, from a place on, a text next shows that its line must be parsed, or -1. */
export type Hint = (text: string, from: number) => number

/** Finds the hints in a text, from its start to its end. One search of the whole text is far cheaper than one for each line. */
export class HintSearch {
  readonly #text: string
  /** Each with where it next matches. */
  readonly #hints: { find: Hint; at: number }[]
  #nearest = -1

  constructor(hints: Hint[], text: string) {
    this.#text = text
    this.#hints = hints.map((find) => ({ find, at: -1 }))
  }

  /** The place of the first match from a place on, or else the text's length. */
  next(from: number): number {
    if (this.#nearest >= from) return this.#nearest
    const text = this.#text
    this.#nearest = text.length
    for (const hint of this.#hints) {
      if (hint.at < from) hint.at = hint.find(text, from)
      if (hint.at < 0) hint.at = text.length
      this.#nearest = Math.min(this.#nearest, hint.at)
    }
    return this.#nearest
  }
}
