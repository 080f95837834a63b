import type { LogEntry, LoggedRequest } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { withoutPlatformQuery, withQuery } from '../request.ts'
import type { Texts } from './text-list.ts'
import {
  BY_VISITOR,
  END,
  HASH,
  MAX_ROWS,
  NO_NUMBER,
  ROW_BYTES,
  ROW_LENGTH,
  SKIMMED_BEFORE,
  START,
  YES,
} from './wasm/protocol.ts'
import * as SLOT from './wasm/slots.ts'

export const MAX_ROWS_BYTES: number = MAX_ROWS * ROW_BYTES

/** The lines that skimming leaves, as wasm/rows.ts writes them. */
export interface PackedLines {
  rows: Buffer
  texts: Texts
}

/** Goes through the rows. It is itself the entry of each, so that none has to be made. */
export class LineCursor implements LogEntry {
  readonly format: LogFormat
  readonly isRead = true
  /** There is none for lines that are left to the parsers. */
  userAgent: string | undefined
  isVisitor = false
  readonly #rows: Float64Array
  readonly #texts: Texts
  #row = -ROW_LENGTH

  constructor({ rows, texts }: PackedLines, format: LogFormat) {
    this.format = format
    this.#rows = new Float64Array(rows.buffer, rows.byteOffset, rows.length / Float64Array.BYTES_PER_ELEMENT)
    this.#texts = texts
  }

  /** Returns whether there is another. */
  next(): boolean {
    this.#row += ROW_LENGTH
    if (this.#row >= this.#rows.length) return false
    this.userAgent = this.#text(SLOT.userAgent)
    this.isVisitor = this.#integer(BY_VISITOR) === YES
    return true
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

  get hash(): number | undefined {
    return this.#number(HASH)
  }

  request(): LoggedRequest {
    const path = this.#text(SLOT.path)
    const query = this.#text(SLOT.query)
    return {
      peer: this.#text(SLOT.ip),
      forwardedFor: this.#text(SLOT.forwardedFor),
      time: this.#number(SLOT.time),
      method: this.#text(SLOT.method),
      target: query === undefined ? path : withoutPlatformQuery(withQuery(path, query)),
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
