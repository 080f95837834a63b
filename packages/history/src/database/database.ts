export type Cell = number | string | null

/** SQL has `?` for each parameter. Only numbers stand in it directly, and every one fits a double. */
export interface Transaction {
  readonly engine: 'sqlite' | 'postgres'
  rows<Row extends Cell[]>(sql: string, params?: Cell[]): Promise<Row[]>
  /** For a result that may not fit in memory. */
  pages<Row extends Cell[]>(sql: string): AsyncIterable<Row[]>
  /** Returns how many rows changed. */
  run(sql: string, params?: Cell[]): Promise<number>
}

export type Work<Result> = (transaction: Transaction) => Promise<Result>

/** What the history needs of SQLite or PostgreSQL. */
export interface Database {
  /** The work sees the database as it was at one moment. */
  read<Result>(work: Work<Result>): Promise<Result>
  /** All or nothing, while no other writer has its turn. */
  write<Result>(work: Work<Result>): Promise<Result>
  /** Gives the space of deleted rows back to the disk. */
  compact(): Promise<void>
  close(): Promise<void>
}

/** How long a writer waits for another. */
export const LOCK_WAIT_MS = 30_000
export const PAGE_ROWS = 2000

/** A fault of the database, and not of a log or of our own work. */
export class DatabaseError extends Error {}

export class NoHistoryError extends DatabaseError {}

const ROWS_PER_INSERT = 1000

/** `tail` may say what happens on a conflict. */
export async function insert(db: Transaction, table: string, rows: Cell[][], tail = ''): Promise<void> {
  for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
    const params: string[] = []
    const inSql = (cell: Cell) => (typeof cell === 'string' ? params.push(cell) && '?' : (cell ?? 'NULL'))
    const values = rows.slice(at, at + ROWS_PER_INSERT).map((row) => `(${row.map(inSql)})`)
    await db.run(`INSERT INTO ${table} VALUES ${values} ${tail}`, params)
  }
}

/** PostgreSQL takes no empty list. */
export const isAmong = (column: string, numbers: Iterable<number>): string =>
  `${column} IN (${[...numbers].join() || 'NULL'})`
