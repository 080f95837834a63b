import { MAX_PAUSE, RecordedTime } from '../../../analysis/src/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'

export type SpanRow = [hostId: number, sees: number, from: number, to: number]

export const SPAN_COLUMNS = 'host_id, sees, first_time, last_time'

/** Joins the spans with the stored ones that they touch. */
export async function storeSpans(db: Transaction, spans: SpanRow[]): Promise<void> {
  if (spans.length === 0) return
  const first = spans.reduce((time, [, , from]) => Math.min(time, from), Infinity)
  const last = spans.reduce((time, [, , , to]) => Math.max(time, to), 0)
  const touched = await db.rows<SpanRow>(
    `DELETE FROM botvouch_spans WHERE ${isAmong('host_id', new Set(spans.map(([hostId]) => hostId)))}
    AND last_time >= ${first - MAX_PAUSE} AND first_time <= ${last + MAX_PAUSE} RETURNING ${SPAN_COLUMNS}`,
  )
  const joined = new RecordedTime()
  for (const [hostId, sees, from, to] of [...touched, ...spans]) joined.add(String(hostId), sees, from, to)
  await db.insert(
    'botvouch_spans',
    joined.spans().map(({ host, sees, from, to }) => [Number(host), sees, from, to]),
  )
}
