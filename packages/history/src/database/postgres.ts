import type { Pool, PoolClient } from 'pg'
import { MINUTE, SECOND } from '../../../core/src/shared/index.ts'
import { type Database, LOCK_WAIT_MS, type Statement } from './database.ts'

const CONNECT_TIMEOUT_MS = 10 * SECOND
const QUERY_TIMEOUT_MS = 10 * MINUTE
const BIGINT = 20
/** Any fixed number. Writers take turns, so that they cannot deadlock, and their counts are exact. */
const WRITERS_LOCK = 0x626f7476

export async function openPostgres(url: string): Promise<Database> {
  const { default: pg } = await import('pg').catch((cause) => {
    throw new Error('PostgreSQL needs the package pg. Run "npm install pg"', { cause })
  })
  const types = new pg.TypeOverrides()
  types.setTypeParser(BIGINT, Number)
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 2,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  })
  // A lost connection also fails the query that uses it, if any does.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))

  const rows = async (statement: Statement): Promise<unknown[][]> => (await query(pool, statement)).rows
  return {
    engine: 'postgres',
    rows,
    async numbers(columns, from) {
      const found = await rows({
        sql: `SELECT string_agg(concat_ws(',', ${columns}), ',') FROM (SELECT ${columns} FROM ${from}) AS page`,
      })
      return new Float64Array(JSON.parse(`[${found[0]?.[0] ?? ''}]`))
    },
    write: (statements) => write(pool, statements),
    run: async (sql) => void (await pool.query(sql)),
    close: () => pool.end(),
  }
}

function query(client: Pool | PoolClient, { sql, params }: Statement) {
  let count = 0
  return client.query({
    text: params ? sql.replaceAll('?', () => `$${++count}`) : sql,
    values: params,
    rowMode: 'array',
  })
}

async function write(pool: Pool, statements: Statement[]): Promise<number[]> {
  const client = await pool.connect()
  try {
    // A writer that hangs loses its turn.
    await client.query(
      `BEGIN; SET LOCAL lock_timeout = ${LOCK_WAIT_MS}; SET LOCAL idle_in_transaction_session_timeout = ${LOCK_WAIT_MS};
      SELECT pg_advisory_xact_lock(${WRITERS_LOCK})`,
    )
    const changes: number[] = []
    for (const statement of statements) changes.push((await query(client, statement)).rowCount ?? 0)
    await client.query('COMMIT')
    client.release()
    return changes
  } catch (error) {
    // Closing the connection rolls back.
    client.release(true)
    throw error
  }
}
