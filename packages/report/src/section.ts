import { type Counts, STATUSES } from '../../analysis/src/index.ts'
import { count, percent, size } from '../../terminal/src/index.ts'

/** Text, or a figure with how it is shown. */
export type Cell = string | { value: number; text: string }

/** One part of the report, for the terminal and the page alike. */
export interface Section {
  id: string
  title: string
  sentences: string[]
  columns: string[]
  rows: Cell[][]
  /** How many rows there are, if the report holds only the first. */
  rowCount?: number | undefined
}

export const counted = (value: number): Cell => ({ value, text: count(value) })
export const sized = (value: number): Cell => ({ value, text: size(value) })
export const shareOf = (part: number, whole: number): Cell =>
  whole > 0 ? { value: part / whole, text: percent(part, whole) } : { value: -1, text: '' }

export const textOf = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text)

export const byVerdict = (counts: Counts): string =>
  STATUSES.map((status) => `${count(counts[status])} ${status}`).join(', ')

export const hasContent = ({ sentences, rows }: Section): boolean => sentences.length + rows.length > 0

/** An ISO time to the minute, on the clock of the report's time zone. */
export function momentIn(timeZone: string, iso: string): string {
  if (timeZone === 'UTC') return iso.slice(0, 16).replace('T', ' ')
  // Swedish writes dates as ISO 8601 does.
  return new Date(iso).toLocaleString('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' })
}
