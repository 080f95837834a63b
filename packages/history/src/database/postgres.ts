import type { PoolClient } from 'pg'
import { MINUTE, SECOND } from '../../../core/src/shared/index.ts'
import { type Cell, type Database, LOCK_WAIT_MS, PAGE_ROWS, type Transaction, type Work } from './database.ts'

const ROWS_PER_INSERT = 1000
const CONNECT_TIMEOUT_MS = 10 * SECOND
const QUERY_TIMEOUT_MS = 10 * MINUTE
/** The ids of bigint, smallint, integer, double precision and numeric. */
const NUMBER_TYPES = [20, 21, 23, 701, 1700]
/** Any fixed number. Writers take turns, so that they cannot deadlock, and their sums are exact. */
const WRITERS_LOCK = 0x626f7476

// Nothing outlasts a transaction, so a pooler such as PgBouncer may give each one another session.
const BEGIN_READ = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL jit = off; SET LOCAL work_mem = '64MB'; SET LOCAL cursor_tuple_fraction = 1`
/** A writer that hangs loses its turn. */
const BEGIN_WRITE = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off; SET LOCAL lock_timeout = ${LOCK_WAIT_MS};
  SET LOCAL idle_in_transaction_session_timeout = ${LOCK_WAIT_MS}; SELECT pg_advisory_xact_lock(${WRITERS_LOCK})`

/** `fail` throws an error that names the history. */
export async function openPostgres(url: string, fail: (error: unknown) => never): Promise<Database> {
  const { default: pg } = await import('pg').catch((cause) => {
    throw new Error('PostgreSQL needs the package pg. Run "npm install pg"', { cause })
  })
  const pool = new pg.Pool({
    connectionString: url,
    types: { getTypeParser: (type: number) => (NUMBER_TYPES.includes(type) ? Number : String) } as never,
    max: 2,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  })
  // A lost connection also fails the query that uses it, if any does.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))

  async function transact<Result>(begin: string, work: Work<Result>): Promise<Result> {
    const client = await pool.connect().catch(fail)
    const transaction = transactionOn(client, fail)
    try {
      await transaction.run(begin)
      const result = await work(transaction)
      await transaction.run('COMMIT')
      client.release()
      return result
    } catch (error) {
      // Closing the connection rolls back.
      client.release(true)
      throw error
    }
  }

  async function compact(): Promise<void> {
    const { rows } = await pool.query(
      `SELECT relname, pg_has_role(relowner, 'USAGE')::int AS is_owner FROM pg_class
      WHERE relname LIKE 'botvouch\\_%' AND relkind = 'r' AND pg_table_is_visible(oid)`,
    )
    // VACUUM skips another role's tables with no error.
    if (!rows.every((row) => row.is_owner))
      throw new Error('the old requests are deleted, but only the owner of the tables can give their space back')
    await pool.query(`VACUUM (FULL, ANALYZE) ${rows.map((row) => pg.escapeIdentifier(row.relname))}`)
  }

  return {
    read: (work) => transact(BEGIN_READ, work),
    write: (work) => transact(BEGIN_WRITE, work),
    compact: () => compact().catch(fail),
    close: () => pool.end(),
  }
}

function transactionOn(client: PoolClient, fail: (error: unknown) => never): Transaction {
  let cursors = 0
  function query<Row extends Cell[]>(sql: string, values: Cell[] = []) {
    let count = 0
    const text = values.length > 0 ? sql.replaceAll('?', () => `$${++count}`) : sql
    return client.query<Row>({ text, values, rowMode: 'array' }).catch(fail)
  }
  return {
    engine: 'postgres',
    rows: async <Row extends Cell[]>(sql: string, params?: Cell[]) => (await query<Row>(sql, params)).rows as Row[],
    async *pages<Row extends Cell[]>(sql: string) {
      const cursor = `page_${++cursors}`
      await query(`DECLARE ${cursor} NO SCROLL CURSOR FOR ${sql}`)
      for (let isFull = true; isFull; ) {
        const { rows } = await query<Row>(`FETCH ${PAGE_ROWS} FROM ${cursor}`)
        isFull = rows.length === PAGE_ROWS
        yield rows as Row[]
      }
      await query(`CLOSE ${cursor}`)
    },
    run: async (sql) => void (await query(sql)),
    async insert(table, rows, tail = '') {
      for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
        const params: string[] = []
        const inSql = (cell: Cell) => (typeof cell === 'string' ? params.push(cell) && '?' : (cell ?? 'NULL'))
        const values = rows.slice(at, at + ROWS_PER_INSERT).map((row) => `(${row.map(inSql)})`)
        await query(`INSERT INTO ${table} VALUES ${values} ${tail}`, params)
      }
    },
  }
}
