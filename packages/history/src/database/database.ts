export type Cell = number | string | null

/** SQL has `?` for each parameter. Only numbers stand in it directly, and every one fits a double. */
export interface Transaction {
  readonly engine: 'sqlite' | 'postgres'
  rows<Row extends Cell[]>(sql: string, params?: Cell[]): Promise<Row[]>
  /** For a result that may not fit in memory. */
  pages<Row extends Cell[]>(sql: string): AsyncIterable<Row[]>
  run(sql: string): Promise<void>
  /** `tail` may say what happens on a conflict. */
  insert(table: string, rows: Cell[][], tail?: string): Promise<void>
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

/** PostgreSQL takes no empty list. */
export const isAmong = (column: string, numbers: Iterable<number>): string =>
  `${column} IN (${[...numbers].join() || 'NULL'})`
