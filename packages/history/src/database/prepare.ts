import { randomBytes } from 'node:crypto'
import { type Database, NoHistoryError, type Transaction } from './database.ts'
import { schemaFor, VERSION } from './schema.ts'

// PostgreSQL's information_schema would hide the tables that the role may not read.
const TABLES_IN = {
  sqlite: "SELECT name FROM sqlite_master WHERE type = 'table'",
  postgres: `SELECT relname::text FROM pg_class
    WHERE relname IN ('botvouch', 'botvouch_schema') AND relkind = 'r' AND pg_table_is_visible(oid)`,
}

/** Checks that it is a history of this version. It migrates an older one, and with `creates` makes a missing one. */
export async function prepareSchema(database: Database, creates: boolean): Promise<void> {
  const found = await database.read(versionIn)
  if (found === VERSION) return
  if (found === undefined && !creates) throw new NoHistoryError('it is empty. "botvouch record access.log" fills it')
  await database.write(async (db) => {
    // Another process may have had its turn first.
    const version = await versionIn(db)
    if (version === VERSION) return
    for (const sql of schemaFor(db.engine)) await db.run(sql)
    await db.insert('botvouch_schema', [[VERSION, randomBytes(12).toString('hex'), 0, 0, 0]])
    if (version === 1) await (await import('./migrate-v1.ts')).migrateV1(db)
  })
}

async function versionIn(db: Transaction): Promise<number | undefined> {
  const tables = (await db.rows(TABLES_IN[db.engine])).flat()
  const table = ['botvouch_schema', 'botvouch'].find((name) => tables.includes(name))
  if (!table && tables.length > 0) throw new Error("it holds another program's tables. Give a new file")
  if (!table) return undefined
  const [[version] = []] = await db.rows<[number]>(`SELECT max(version) FROM ${table}`)
  if (version === (table === 'botvouch' ? 1 : VERSION)) return version
  throw new Error(`its schema has version ${version}, but this botvouch knows only ${VERSION}. Update botvouch`)
}
