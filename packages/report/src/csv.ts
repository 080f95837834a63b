import Papa from 'papaparse'
import { printable } from '../../core/src/shared/index.ts'

export type CsvCell = string | number | undefined

/** How a formula begins, also in full-width characters. */
const FORMULA = /^[=+@\uff1d\uff0b\uff0d\uff20-]/

/** Rows that a spreadsheet shows as text, whatever a visitor put in them. */
export function toCsv(rows: CsvCell[][]): string {
  if (rows.length === 0) return ''
  const texts = rows.map((row) =>
    row.map((cell) =>
      typeof cell === 'number'
        ? String(cell)
        : printable(cell ?? '')
            .trim()
            .replace(FORMULA, "'$&"),
    ),
  )
  // Quoted, since many locales' spreadsheets would start a new cell at a semicolon.
  return `${Papa.unparse(texts, { newline: '\n', quotes: (text: string) => text.includes(';') })}\n`
}

export const isoTime = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : new Date(time).toISOString()

/** How to get each cell of a row, by the column's name. */
export type Columns<Row> = Record<string, (row: Row) => CsvCell>

export const cellsOf = <Row>(columns: Columns<Row>, row: Row): CsvCell[] =>
  Object.values(columns).map((cell) => cell(row))

const PIECE_LENGTH = 500_000

/** A whole file with its header, in pieces that are small however long the rows are. */
export function* csvPieces<Row>(columns: Columns<Row>, rows: Iterable<Row>): Generator<string> {
  const piece: CsvCell[][] = [Object.keys(columns)]
  let length = 0
  for (const row of rows) {
    const cells = cellsOf(columns, row)
    piece.push(cells)
    length += cells.join().length
    if (length < PIECE_LENGTH) continue
    yield toCsv(piece.splice(0))
    length = 0
  }
  yield toCsv(piece)
}
