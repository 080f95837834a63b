import type { LoggedRequest } from '../entry.ts'
import { withoutPlatformQuery, withQuery } from '../request.ts'
import type { Texts } from './text-list.ts'
import { END, NO_NUMBER, ROW_LENGTH, SKIMMED_BEFORE, START } from './wasm/protocol.ts'
import * as SLOT from './wasm/slots.ts'

/** The lines that skimming leaves, as wasm/rows.ts writes them. */
export interface PackedLines {
  rows: Float64Array<ArrayBuffer>
  texts: Texts
}

/** Goes through the rows. */
export class LineCursor {
  readonly #rows: Float64Array
  readonly #texts: Texts
  #row = -ROW_LENGTH

  constructor({ rows, texts }: PackedLines) {
    this.#rows = rows
    this.#texts = texts
  }

  /** Returns whether there is another. */
  next(): boolean {
    this.#row += ROW_LENGTH
    return this.#row < this.#rows.length
  }

  /** So many lines lie between the last row and this one. */
  get skimmedBefore(): number {
    return this.#integer(SKIMMED_BEFORE)
  }

  get start(): number {
    return this.#integer(START)
  }

  get end(): number {
    return this.#integer(END)
  }

  /** There is none for lines that are left to the parsers. */
  get userAgent(): string | undefined {
    return this.#text(SLOT.userAgent)
  }

  request(): LoggedRequest {
    return {
      peer: this.#text(SLOT.ip),
      forwardedFor: this.#text(SLOT.forwardedFor),
      time: this.#number(SLOT.time),
      method: this.#text(SLOT.method),
      target: withoutPlatformQuery(withQuery(this.#text(SLOT.path), this.#text(SLOT.query))),
      status: this.#number(SLOT.status),
      bytes: this.#number(SLOT.bytes),
      host: this.#text(SLOT.host),
      scheme: this.#text(SLOT.scheme),
      referrer: this.#text(SLOT.referrer),
      durationMs: this.#number(SLOT.durationMs),
    }
  }

  #integer(column: number): number {
    return (this.#rows[this.#row + column] as number) | 0
  }

  #text(column: number): string | undefined {
    return this.#texts[this.#integer(column)]
  }

  #number(column: number): number | undefined {
    const value = this.#rows[this.#row + column] as number
    return value === NO_NUMBER ? undefined : value
  }
}
