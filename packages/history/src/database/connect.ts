import { resolve } from 'node:path'
import { messageOf } from '../../../core/src/shared/index.ts'
import type { Database } from './database.ts'
import { openPostgres } from './postgres.ts'
import { prepareSchema } from './schema.ts'
import { openSqlite } from './sqlite.ts'

export const DEFAULT_HISTORY = 'botvouch.db'

const isPostgres = (place: string): boolean => /^postgres(?:ql)?:\/\//i.test(place)

/** No message shows the value, which may hold a password. */
export function checkPlace(place: unknown): asserts place is string {
  if (
    typeof place === 'string' &&
    place !== '' &&
    (isPostgres(place) ? URL.canParse(place.replace('@/', '@host/')) : !/:\/\/|password=/i.test(place))
  )
    return
  throw new TypeError(
    'botvouch: the history must be a file, or a URL such as postgres://user@host/database. Escape a / or # in its password.',
  )
}

/** What messages call it. */
export function nameOfPlace(place: string): string {
  if (!isPostgres(place)) return place
  const [, server] = /^\w+:\/\/(?:.*@)?([^?#]*)/s.exec(place) ?? []
  return `postgres://${server}`
}

/** Each error of it names the history. */
export async function connect(place: string, creates: boolean): Promise<{ database: Database; salt: string }> {
  checkPlace(place)
  const named = <Result>(work: Promise<Result>): Promise<Result> =>
    work.catch((error: NodeJS.ErrnoException) => {
      throw new Error(`cannot use the history ${nameOfPlace(place)}: ${messageOf(error) || error.code}`)
    })
  const open = async (): Promise<Database> =>
    isPostgres(place) ? openPostgres(place) : openSqlite(resolve(place), creates)
  const plain = await named(open())
  const salt = await named(prepareSchema(plain, creates)).catch(async (error) => {
    await plain.close()
    throw error
  })
  const database: Database = {
    ...plain,
    rows: (statement) => named(plain.rows(statement)),
    numbers: (columns, from) => named(plain.numbers(columns, from)),
    write: (statements) => named(plain.write(statements)),
    run: (sql) => named(plain.run(sql)),
  }
  return { database, salt }
}
