// docs/history.md describes the tables. A change needs a new version, and a migration from each earlier one.
import { randomBytes } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { messageOf } from '../../../core/src/shared/index.ts'
import type { Database } from './database.ts'

const VERSION = 1

const TABLES_IN = {
  sqlite: 'SELECT name FROM sqlite_master',
  postgres: 'SELECT table_name::text FROM information_schema.tables WHERE table_schema = current_schema()',
}

function schemaFor(engine: Database['engine']): string[] {
  // SQLite then keeps the rows in the order of their key, with no second copy of it.
  const [compact, rowId] = engine === 'sqlite' ? [' WITHOUT ROWID', 'INTEGER'] : ['', 'BIGINT']
  return [
    'CREATE TABLE IF NOT EXISTS botvouch (version INTEGER PRIMARY KEY, salt TEXT NOT NULL)',
    `CREATE TABLE IF NOT EXISTS requests (
      time BIGINT NOT NULL, id BIGINT NOT NULL,
      url BIGINT NOT NULL, sender BIGINT NOT NULL, verdict BIGINT NOT NULL, bytes BIGINT NOT NULL,
      tenths INTEGER NOT NULL, status SMALLINT NOT NULL, is_open SMALLINT NOT NULL,
      PRIMARY KEY (time, id))${compact}`,
    'CREATE INDEX IF NOT EXISTS claims_by_url ON requests (url, time) WHERE verdict <> 0',
    `CREATE TABLE IF NOT EXISTS texts (id ${rowId} PRIMARY KEY, json TEXT NOT NULL)`,
    'CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, json TEXT NOT NULL)',
  ]
}

/** Checks that it is a history of this version, or makes an empty database one. Returns the salt of its ids. */
export async function prepareSchema(database: Database, creates: boolean): Promise<string> {
  const tables = (await database.rows({ sql: TABLES_IN[database.engine] })).flat()
  // An empty file is what a writer leaves that was killed at its start.
  if (tables.length === 0 && (creates || database.engine === 'sqlite')) await create(database)
  else if (tables.length === 0) throw new Error('it is empty. "botvouch record access.log" fills it')
  else if (!tables.includes('botvouch'))
    throw new Error("it holds another program's tables. Give a new file or an empty database")

  const [[version, salt] = []] = await database.rows({
    sql: 'SELECT version, salt FROM botvouch ORDER BY version DESC',
  })
  if (version !== VERSION)
    throw new Error(`its schema has version ${version}, but this botvouch knows only ${VERSION}. Update botvouch`)
  return salt as string
}

async function create(database: Database): Promise<void> {
  if (database.engine === 'sqlite') await letReadersRunBesideWriters(database)
  await database.write([
    ...schemaFor(database.engine).map((sql) => ({ sql })),
    {
      sql: `INSERT INTO botvouch VALUES (${VERSION}, ?) ON CONFLICT DO NOTHING`,
      params: [randomBytes(12).toString('hex')],
    },
  ])
}

const MAX_TRIES = 50

/** This one statement does not wait for another process that creates the same file. */
async function letReadersRunBesideWriters(database: Database): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await database.run('PRAGMA journal_mode = WAL')
    } catch (error) {
      if (tries === MAX_TRIES || !/locked/.test(messageOf(error))) throw error
      await setTimeout(tries * 10)
    }
  }
}
