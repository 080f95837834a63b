import { type CsvCell, toCsv } from '../csv.ts'
import { type Cell, isFigure, type Section, textOf } from '../section.ts'
import type { TablePage } from './view.ts'

export const PAGE_ROWS = 15

export interface TableQuery {
  /** The column's index. */
  sort?: number | undefined
  descending?: boolean | undefined
  search?: string | undefined
  offset?: number | undefined
}

export function matchingRows({ rows }: Section, { sort, descending, search = '' }: TableQuery): Cell[][] {
  const wanted = search.trim().toLowerCase()
  const found = wanted ? rows.filter((row) => row.some((cell) => textOf(cell).toLowerCase().includes(wanted))) : rows
  if (sort === undefined) return found
  const keyOf = (cell: Cell = ''): string | number => (isFigure(cell) ? cell.value : textOf(cell).toLowerCase())
  const order = descending ? -1 : 1
  return found
    .map((row) => ({ row, key: keyOf(row[sort]) }))
    .sort((a, b) => (a.key === b.key ? 0 : a.key < b.key ? -order : order))
    .map(({ row }) => row)
}

export function pageOf(section: Section, query: TableQuery = {}): TablePage {
  const { rowCount = 0, ...table } = section
  const { offset = 0 } = query
  const rows = matchingRows(section, query)
  return {
    ...table,
    rows: rows.slice(offset, offset + PAGE_ROWS),
    matches: rows.length,
    uncut: rowCount > section.rows.length ? rowCount : undefined,
  }
}

/** Every row that matches. A figure is a plain number: bytes, milliseconds or percent. */
export function tableCsv(section: Section, query: TableQuery): string {
  const plain = (cell: Cell): CsvCell =>
    !isFigure(cell) ? textOf(cell) : cell.text && Number.isFinite(cell.value) ? cell.value : ''
  return toCsv([section.columns, ...matchingRows(section, query).map((row) => row.map(plain))])
}
