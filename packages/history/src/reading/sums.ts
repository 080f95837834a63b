import { Sum } from '../../../analysis/src/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import type { TimeZone } from '../../../logs/src/index.ts'
import type { Cell } from '../database/database.ts'
import { ADDED_UP, ROW_AS_SUM, SUM_COLUMNS } from '../writing/sums.ts'
import type { Selection } from './selection.ts'

export const HOST_NAME = '(SELECT name FROM botvouch_hosts WHERE id = host_id)'

/** A time that is counted from sums of one width, or with a width of 0 from the rows. `end` is past it. */
type Piece = [cell: number, width: number, start: number, end: number]

/**
 * Adds up the selected requests by the values of `keys`. `cuts` are times at which the period is cut into cells, and
 * the key `cell` counts those from 0. Whole days and hours come from the sums, and only what is left from the rows.
 */
export async function sumsBy<Keys extends Cell[]>(
  { db, since, until, where }: Selection,
  keys: string[],
  cuts: number[] = [],
  widths: number[] = [DAY, HOUR],
): Promise<[keys: Keys, sum: Sum][]> {
  const edges = [since, ...cuts, until + 1]
  const pieces = edges.slice(1).flatMap((end, cell) => piecesOf(cell, edges[cell] as number, end, widths))
  if (pieces.length === 0) return []
  const rows =
    await db.rows(`WITH piece (cell, piece_width, piece_start, piece_end) AS (VALUES ${pieces.map((piece) => `(${piece})`)})
    SELECT ${keys}, ${ADDED_UP} FROM (
      SELECT cell, ${SUM_COLUMNS} FROM piece CROSS JOIN botvouch_sums
      WHERE width = piece_width AND start >= piece_start AND start < piece_end AND ${where}
      UNION ALL
      SELECT cell, ${ROW_AS_SUM} FROM piece CROSS JOIN botvouch_requests
      WHERE piece_width = 0 AND time >= piece_start AND time < piece_end AND ${where}
    ) AS part GROUP BY ${keys.map((_, at) => at + 1)}`)
  return rows.map((row) => [row as Keys, new Sum(...(row.splice(keys.length) as number[]))])
}

function piecesOf(cell: number, start: number, end: number, [width, ...narrower]: number[]): Piece[] {
  if (start >= end) return []
  if (!width) return [[cell, 0, start, end]]
  const [first, last] = [Math.ceil(start / width) * width, Math.floor(end / width) * width]
  if (first >= last) return piecesOf(cell, start, end, narrower)
  return [...piecesOf(cell, start, first, narrower), [cell, width, first, last], ...piecesOf(cell, last, end, narrower)]
}

/** Clocks change on the quarter hour. */
const QUARTER = HOUR / 4

/** The times between two others at which the zone's clock shows a multiple of `step`, or jumps. */
export function cutsBetween(first: number, last: number, step: number, zone: TimeZone): number[] {
  const nextAfter = (time: number, width: number): number => time + width - (zone.toWall(time) % width)
  const cuts: number[] = []
  for (let time = first; ; cuts.push(time)) {
    const next = nextAfter(time, step)
    const isSteady = zone.toWall(next) - next === zone.toWall(time) - time
    time = isSteady ? next : nextAfter(time, Math.min(step, QUARTER))
    if (time > last) return cuts
  }
}
