import { DAY } from '../../core/src/shared/index.ts'
import { connect } from './database/connect.ts'
import type { Database } from './database/database.ts'
import { nameOfPlace } from './database/place.ts'
import type { Batch } from './writing/batch.ts'
import { Dictionary, saltOf } from './writing/dictionary.ts'
import { prune, prunedBefore } from './writing/prune.ts'
import { settleDay, unsettledDays } from './writing/spreads.ts'
import { startOf } from './writing/sums.ts'
import { type Written, writeBatch } from './writing/write-batch.ts'

export interface OpenOptions {
  creates?: boolean | undefined
  /** `tidy` then deletes what is older than this. */
  keepMs?: number | undefined
  /** How many characters of stored texts to keep in memory, so that they need not be stored again. */
  maxRemembered?: number | undefined
}

/** An open history. */
export class History {
  readonly name: string
  readonly database: Database
  readonly dictionary: Dictionary
  readonly #keepMs: number | undefined

  static async open(place: string, { creates = false, keepMs, maxRemembered }: OpenOptions = {}): Promise<History> {
    const database = await connect(place, creates)
    const dictionary = new Dictionary(await database.read(saltOf), maxRemembered)
    return new History(nameOfPlace(place), database, dictionary, keepMs)
  }

  private constructor(name: string, database: Database, dictionary: Dictionary, keepMs: number | undefined) {
    this.name = name
    this.database = database
    this.dictionary = dictionary
    this.#keepMs = keepMs
  }

  /** All or nothing. */
  async write(batch: Batch): Promise<Written> {
    const written = await this.database.write((db) => writeBatch(db, batch))
    written.remember()
    return written
  }

  /** The work that no write should wait for. A writer calls it at its end, or once an hour. */
  async tidy(): Promise<void> {
    const { database } = this
    const oldest = this.#keepMs === undefined ? 0 : startOf(DAY, Date.now() - this.#keepMs)
    if (oldest > (await database.read(prunedBefore))) await database.write((db) => prune(db, oldest))
    for (const day of await database.read(unsettledDays)) await database.write((db) => settleDay(db, day))
  }

  /** Returns how many requests it deleted. */
  async prune(before: number): Promise<number> {
    const deleted = await this.database.write((db) => prune(db, before))
    await this.database.compact()
    return deleted
  }

  close(): Promise<void> {
    return this.database.close()
  }
}

/** For a process that keeps running: opens the history when it is first needed, and tries again if that failed. */
export function historyOpener(place: string, options: OpenOptions): () => Promise<History> {
  let opening: Promise<History> | undefined
  return () => {
    opening ??= History.open(place, options).catch((error) => {
      opening = undefined
      throw error
    })
    return opening
  }
}

/** Opens a history for one piece of work. */
export async function withHistory<Result>(
  place: string,
  options: OpenOptions,
  work: (history: History) => Promise<Result>,
): Promise<Result> {
  const history = await History.open(place, options)
  try {
    return await work(history)
  } finally {
    await history.close()
  }
}
