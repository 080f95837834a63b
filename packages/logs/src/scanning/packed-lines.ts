// The lines that skimming leaves, as numbers and a list of texts. Objects would take far longer to reach another thread.

import type { LoggedRequest } from '../entry.ts'
import { withoutPlatformQuery, withQuery } from '../request.ts'

/** A row has these numbers. A text is its place in `texts`, and a missing number is NaN. */
export const COLUMN = {
  skimmedBefore: 0,
  start: 1,
  end: 2,
  userAgent: 3,
  peer: 4,
  forwardedFor: 5,
  method: 6,
  path: 7,
  query: 8,
  host: 9,
  scheme: 10,
  referrer: 11,
  time: 12,
  status: 13,
  bytes: 14,
  durationMs: 15,
}
const ROW_LENGTH = 16

export interface PackedLines {
  rows: Float64Array
  /** The first stands for no text. */
  texts: (string | undefined)[]
}

/** A text that knows its place in the block being packed, so that no Map is needed. */
export class PackedText {
  readonly value: string | undefined
  place = 0
  block = -1

  constructor(value: string | undefined) {
    this.value = value
  }
}

export class LinePacker {
  #rows = new Float64Array(1024 * ROW_LENGTH)
  #length = 0
  #blocks = 0
  #texts: PackedLines['texts'] = [undefined]

  /** Lines that are left to the parsers. They join those of the last row if they can, since a block may hold a million. */
  addUnread(skimmedBefore: number, start: number, end: number): void {
    const joins = skimmedBefore === 0 && this.#rows[this.#length - ROW_LENGTH + COLUMN.userAgent] === 0
    if (joins) this.setNumber(COLUMN.end, end)
    else this.addRow(skimmedBefore, start, end)
  }

  /** `skimmedBefore` lines lie between the last row and this one. */
  addRow(skimmedBefore: number, start: number, end: number): void {
    if (this.#length === this.#rows.length) {
      const rows = new Float64Array(this.#length * 2)
      rows.set(this.#rows)
      this.#rows = rows
    }
    this.#rows[this.#length + COLUMN.skimmedBefore] = skimmedBefore
    this.#rows[this.#length + COLUMN.start] = start
    this.#rows[this.#length + COLUMN.end] = end
    this.#rows[this.#length + COLUMN.userAgent] = 0
    this.#length += ROW_LENGTH
  }

  /** In the last row. Once it has a user agent, it must have every other value too. */
  setText(column: number, text: PackedText | undefined): void {
    if (text !== undefined && text.block !== this.#blocks) {
      text.block = this.#blocks
      text.place = this.#texts.push(text.value) - 1
    }
    this.setNumber(column, text === undefined ? 0 : text.place)
  }

  setNumber(column: number, value: number = Number.NaN): void {
    this.#rows[this.#length - ROW_LENGTH + column] = value
  }

  /** It is empty again afterwards. */
  take(): PackedLines {
    const packed = { rows: this.#rows.slice(0, this.#length), texts: this.#texts }
    this.#length = 0
    this.#texts = [undefined]
    this.#blocks++
    return packed
  }
}

/** Goes through the rows. */
export class LineCursor {
  readonly #rows: Float64Array
  readonly #texts: PackedLines['texts']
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

  get skimmedBefore(): number {
    return this.#integer(COLUMN.skimmedBefore)
  }

  get start(): number {
    return this.#integer(COLUMN.start)
  }

  get end(): number {
    return this.#integer(COLUMN.end)
  }

  /** There is none for lines that are left to the parsers. */
  get userAgent(): string | undefined {
    return this.#text(COLUMN.userAgent)
  }

  request(): LoggedRequest {
    return {
      peer: this.#text(COLUMN.peer),
      forwardedFor: this.#text(COLUMN.forwardedFor),
      time: this.#number(COLUMN.time),
      method: this.#text(COLUMN.method),
      target: withoutPlatformQuery(withQuery(this.#text(COLUMN.path), this.#text(COLUMN.query))),
      status: this.#number(COLUMN.status),
      bytes: this.#number(COLUMN.bytes),
      host: this.#text(COLUMN.host),
      scheme: this.#text(COLUMN.scheme),
      referrer: this.#text(COLUMN.referrer),
      durationMs: this.#number(COLUMN.durationMs),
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
    return Number.isNaN(value) ? undefined : value
  }
}
