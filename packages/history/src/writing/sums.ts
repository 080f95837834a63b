// Keeps `botvouch_sums` equal to the rows: one sum for each hour, and one for each UTC day.
import { Sum } from '../../../analysis/src/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import type { Transaction } from '../database/database.ts'
import { TRAIT_COLUMNS } from '../database/schema.ts'
import type { Slot } from './merge.ts'
import type { Row } from './row.ts'

export const startOf = (width: number, time: number): number => Math.floor(time / width) * width

export const SUM_COLUMNS = `${TRAIT_COLUMNS}, status, requests, bytes, timed, duration_tenths, first_time, last_time`
/** A single request, with the columns of a sum. In a sum, the status 0 stands for an unknown one. */
export const ROW_AS_SUM = `${TRAIT_COLUMNS}, coalesce(status, 0) AS status, requests, coalesce(bytes, 0) AS bytes,
  CASE WHEN duration_tenths IS NULL THEN 0 ELSE 1 END AS timed, coalesce(duration_tenths, 0) AS duration_tenths,
  time AS first_time, time AS last_time`
/** In the order of the arguments of `Sum`. */
export const ADDED_UP = 'sum(requests), sum(bytes), sum(timed), sum(duration_tenths), min(first_time), max(last_time)'

const OR_ADD = `ON CONFLICT (width, start, ${TRAIT_COLUMNS}, status) DO UPDATE SET
  ${['requests', 'bytes', 'timed', 'duration_tenths'].map((column) => `${column} = s.${column} + excluded.${column}`)},
  first_time = CASE WHEN s.first_time < excluded.first_time THEN s.first_time ELSE excluded.first_time END,
  last_time = CASE WHEN s.last_time > excluded.last_time THEN s.last_time ELSE excluded.last_time END`

const traitsOf = (row: Row): string =>
  `${row.hostId},${row.senderId},${row.kind},${row.isBlocked},${row.isPage},${row.isRobotsTxt},${row.isSigned},${row.isOverflow},${row.isCovered},${row.status ?? 0}`

const sumOf = ({ requests, bytes, durationTenths, time }: Row, sign = 1): Sum =>
  new Sum(
    sign * requests,
    sign * (bytes ?? 0),
    durationTenths === null ? 0 : sign,
    sign * (durationTenths ?? 0),
    time,
    time,
  )

/** Adds the rows that were just written. Returns the hours in which a row has left its sum, which must be made again. */
export async function addToSums(db: Transaction, slots: Slot[]): Promise<number[]> {
  const sums = new Map<string, Sum>()
  const add = (width: number, traits: string, gain: Sum): void => {
    const key = `${width},${startOf(width, gain.firstTime as number)},${traits}`
    if (!sums.get(key)?.add(gain)) sums.set(key, new Sum().add(gain))
  }
  const staleHours: number[] = []
  for (const { before, row } of slots) {
    const traits = traitsOf(row)
    if (before && traitsOf(before) !== traits) staleHours.push(startOf(HOUR, row.time))
    else add(HOUR, traits, before ? sumOf(row).add(sumOf(before, -1)) : sumOf(row))
  }
  for (const [key, sum] of [...sums]) add(DAY, key.replace(/^\d+,\d+,/, ''), sum)
  const rows = [...sums].map(([key, { requests, bytes, timed, tenthsOfMs, firstTime = 0, lastTime = 0 }]) => [
    ...key.split(',').map(Number),
    requests,
    bytes,
    timed,
    tenthsOfMs,
    firstTime,
    lastTime,
  ])
  await db.insert('botvouch_sums AS s', rows, OR_ADD)
  return staleHours
}

/** Makes the sums of some hours again from their rows, and then those of their days. */
export async function remakeSums(db: Transaction, hours: number[]): Promise<void> {
  const remake = async (width: number, start: number, parts: string): Promise<void> => {
    await db.run(`DELETE FROM botvouch_sums WHERE width = ${width} AND start = ${start}`)
    await db.run(`INSERT INTO botvouch_sums SELECT ${width}, ${start}, ${TRAIT_COLUMNS}, status, ${ADDED_UP}
      FROM (${parts}) AS part GROUP BY ${TRAIT_COLUMNS}, status`)
  }
  for (const hour of new Set(hours))
    await remake(
      HOUR,
      hour,
      `SELECT ${ROW_AS_SUM} FROM botvouch_requests WHERE time >= ${hour} AND time < ${hour + HOUR}`,
    )
  for (const day of new Set(hours.map((hour) => startOf(DAY, hour))))
    await remake(
      DAY,
      day,
      `SELECT ${SUM_COLUMNS} FROM botvouch_sums WHERE width = ${HOUR} AND start >= ${day} AND start < ${day + DAY}`,
    )
}
