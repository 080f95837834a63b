import type { Report } from '../../analysis/src/index.ts'
import { printable } from '../../core/src/shared/index.ts'
import { clip, plural, table } from '../../terminal/src/index.ts'
import { changeSections } from './change-sections.ts'
import { byVerdict, isFigure, type Section, textOf } from './section.ts'
import { method, overview, sectionsOf } from './sections.ts'

const TOP_ROWS = 10
const MAX_CELL_LENGTH = 80
const SHOWN_WHOLE = ['rules', 'crawlers', 'categories', 'status']

/** The report for a terminal. */
export function renderSummary(report: Report): string {
  const lines = (texts: string[]): string => texts.map(printable).join('\n')
  return [
    lines([...overview(report), `${byVerdict(report.totals)}.`]),
    ...changeSections(report).map(renderSection),
    ...(report.advice.length > 0
      ? [lines(['What to do', ...report.advice.map(({ message }, index) => `  ${index + 1}. ${message}`)])]
      : []),
    ...sectionsOf(report).map(renderSection),
    lines([...report.warnings.map((warning) => `Warning: ${warning}`), method(report)]),
  ].join('\n\n')
}

function renderSection({ id, title, sentences, columns, rows, rowCount = rows.length }: Section): string {
  const shown = SHOWN_WHOLE.includes(id) ? rows : rows.slice(0, TOP_ROWS)
  const cells = shown.map((row) => row.map((cell) => clip(textOf(cell), MAX_CELL_LENGTH)))
  const areFigures = shown[0]?.map(isFigure)
  const body = [
    ...sentences.map(printable),
    ...(areFigures ? table([columns, ...cells], areFigures).split('\n') : []),
    ...(shown.length < rowCount
      ? [`… ${shown.length} of ${plural(rowCount, 'row')}. --html and --json show more.`]
      : []),
  ]
  return [title, ...body].join('\n  ')
}
