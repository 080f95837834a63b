import type { Cell } from '../database/database.ts'

type Flag = 0 | 1

/** A row of `botvouch_requests`. */
export interface Row {
  time: number
  lineId: number
  hostId: number
  senderId: number
  kind: number
  urlId: number | null
  agentId: number | null
  proofId: number | null
  status: number | null
  bytes: number | null
  durationTenths: number | null
  /** 1, but for an overflow. */
  requests: number
  isBlocked: Flag
  /** A verified crawler asked for a page, and not for an image, a script or another file. */
  isPage: Flag
  isRobotsTxt: Flag
  isSigned: Flag
  isOverflow: Flag
  /** The request came from a gate, and not from an access log. */
  isVisit: Flag
  /** An access log has this visit too, so the visit is not counted. */
  isCovered: Flag
  /** A random number, by which a process knows its own visit from an equal one of another process. */
  visitToken: number | null
}

export const flag = (value: unknown): Flag => (value ? 1 : 0)

/** A 304 or a 206 says that the page is as it was. */
const SERVED = [200, 206, 304]

const FIELDS = [
  'time',
  'lineId',
  'hostId',
  'senderId',
  'kind',
  'urlId',
  'agentId',
  'proofId',
  'status',
  'bytes',
  'durationTenths',
  'requests',
  'isBlocked',
  'isPage',
  'isRobotsTxt',
  'isSigned',
  'isOverflow',
  'isVisit',
  'isCovered',
  'visitToken',
] as const satisfies (keyof Row)[]

export const ROW_COLUMNS: string = [...FIELDS, 'isServed']
  .join()
  .replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)

export function cellsOf(row: Row): Cell[] {
  const cells = FIELDS.map((field): Cell => row[field])
  cells.push(row.status === null ? null : flag(SERVED.includes(row.status)))
  return cells
}

export function rowOf(cells: Cell[]): Row {
  const row: Partial<Record<keyof Row, Cell | undefined>> = {}
  for (const [at, field] of FIELDS.entries()) row[field] = cells[at]
  return row as Row
}

export const isSameRow = (a: Row, b: Row): boolean => FIELDS.every((field) => a[field] === b[field])
