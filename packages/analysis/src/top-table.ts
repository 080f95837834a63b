/** Counts by key in bounded memory. When it is full, the less frequent half is forgotten. */
export class TopTable<Row extends { requests: number }> {
  /** Rows were forgotten, so counts may be too low. */
  wasCut = false
  readonly #maxRows: number
  #rows = new Map<string, Row>()

  constructor(maxRows: number) {
    this.#maxRows = maxRows
  }

  /** `create` makes the row, with no requests yet, for a key that is new. */
  count(key: string, create: (key: string) => Row, requests = 1): Row {
    let row = this.#rows.get(key)
    if (!row) {
      if (this.#rows.size >= this.#maxRows) this.#cut()
      row = create(key)
      this.#rows.set(key, row)
    }
    row.requests += requests
    return row
  }

  /** Most frequent first. Equals are in the order of their keys, so the order of the requests does not matter. */
  rows(): Row[] {
    return this.#ranked().map(([, row]) => row)
  }

  #ranked(): [string, Row][] {
    return [...this.#rows].sort(byRank)
  }

  #cut(): void {
    this.wasCut = true
    this.#rows = new Map(this.#ranked().slice(0, this.#maxRows / 2))
  }
}

export type Table<Row> = TopTable<Row & { requests: number }>

export const MAX_ROWS = 10_000

type Keyed = [key: string, row: { requests: number }]

const byRank = (a: Keyed, b: Keyed): number => b[1].requests - a[1].requests || (a[0] < b[0] ? -1 : 1)

/** Keeps the most requested of rows whose counts are final. So it is exact, however many rows it is given. */
export class Ranking<Row extends { requests: number }> {
  /** How many rows it was given. */
  count = 0
  readonly #maxRows: number
  readonly #kept: [string, Row][] = []
  #fewestRequests = 0

  constructor(maxRows: number) {
    this.#maxRows = maxRows
  }

  /** `create` gives the row, and the key that orders it among its equals. Most rows are too rare to be made. */
  add(requests: number, create: () => [key: string, row: Row]): void {
    this.count++
    if (requests >= this.#fewestRequests && this.#kept.push(create()) >= 2 * this.#maxRows) this.#cut()
  }

  /** The rows of several rankings in one order. */
  static rowsOf<Row extends { requests: number }>(...rankings: Ranking<Row>[]): Row[] {
    for (const ranking of rankings) ranking.#cut()
    return rankings
      .flatMap((ranking) => ranking.#kept)
      .sort(byRank)
      .map(([, row]) => row)
  }

  #cut(): void {
    this.#kept.sort(byRank).splice(this.#maxRows)
    this.#fewestRequests = this.#kept[this.#maxRows - 1]?.[1].requests ?? 0
  }
}
