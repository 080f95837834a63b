import type { LogEntry, LoggedRequest } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { withoutPlatformQuery, withQuery } from '../request.ts'
import type { Texts } from './text-list.ts'
import { NO_NUMBER, YES } from './wasm/protocol.ts'
import * as ROW from './wasm/row-layout.ts'
import * as SLOT from './wasm/slots.ts'

export const MAX_ROWS_BYTES: number = ROW.MAX_ROWS * ROW.ROW_BYTES

/** The lines that skimming leaves, as wasm/rows.ts writes them. */
export interface PackedLines {
  rows: Buffer
  texts: Texts
}

const known = (value: number): number | undefined => (value === NO_NUMBER ? undefined : value)

/** Goes through the rows. It is itself the entry of each, so that none has to be made. */
export class LineCursor implements LogEntry {
  readonly format: LogFormat
  readonly isRead = true
  /** There is none for lines that are left to the parsers. */
  userAgent: string | undefined
  isVisitor = false
  readonly #rows: DataView
  readonly #length: number
  readonly #texts: Texts
  #row = -ROW.ROW_BYTES

  constructor({ rows, texts }: PackedLines, format: LogFormat) {
    this.format = format
    this.#rows = new DataView(rows.buffer, rows.byteOffset, rows.length)
    this.#length = rows.length
    this.#texts = texts
  }

  /** Returns whether there is another. */
  next(): boolean {
    this.#row += ROW.ROW_BYTES
    if (this.#row >= this.#length) return false
    this.userAgent = this.#text(SLOT.userAgent)
    this.isVisitor = this.#integer(ROW.BY_VISITOR) === YES
    return true
  }

  /** So many lines lie between the last row and this one. */
  get skimmedBefore(): number {
    return this.#integer(ROW.SKIMMED_BEFORE)
  }

  get start(): number {
    return this.#integer(ROW.START)
  }

  get end(): number {
    return this.#integer(ROW.END)
  }

  get hash(): number | undefined {
    return this.#number(ROW.HASH)
  }

  request(): LoggedRequest {
    const path = this.#text(SLOT.path)
    const query = this.#text(SLOT.query)
    return {
      peer: this.#text(SLOT.ip),
      forwardedFor: this.#text(SLOT.forwardedFor),
      time: this.#number(ROW.TIME),
      method: this.#text(SLOT.method),
      target: query === undefined ? path : withoutPlatformQuery(withQuery(path, query)),
      status: known(this.#integer(ROW.STATUS)),
      bytes: this.#number(ROW.BYTES),
      host: this.#text(SLOT.host),
      scheme: this.#text(SLOT.scheme),
      referrer: this.#text(SLOT.referrer),
      durationMs: this.#number(ROW.DURATION_MS),
    }
  }

  #integer(column: number): number {
    return this.#rows.getInt32(this.#row + column * 4, true)
  }

  #text(slot: number): string | undefined {
    return this.#texts[this.#integer(slot)]
  }

  #number(column: number): number | undefined {
    return known(this.#rows.getFloat64(this.#row + column * 8, true))
  }
}
