import { eastAsianWidth } from 'get-east-asian-width'
import { printable } from '../../core/src/shared/index.ts'

/** A mark sits on the letter before it. */
const stringWidth = (text: string): number =>
  [...text.replace(/\p{M}/gu, '')].reduce((width, letter) => width + eastAsianWidth(letter.codePointAt(0) as number), 0)

/** Aligns columns. Those named in `rightAligned` hold figures. */
export function table(rows: string[][], rightAligned: boolean[] = []): string {
  const cells = rows.map((row) => row.map(printable))
  const widthOf = (column: number): number => Math.max(...cells.map((row) => stringWidth(row[column] ?? '')))
  const widths = cells[0]?.map((_, column) => widthOf(column)) ?? []
  const pad = (cell: string, column: number): string => {
    const spaces = ' '.repeat((widths[column] ?? 0) - stringWidth(cell))
    return rightAligned[column] ? spaces + cell : cell + spaces
  }
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n')
}
