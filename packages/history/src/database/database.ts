export interface Statement {
  /** With `?` for each parameter. */
  sql: string
  params?: string[]
}

/** What the history needs of SQLite or PostgreSQL. Every number in the schema fits a double. */
export interface Database {
  readonly engine: 'sqlite' | 'postgres'
  rows(statement: Statement): Promise<unknown[][]>
  /** The cells of many rows of numbers, row after row. None may be null. */
  numbers(columns: string[], from: string): Promise<Float64Array>
  /** One transaction, while no other writer has one. Returns how many rows each statement changed. */
  write(statements: Statement[]): Promise<number[]>
  /** For what cannot run in a transaction. */
  run(sql: string): Promise<void>
  close(): Promise<void>
}

/** How long a writer waits for another. */
export const LOCK_WAIT_MS = 30_000
