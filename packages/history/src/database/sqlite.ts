import { closeSync, openSync, statSync } from 'node:fs'
import { setImmediate, setTimeout } from 'node:timers/promises'
import pLimit from 'p-limit'
import { deadlineIn, timeLeft } from '../../../core/src/shared/index.ts'
import {
  type Cell,
  type Database,
  LOCK_WAIT_MS,
  NoHistoryError,
  PAGE_ROWS,
  type Transaction,
  type Work,
} from './database.ts'
import { type Connection, INSTALL_PEER, loadSqlite, type SqliteDriver } from './sqlite-driver.ts'

const OWNER_ONLY = 0o600
const SQLITE_BUSY = 5
/** SQLITE_IOERR and SQLITE_FULL. */
const DISK_FAULTS = [10, 13]
const RETRY_MS = 10

/** Each of its calls holds up the thread, so an app opens it in a worker. `fail` throws an error that names the history. */
export async function openSqlite(path: string, creates: boolean, fail: (error: unknown) => never): Promise<Database> {
  const driver = await loadSqlite()
  if (creates) createFile(path)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new NoHistoryError('there is none. "botvouch record access.log" creates it')
  if (!stats.isFile()) throw new Error('it is no file')

  const connection = await openAndSetUp(driver, path).catch((error) =>
    // On a full disk SQLite cannot make the file through which processes share a lock. Alone, it can still read.
    DISK_FAULTS.includes(error.errcode & 0xff) ? openAndSetUp(driver, path, 'EXCLUSIVE') : Promise.reject(error),
  )
  const attempt = <Result>(call: () => Result): Promise<Result> => whenUnlocked(call).catch(fail)
  const exec = (sql: string): Promise<void> => attempt(() => connection.exec(sql))
  const prepare = (sql: string) => {
    const statement = connection.prepare(sql)
    statement.setReturnArrays(true)
    return statement
  }
  // An iterator of @photostructure/sqlite crashes the process if its statement is collected.
  const iterated = new Set<unknown>()
  const transaction: Transaction = {
    engine: 'sqlite',
    rows: (sql, params = []) => attempt(() => prepare(sql).all(...params)),
    async *pages<Row extends Cell[]>(sql: string) {
      const statement = await attempt(() => prepare(sql))
      const rows = statement.iterate()
      iterated.add(statement)
      try {
        for (let isFull = true; isFull; await setImmediate()) {
          const page: Row[] = await attempt(() => nextPage(rows))
          isFull = page.length === PAGE_ROWS
          yield page
        }
      } finally {
        rows.return?.()
        iterated.delete(statement)
      }
    },
    run: exec,
    insert: (table, rows, tail = '') =>
      attempt(() => {
        const statement =
          rows[0] && connection.prepare(`INSERT INTO ${table} VALUES (${rows[0].map(() => '?')}) ${tail}`)
        for (const row of rows) statement?.run(...row)
      }),
  }
  const inTurn = pLimit(1)
  const transact = <Result>(begin: string, work: Work<Result>): Promise<Result> =>
    inTurn(async () => {
      await exec(begin)
      try {
        const result = await work(transaction)
        await exec('COMMIT')
        return result
      } finally {
        if (connection.isTransaction) connection.exec('ROLLBACK')
      }
    })
  return {
    read: (work) => transact('BEGIN', work),
    write: (work) => transact('BEGIN IMMEDIATE', work),
    compact: () => inTurn(() => exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')),
    close: () =>
      inTurn(() => {
        // A statement that was not yet collected keeps the file open, and its log would stay as large as it is.
        try {
          connection.exec('PRAGMA wal_checkpoint(TRUNCATE)')
        } catch {
          // On a full disk the log stays, and loses nothing.
        }
        connection.close()
      }),
  }
}

async function openAndSetUp({ open, hasWalBug }: SqliteDriver, path: string, locking = 'NORMAL'): Promise<Connection> {
  const connection = open(path)
  try {
    connection.exec(`PRAGMA locking_mode = ${locking}`)
    await setUp(connection, hasWalBug)
    return connection
  } catch (error) {
    connection.close()
    throw error
  }
}

/** In WAL mode, readers run beside a writer. A file that holds another program's tables keeps its own mode. */
async function setUp(connection: Connection, hasWalBug: boolean): Promise<void> {
  const ask = (sql: string): Promise<unknown> => whenUnlocked(() => Object.values(connection.prepare(sql).get())[0])
  const names = String((await ask('SELECT group_concat(name) FROM sqlite_master')) ?? '')
  const isWal = (await ask('PRAGMA journal_mode')) === 'wal'
  if (!hasWalBug && !isWal && names === '') await ask('PRAGMA journal_mode = WAL')
  if (hasWalBug && isWal && names.includes('botvouch')) leaveWalMode(connection)
  // Only in WAL mode does the quicker way to sync survive a power cut.
  const sync = (await ask('PRAGMA journal_mode')) === 'wal' ? 'NORMAL' : 'FULL'
  connection.exec(`PRAGMA synchronous = ${sync}; PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 16000000`)
  // Each batch changes pages all over the index of URLs, so a rarer checkpoint copies far fewer of them.
  connection.exec('PRAGMA wal_autocheckpoint = 30000')
  // With no statistics, SQLite would rather index a whole table for one query than use its key.
  connection.exec('PRAGMA automatic_index = OFF')
}

function leaveWalMode(connection: Connection): void {
  try {
    connection.exec('PRAGMA journal_mode = DELETE')
  } catch {
    throw new Error(`another process has it open, and this Node's SQLite could then damage it. ${INSTALL_PEER}`)
  }
}

/** SQLite's own wait for a lock could not be ended by a signal. */
async function whenUnlocked<Result>(call: () => Result): Promise<Result> {
  for (const deadline = deadlineIn(LOCK_WAIT_MS); ; await setTimeout(RETRY_MS)) {
    try {
      return call()
    } catch (error) {
      const { errcode = 0 } = error as { errcode?: number }
      if ((errcode & 0xff) !== SQLITE_BUSY || timeLeft(deadline) <= 0) throw error
    }
  }
}

function nextPage<Row>(rows: Iterator<Row>): Row[] {
  const page: Row[] = []
  while (page.length < PAGE_ROWS) {
    const { done, value } = rows.next()
    if (done) break
    page.push(value)
  }
  return page
}

/** An existing file is not opened here: closing it would release the locks that SQLite holds in this process. */
function createFile(path: string): void {
  try {
    closeSync(openSync(path, 'wx', OWNER_ONLY))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  }
}
