import type { Span } from '../../../analysis/src/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'
import { NO_HOST } from '../database/schema.ts'
import { SPAN_COLUMNS, type SpanRow } from '../writing/spans.ts'

/** The hosts that a verified crawler has asked for, by their ids. */
export async function ownHostsOf(db: Transaction): Promise<Map<number, string | undefined>> {
  const rows = await db.rows<[number, string | null]>('SELECT id, name FROM botvouch_hosts WHERE is_own = 1')
  return new Map(rows.map(([id, name]) => [id, name ?? undefined]))
}

/** The spans of some hosts in a period, with each host's nearest ones before and after it. With no hosts, those of all. */
export async function spansAround(
  db: Transaction,
  hosts: Map<number, string | undefined>,
  since: number,
  until: number,
): Promise<Span[]> {
  // An app that knows no host yet stores its spans under none.
  const ofHosts = (column: string): string => (hosts.size > 0 ? isAmong(column, [...hosts.keys(), NO_HOST]) : 'TRUE')
  const nearest = (
    condition: string,
    order: string,
  ): string => `SELECT ${SPAN_COLUMNS} FROM botvouch_hosts h CROSS JOIN botvouch_spans
    WHERE ${ofHosts('h.id')} AND host_id = h.id AND last_time = (
      SELECT last_time FROM botvouch_spans WHERE host_id = h.id AND ${condition} ORDER BY last_time ${order} LIMIT 1)`
  const rows = await db.rows<SpanRow>(`SELECT ${SPAN_COLUMNS} FROM botvouch_spans
    WHERE ${ofHosts('host_id')} AND last_time >= ${since} AND first_time <= ${until}
    UNION ALL ${nearest(`last_time < ${since}`, 'DESC')} UNION ALL ${nearest(`last_time > ${until} AND first_time > ${until}`, '')}`)
  return rows.map(([hostId, sees, from, to]) => ({ host: hosts.get(hostId), sees, from, to }))
}
