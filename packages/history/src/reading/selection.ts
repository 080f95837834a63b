import type { Scope, Status } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'
import { IS_CLAIM, KINDS } from '../database/schema.ts'
import type { Dictionary } from '../writing/dictionary.ts'

/** Which requests a query is about. */
export interface Selection {
  db: Transaction
  /** By the id of their sender. */
  crawlers: Map<number, Claim>
  /** Both ends belong to the period. */
  since: number
  until: number
  /** A condition on the columns that requests and sums have in common. */
  where: string
}

export const VERDICT_OF_KIND: Record<number, Status> = {
  [KINDS.verified]: 'verified',
  [KINDS.unverifiable]: 'unverifiable',
  [KINDS.spoofed]: 'spoofed',
}

/** A period may have no start or no end. */
const asStored = (time: number): number => Math.round(Math.min(Math.max(time, 0), 2 ** 48))

/** `ids` are those of the only crawlers to count. */
export async function select(
  db: Transaction,
  dictionary: Dictionary,
  { since, until, host }: Scope,
  ids?: Set<string>,
): Promise<Selection> {
  const crawlers = await crawlersIn(db)
  const chosen = [...crawlers].filter(([, { id }]) => ids?.has(id)).map(([senderId]) => senderId)
  const conditions = [
    host === undefined ? 'TRUE' : `host_id = ${dictionary.host(host).id}`,
    ...(ids ? [`(NOT ${IS_CLAIM} OR ${isAmong('sender_id', chosen)})`] : []),
  ]
  return { db, crawlers, since: asStored(since), until: asStored(until), where: conditions.join(' AND ') }
}

export const narrowed = (selection: Selection, condition: string): Selection => ({
  ...selection,
  where: `${selection.where} AND ${condition}`,
})

/** The requests that count, as SQL to stand after FROM. */
export const requestsOf = ({ since, until, where }: Selection): string =>
  `botvouch_requests WHERE time >= ${since} AND time <= ${until} AND is_covered = 0 AND ${where}`

async function crawlersIn(db: Transaction): Promise<Map<number, Claim>> {
  const rows = await db.rows<[number, string, string, string, Claim['category'], Claim['purpose'], string]>(
    'SELECT id, crawler, name, operator, category, purpose, robots_tokens FROM botvouch_senders WHERE crawler IS NOT NULL',
  )
  return new Map(
    rows.map(([senderId, id, name, operator, category, purpose, tokens]) => [
      senderId,
      { id, name, operator, category, purpose, robotsTokens: tokens ? tokens.split('\n') : [] },
    ]),
  )
}

/** The times of the history's first and last record. */
export async function reachOf(db: Transaction): Promise<{ first: number; last: number } | undefined> {
  const [[first, last] = []] = await db.rows<[number | null, number]>(
    'SELECT min(first_time), max(last_time) FROM botvouch_spans',
  )
  return typeof first === 'number' ? { first, last: last as number } : undefined
}

/** The number of writes grows whenever the history changes, so it tells a reader when to read again. */
export const writesSoFar = async (db: Transaction): Promise<number> =>
  (await db.rows<[number]>('SELECT writes FROM botvouch_schema'))[0]?.[0] as number
