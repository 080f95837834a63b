import { Batch } from './batch.ts'
import { connect, nameOfPlace } from './database/connect.ts'
import type { Database, Statement } from './database/database.ts'
import { asStored, RowReader } from './row-reader.ts'

export interface Written {
  /** Claims that were new. */
  added: number
  /** Rows of any kind that were not. */
  conflicts: number
}

const OR_SETTLE = `ON CONFLICT (time, id) DO UPDATE
  SET url = excluded.url, sender = excluded.sender, verdict = excluded.verdict, status = excluded.status,
    tenths = excluded.tenths, is_open = excluded.is_open
  WHERE requests.is_open = 1 AND requests.verdict <> excluded.verdict`

/** An open history. */
export class History {
  readonly name: string
  readonly #database: Database
  readonly #salt: string

  static async open(place: string, { creates = false } = {}): Promise<History> {
    const { database, salt } = await connect(place, creates)
    return new History(nameOfPlace(place), database, salt)
  }

  private constructor(name: string, database: Database, salt: string) {
    this.name = name
    this.#database = database
    this.#salt = salt
  }

  newBatch(): Batch {
    return new Batch(this.#salt)
  }

  /** All or nothing. Writing a batch again changes nothing. */
  async write(batch: Batch): Promise<Written> {
    const { claims, others, size } = batch
    if (size === 0) return { added: 0, conflicts: 0 }
    const texts = batch.textStatements()
    const insert = (rows: string[], onConflict: string): Statement[] =>
      rows.length > 0 ? [{ sql: `INSERT INTO requests VALUES ${rows} ${onConflict}` }] : []
    const changes = await this.#database.write([
      ...[claims, others].flatMap((rows) => insert(rows, 'ON CONFLICT DO NOTHING')),
      ...texts,
    ])
    const [added = 0, addedOthers = 0] =
      claims.length > 0 ? [changes[0], others.length > 0 ? changes[1] : 0] : [0, changes[0]]
    if (added < claims.length) await this.#database.write([...insert(claims, OR_SETTLE), ...texts])
    return { added, conflicts: size - added - addedOthers }
  }

  reader(): RowReader {
    return new RowReader(this.#database)
  }

  /** The times of its first and its last request. */
  async span(): Promise<{ first: number; last: number } | undefined> {
    const [[first, last] = []] = await this.#database.rows({
      sql: 'SELECT (SELECT min(time) FROM requests), (SELECT max(time) FROM requests)',
    })
    return typeof first === 'number' ? { first, last: last as number } : undefined
  }

  /** Notes are what the commands remember between runs. */
  async note<Value>(name: string): Promise<Value | undefined> {
    const [[json] = []] = await this.#database.rows({ sql: 'SELECT json FROM notes WHERE name = ?', params: [name] })
    return json === undefined ? undefined : JSON.parse(json as string)
  }

  async setNote(name: string, value: unknown): Promise<void> {
    const sql = 'INSERT INTO notes VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET json = excluded.json'
    await this.#database.write([{ sql, params: [name, JSON.stringify(value)] }])
  }

  /** Returns how many requests it deleted. */
  async prune(before: number): Promise<number> {
    const used = ['url', 'sender', 'verdict']
      .map((column) => `SELECT DISTINCT ${column} FROM requests`)
      .join(' EXCEPT ')
    const [deleted = 0] = await this.#database.write([
      { sql: `DELETE FROM requests WHERE time < ${asStored(before)}` },
      { sql: `DELETE FROM texts WHERE id IN (SELECT id FROM texts EXCEPT ${used})` },
      // They would say that the deleted lines are known.
      { sql: "DELETE FROM notes WHERE name LIKE 'file %'" },
    ])
    await this.#database.run(this.#database.engine === 'sqlite' ? 'VACUUM' : 'VACUUM FULL requests, texts')
    return deleted
  }

  close(): Promise<void> {
    return this.#database.close()
  }
}

/** Opens a history for one piece of work. */
export async function withHistory<Result>(
  place: string,
  options: { creates?: boolean },
  work: (history: History) => Promise<Result>,
): Promise<Result> {
  const history = await History.open(place, options)
  try {
    return await work(history)
  } finally {
    await history.close()
  }
}
