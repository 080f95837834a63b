import { NO_TEXT } from './wasm/protocol.ts'

const MAX_TEXTS = 40_000
const MAX_LENGTH = 4e6

export type Texts = (string | undefined)[]

/**
 * The texts that rows name by their places. It lasts for many blocks, so a known text is neither decoded
 * nor sent to another thread again, and a Map finds it without hashing it again.
 */
export class TextList {
  /** It only grows, so the rows of earlier blocks stay right. */
  all: Texts = [undefined]
  #length = 0

  get isFull(): boolean {
    return this.all.length > MAX_TEXTS || this.#length > MAX_LENGTH
  }

  /** Returns its place. */
  add(text: string | undefined): number {
    if (text === undefined) return NO_TEXT
    this.#length += text.length
    return this.all.push(text) - 1
  }

  /** Returns the place of the first. The second has the next. */
  addPair(first: string, second: string): number {
    const place = this.add(first)
    this.add(second)
    return place
  }

  startAnew(): void {
    this.all = [undefined]
    this.#length = 0
  }
}
