import type { Report } from '../../analysis/src/index.ts'
import { printable } from '../../core/src/shared/index.ts'
import { clip, table } from '../../terminal/src/index.ts'
import { byVerdict, type Section, textOf } from './section.ts'
import { method, overview, sectionsOf } from './sections.ts'

const TOP_ROWS = 10
const MAX_CELL_LENGTH = 80
const SHOWN_WHOLE: Section['id'][] = ['rules', 'crawlers', 'categories', 'status']

/** The report for a terminal. */
export function renderSummary(report: Report): string {
  const lines = (texts: string[]): string => texts.map(printable).join('\n')
  return [
    lines([...overview(report), `${byVerdict(report.totals)}.`]),
    ...sectionsOf(report).map(renderSection),
    lines([...report.warnings.map((warning) => `Warning: ${warning}`), method(report)]),
  ].join('\n\n')
}

function renderSection({ id, title, sentences, columns, rows }: Section): string {
  const shown = SHOWN_WHOLE.includes(id) ? rows : rows.slice(0, TOP_ROWS)
  const cells = shown.map((row) => row.map((cell) => clip(textOf(cell), MAX_CELL_LENGTH)))
  const isFigure = shown[0]?.map((cell) => typeof cell !== 'string')
  const body = [
    ...sentences,
    ...(isFigure ? table([columns, ...cells], isFigure).split('\n') : []),
    ...(shown.length < rows.length ? ['… --html and --json show more.'] : []),
  ]
  return [title, ...body].join('\n  ')
}
