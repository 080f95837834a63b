import { type Counts, STATUSES } from '../../analysis/src/index.ts'
import { count, size } from '../../terminal/src/index.ts'

/** Text, or a figure with how it is shown. */
export type Cell = string | { value: number; text: string }

export interface Section {
  id:
    | 'rules'
    | 'crawlers'
    | 'categories'
    | 'googlebot'
    | 'waste'
    | 'sections'
    | 'status'
    | 'paths'
    | 'robots'
    | 'impostors'
    | 'unverifiable'
  title: string
  sentences: string[]
  columns: string[]
  rows: Cell[][]
}

export const counted = (value: number): Cell => ({ value, text: count(value) })
export const sized = (value: number): Cell => ({ value, text: size(value) })

export const textOf = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text)

export const byVerdict = (counts: Counts): string =>
  STATUSES.map((status) => `${count(counts[status])} ${status}`).join(', ')
