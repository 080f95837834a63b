import { isAmong, type Transaction } from '../database/database.ts'
import { KINDS } from '../database/schema.ts'
import type { Batch } from './batch.ts'
import { coverVisits } from './covered-visits.ts'
import { type Entry, storeEntries } from './dictionary.ts'
import { merge } from './merge.ts'
import { cellsOf, ROW_COLUMNS, type Row } from './row.ts'
import { type SpanRow, storeSpans } from './spans.ts'
import { forgetSpreads } from './spreads.ts'
import { addToSums, remakeSums } from './sums.ts'

export interface Written {
  /** Claims that were new. */
  added: number
  /** Requests of any kind that were stored already. */
  known: number
  /** Call it once the transaction is committed, so that later batches need not store the same texts. */
  remember(): void
}

/** Writing a batch again changes nothing. */
export async function writeBatch(db: Transaction, batch: Batch): Promise<Written> {
  const [[prunedBefore, prunes] = [0, 0]] = await db.rows<[number, number]>(
    'UPDATE botvouch_schema SET writes = writes + 1 RETURNING pruned_before, prunes',
  )
  const incoming = batch.incoming.filter(({ row }) => row.time >= prunedBefore)
  const slots = await merge(db, incoming)
  const spans = batch.recorded.spans().filter(({ to }) => to >= prunedBefore)
  const hosts = spans.map(({ host }) => batch.dictionary.host(host))

  const unstored = new Set<Entry>()
  for (const entries of [hosts, ...slots.map((slot) => slot.entries)])
    for (const entry of entries) if (entry && entry.storedAt !== prunes) unstored.add(entry)
  await storeEntries(db, [...unstored])
  await storeSpans(
    db,
    spans.map(
      ({ sees, from, to }, at): SpanRow => [
        (hosts[at] as Entry).id,
        sees,
        Math.round(Math.max(from, prunedBefore)),
        Math.round(to),
      ],
    ),
  )

  const replaced = slots.flatMap(({ before }) => before ?? [])
  if (replaced.length > 0) await deleteRows(db, replaced)
  await db.insert(
    `botvouch_requests (${ROW_COLUMNS})`,
    slots.map(({ row }) => cellsOf(row)),
  )
  const times = slots.map(({ row }) => row.time)
  const staleHours = [...(await addToSums(db, slots)), ...(await coverVisits(db, times))]
  await remakeSums(db, staleHours)
  if (times.length > 0) await forgetSpreads(db, [...times, ...staleHours])

  const added = slots.filter(({ before }) => !before)
  return {
    added: added.filter(({ row }) => row.kind <= KINDS.spoofed).length,
    known: incoming.length - added.length,
    remember() {
      for (const entry of unstored) entry.storedAt = prunes
    },
  }
}

const deleteRows = (db: Transaction, rows: Row[]): Promise<void> =>
  db.run(`DELETE FROM botvouch_requests WHERE ${isAmong('time', new Set(rows.map(({ time }) => time)))}
    AND (time, line_id, host_id) IN (VALUES ${rows.map(({ time, lineId, hostId }) => `(${time},${lineId},${hostId})`)})`)
