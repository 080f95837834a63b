import { detached } from '../../files/src/index.ts'

/** For keys that are no slices of a log's text. A Map finds such a key by its address. */
export const asItIs = (key: string): string => key

/** Counts by key in bounded memory. When it is full, the less frequent half is forgotten. */
export class TopTable<Row extends { requests: number }> {
  /** Rows were forgotten, so counts may be too low. */
  wasCut = false
  readonly #maxRows: number
  readonly #ownKeyOf: (key: string) => string
  #rows = new Map<string, Row>()

  /** `ownKeyOf` gives a key that can be kept. */
  constructor(maxRows: number, ownKeyOf: (key: string) => string = detached) {
    this.#maxRows = maxRows
    this.#ownKeyOf = ownKeyOf
  }

  /** `create` makes the row, with no requests yet, for a key that is new. */
  count(key: string, create: (key: string) => Row, requests = 1): Row {
    let row = this.#rows.get(key)
    if (!row) {
      if (this.#rows.size >= this.#maxRows) this.#cut()
      const ownKey = this.#ownKeyOf(key)
      row = create(ownKey)
      this.#rows.set(ownKey, row)
    }
    row.requests += requests
    return row
  }

  /** Most frequent first. Equals are in the order of their keys, so the order of the requests does not matter. */
  rows(): Row[] {
    return this.#ranked().map(([, row]) => row)
  }

  #ranked(): [string, Row][] {
    return [...this.#rows].sort((a, b) => b[1].requests - a[1].requests || (a[0] < b[0] ? -1 : 1))
  }

  #cut(): void {
    this.wasCut = true
    this.#rows = new Map(this.#ranked().slice(0, this.#maxRows / 2))
  }
}

export type Table<Row> = TopTable<Row & { requests: number }>

export const MAX_ROWS = 10_000
