// SQLite's calls block, and may wait long for a lock. So they run in a thread of their own.
import { parentPort, workerData } from 'node:worker_threads'
import { LOCK_WAIT_MS, type Statement } from './database.ts'

const { default: Sqlite } = await import('libsql').catch((cause) => {
  throw new Error('SQLite needs the package libsql. Run "npm install libsql", or give a postgres:// URL', { cause })
})

function open(path: string): InstanceType<typeof Sqlite> {
  try {
    const opened = new Sqlite(path)
    opened.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000`)
    return opened
  } catch (error) {
    // The driver's errors lose their message on the way to another thread.
    throw new Error((error as Error).message)
  }
}

const connection = open(workerData as string)

const rows = ({ sql, params = [] }: Statement): unknown[][] => connection.prepare(sql).raw().all(params) as unknown[][]

let hasWritten = false

const CALLS = {
  rows,

  /** As one text, since the driver takes a microsecond for each cell that it hands over. */
  numbers(columns: string[], from: string): Float64Array {
    const sql = `SELECT group_concat(${columns.join(" || ',' || ")}) FROM (SELECT ${columns} FROM ${from})`
    return new Float64Array(JSON.parse(`[${rows({ sql })[0]?.[0] ?? ''}]`))
  },

  write(statements: Statement[]): number[] {
    connection.exec('BEGIN IMMEDIATE')
    hasWritten = true
    try {
      const changes = statements.map(({ sql, params }) => {
        // A prepared statement holds its memory until the collector happens to run.
        if (params) return connection.prepare(sql).run(params).changes
        connection.exec(sql)
        return rows({ sql: 'SELECT changes()' })[0]?.[0] as number
      })
      connection.exec('COMMIT')
      return changes
    } finally {
      if (connection.inTransaction) connection.exec('ROLLBACK')
    }
  },

  run: (sql: string): void => void connection.exec(sql),

  close(): void {
    // The driver may keep the file open, and then its log would stay as large as it is.
    connection.exec('PRAGMA busy_timeout = 0')
    if (hasWritten) connection.exec('PRAGMA wal_checkpoint(TRUNCATE)')
    connection.close()
  },
}

parentPort?.on('message', ([name, ...args]: [keyof typeof CALLS, ...never[]]) => {
  try {
    parentPort?.postMessage({ result: (CALLS[name] as (...args: never[]) => unknown)(...args) })
  } catch (error) {
    parentPort?.postMessage({ failure: (error as Error).message })
  }
})
