// The lines that skimming leaves, as numbers and a list of texts. Objects would take far longer to reach another thread.

import type { LoggedRequest } from '../entry.ts'

/** A row has these numbers. A text is its place in `texts`, and a missing number is NaN. */
const COLUMN = {
  skimmedBefore: 0,
  start: 1,
  end: 2,
  userAgent: 3,
  peer: 4,
  forwardedFor: 5,
  method: 6,
  target: 7,
  host: 8,
  scheme: 9,
  referrer: 10,
  time: 11,
  status: 12,
  bytes: 13,
  durationMs: 14,
}
const ROW_LENGTH = 15

export interface PackedLines {
  rows: Float64Array
  /** The first stands for no text. */
  texts: (string | undefined)[]
}

export class LinePacker {
  #rows = new Float64Array(1024 * ROW_LENGTH)
  #length = 0
  #places = new Map<string, number>()

  /** Lines that are left to the parsers. `skimmedBefore` lines lie between the last row and these. */
  addText(skimmedBefore: number, start: number, end: number): void {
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

  /** Adds what was read in the last row's line. */
  addRequest(userAgent: string, request: LoggedRequest): void {
    const rows = this.#rows
    const row = this.#length - ROW_LENGTH
    rows[row + COLUMN.userAgent] = this.#placeOf(userAgent)
    rows[row + COLUMN.peer] = this.#placeOf(request.peer)
    rows[row + COLUMN.forwardedFor] = this.#placeOf(request.forwardedFor)
    rows[row + COLUMN.method] = this.#placeOf(request.method)
    rows[row + COLUMN.target] = this.#placeOf(request.target)
    rows[row + COLUMN.host] = this.#placeOf(request.host)
    rows[row + COLUMN.scheme] = this.#placeOf(request.scheme)
    rows[row + COLUMN.referrer] = this.#placeOf(request.referrer)
    rows[row + COLUMN.time] = request.time ?? Number.NaN
    rows[row + COLUMN.status] = request.status ?? Number.NaN
    rows[row + COLUMN.bytes] = request.bytes ?? Number.NaN
    rows[row + COLUMN.durationMs] = request.durationMs ?? Number.NaN
  }

  /** It is empty again afterwards. */
  take(): PackedLines {
    const packed = { rows: this.#rows.slice(0, this.#length), texts: [undefined, ...this.#places.keys()] }
    this.#length = 0
    this.#places = new Map()
    return packed
  }

  #placeOf(text: string | undefined): number {
    if (text === undefined) return 0
    const known = this.#places.get(text)
    return known ?? this.#places.set(text, this.#places.size + 1).size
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
      target: this.#text(COLUMN.target),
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
