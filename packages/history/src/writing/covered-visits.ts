// One request may come twice: as a visit from a gate, and as a line of an access log. Then the log is counted.
import { SEES } from '../../../analysis/src/index.ts'
import { HOUR, MINUTE, SECOND } from '../../../core/src/shared/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'
import { IS_CLAIM, NO_HOST } from '../database/schema.ts'
import { SPAN_COLUMNS, type SpanRow } from './spans.ts'
import { startOf } from './sums.ts'

/** A log may note the start or the end of a request, in whole seconds and by another machine's clock. */
const MAX_SKEW = 10 * SECOND
/** Requests this near to an hour also help to tell whether a log holds its visits. */
const CONTEXT = 10 * MINUTE

type Request = [
  time: number,
  lineId: number,
  hostId: number,
  isVisit: number,
  isCovered: number,
  senderId: number,
  pageId: number | null,
  tenths: number | null,
]

/** Marks the visits around these times that an access log holds. Returns the hours in which it marked any. */
export async function coverVisits(db: Transaction, times: number[]): Promise<number[]> {
  const hours = [
    ...new Set(times.flatMap((time) => [startOf(HOUR, time - MAX_SKEW), startOf(HOUR, time + MAX_SKEW)])),
  ].sort((a, b) => a - b)
  if (hours.length === 0) return []
  const spans = await db.rows<SpanRow>(`SELECT ${SPAN_COLUMNS} FROM botvouch_spans
    WHERE last_time >= ${(hours[0] as number) - MAX_SKEW} AND first_time < ${(hours.at(-1) as number) + HOUR + MAX_SKEW}`)
  const ofGates = spans.filter(([, sees]) => sees & SEES.visits)
  const changed: number[] = []
  for (const hour of ofGates.length > 0 ? hours : []) {
    const isNear = ([, , from, to]: SpanRow): boolean => to >= hour - MAX_SKEW && from < hour + HOUR + MAX_SKEW
    const logs = spans.filter((span) => !(span[1] & SEES.visits) && isNear(span))
    for (const hostId of new Set(ofGates.filter(isNear).map(([hostId]) => hostId))) {
      const ofHost = logs.filter(([logHostId]) => logHostId === hostId || logHostId === NO_HOST)
      if (ofHost.length > 0 && (await coverHour(db, hour, hostId, ofHost))) changed.push(hour)
    }
  }
  return changed
}

async function coverHour(db: Transaction, hour: number, hostId: number, logs: SpanRow[]): Promise<boolean> {
  const requests = await db.rows<Request>(`SELECT time, line_id, host_id, is_visit, is_covered, sender_id,
      CASE WHEN ${IS_CLAIM} AND is_overflow = 0 THEN (SELECT page_id FROM botvouch_urls WHERE id = url_id) END, duration_tenths
    FROM botvouch_requests WHERE time >= ${hour - CONTEXT} AND time < ${hour + HOUR + CONTEXT}
    AND (host_id = ${hostId} OR (host_id = ${NO_HOST} AND is_visit = 0)) ORDER BY time`)
  const visits = requests.filter(([, , , isVisit]) => isVisit)
  const lineOf = matchLines(
    visits,
    requests.filter(([, , , isVisit]) => !isVisit),
  )
  const isInLogTime = ([time]: Request): boolean => logs.some(([, , from, to]) => time >= from && time <= to)
  const comparable = visits.filter((visit) => lineOf.has(visit) || (visit[6] !== null && isInLogTime(visit)))
  const holdsMost = 2 * lineOf.size > comparable.length
  // A log with no host that has only a few of the visits is another site's, and its lines are alike by chance.
  const isHeld = (visit: Request): boolean =>
    holdsMost ? lineOf.has(visit) || isInLogTime(visit) : lineOf.get(visit)?.[2] === hostId
  const covered = visits.filter((visit) => !visit[4] && startOf(HOUR, visit[0]) === hour && isHeld(visit))
  if (covered.length === 0) return false
  await db.run(`UPDATE botvouch_requests SET is_covered = 1 WHERE time >= ${hour} AND time < ${hour + HOUR}
    AND host_id = ${hostId} AND is_visit = 1 AND ${isAmong(
      'line_id',
      covered.map(([, lineId]) => lineId),
    )}`)
  return true
}

/** Pairs each visit with a line of the same crawler and page at about its time. Both lists are in the order of time. */
function matchLines(visits: Request[], lines: Request[]): Map<Request, Request> {
  const keyOf = ([, , , , , senderId, pageId]: Request): string => `${senderId} ${pageId}`
  const waiting = new Map<string, Request[]>()
  for (const line of lines.reverse())
    if (line[6] !== null && !waiting.get(keyOf(line))?.push(line)) waiting.set(keyOf(line), [line])
  const lineOf = new Map<Request, Request>()
  for (const visit of visits) {
    const [time, , , , , , , tenths] = visit
    const alike = waiting.get(keyOf(visit)) ?? []
    const earliest = (): number => alike.at(-1)?.[0] ?? Infinity
    while (earliest() < time - MAX_SKEW) alike.pop()
    if (earliest() <= time + (tenths ?? 0) / 10 + MAX_SKEW) lineOf.set(visit, alike.pop() as Request)
  }
  return lineOf
}
