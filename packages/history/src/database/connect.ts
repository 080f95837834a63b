import { resolve } from 'node:path'
import { messageOf } from '../../../core/src/shared/index.ts'
import { type Database, DatabaseError, NoHistoryError } from './database.ts'
import { checkPlace, isPostgres, nameOfPlace } from './place.ts'
import { openPostgres } from './postgres.ts'
import { prepareSchema } from './prepare.ts'
import { openSqlite } from './sqlite.ts'

const HINTS: [RegExp, string][] = [
  [
    /permission denied/,
    'Grant this role SELECT, INSERT, UPDATE and DELETE on the botvouch_ tables. A new history also needs CREATE',
  ],
  [
    /self.signed|unable to verify/,
    "pg checks the server's certificate. Add sslrootcert=FILE to the URL, or sslmode=no-verify",
  ],
]

/** Each error of the database names the history. */
export async function connect(place: string, creates: boolean): Promise<Database> {
  checkPlace(place)
  function fail(error: unknown): never {
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code
    if (cause?.startsWith('cannot use the history')) throw error
    const hint = isPostgres(place) ? HINTS.find(([pattern]) => pattern.test(`${cause}`))?.[1] : undefined
    const message = `cannot use the history ${nameOfPlace(place)}: ${cause}${hint ? `. ${hint}` : ''}`
    throw error instanceof NoHistoryError ? new NoHistoryError(message) : new DatabaseError(message)
  }
  const opening = isPostgres(place) ? openPostgres(place, fail) : openSqlite(resolve(place), creates, fail)
  const database = await opening.catch(fail)
  await prepareSchema(database, creates || !isPostgres(place)).catch((error) =>
    database.close().then(() => fail(error)),
  )
  return database
}
