import { HOUR } from '../../../core/src/shared/index.ts'
import type { Transaction } from '../database/database.ts'
import { remakeSums, startOf } from './sums.ts'

/** Each table of texts, with the rows that name its ids. */
const USED_BY = {
  hosts: 'SELECT host_id FROM botvouch_sums EXCEPT SELECT host_id FROM botvouch_spans',
  senders: 'SELECT sender_id FROM botvouch_sums',
  urls: 'SELECT url_id FROM botvouch_requests',
  agents: 'SELECT agent_id FROM botvouch_requests',
  proofs: 'SELECT proof_id FROM botvouch_requests',
}

export const prunedBefore = async (db: Transaction): Promise<number> =>
  (await db.rows<[number]>('SELECT pruned_before FROM botvouch_schema'))[0]?.[0] as number

/** Deletes all that is older, and returns how many requests that was. */
export async function prune(db: Transaction, before: number): Promise<number> {
  // A date in the future empties the history, but must not keep new requests out.
  const keptOutBefore = Math.max(await prunedBefore(db), Math.min(before, Date.now()))
  const [[deleted] = [0]] = await db.rows<[number]>(
    `SELECT coalesce(sum(requests), 0) FROM botvouch_requests WHERE time < ${before}`,
  )
  for (const sql of [
    `UPDATE botvouch_schema SET pruned_before = ${keptOutBefore}, prunes = prunes + 1, writes = writes + 1`,
    `DELETE FROM botvouch_requests WHERE time < ${before}`,
    `DELETE FROM botvouch_sums WHERE start < ${before}`,
    `DELETE FROM botvouch_spreads WHERE day < ${before}`,
    `DELETE FROM botvouch_spans WHERE last_time < ${before}`,
    `UPDATE botvouch_spans SET first_time = ${before} WHERE first_time < ${before}`,
    // Checkpoints would pile up, since each is for a file that rotation deletes some day.
    "DELETE FROM botvouch_notes WHERE name LIKE 'file %'",
  ])
    await db.run(sql)
  await remakeSums(db, [startOf(HOUR, before)])
  for (const [table, used] of deleted > 0 ? Object.entries(USED_BY) : [])
    await db.run(`DELETE FROM botvouch_${table} WHERE id IN (SELECT id FROM botvouch_${table} EXCEPT ${used})`)
  return deleted
}
