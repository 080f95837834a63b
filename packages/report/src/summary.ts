import { printable } from '../../core/src/shared/index.ts'
import type { HistoryReport } from '../../history/src/index.ts'
import { clip, plural, table } from '../../terminal/src/index.ts'
import { changesSection, comparisonSection } from './change-sections.ts'
import { type Counted, whyNotCompared } from './counted.ts'
import { failuresSection, incidentsSection } from './failure-sections.ts'
import { googleAnswer } from './google-answer.ts'
import { byVerdict, isFigure, type Section, textOf } from './section.ts'
import { method, overview, sectionsOf } from './sections.ts'
import { notesOnUnknown, withoutUnknown } from './unknowns.ts'

const TOP_ROWS = 10
const MAX_CELL_LENGTH = 80
const SHOWN_WHOLE = ['rules', 'categories', 'status']

/** The report for a terminal. */
export function renderSummary(counted: Counted): string {
  const { report } = counted
  const lines = (texts: string[]): string => texts.map(printable).join('\n')
  const ofHistory = 'previous' in report ? report : undefined
  const reason = ofHistory && whyNotCompared(counted)
  const changes = ofHistory
    ? [incidentsSection, failuresSection, ...(reason ? [] : [comparisonSection]), changesSection]
    : []
  const render = (sections: Section[]): string[] =>
    sections
      .filter(({ id, rows, sentences }) => rows.length > 0 || (id === 'rules' && sentences.length > 0))
      .map((section) => renderSection(withoutUnknown(section, report)))
  const warnings = [...report.warnings, ...notesOnUnknown(report, ['statuses'])]
  return [
    lines([...overview(report), `${byVerdict(report.totals)}.`, googleAnswer(report)]),
    ...render(changes.map((section) => section(ofHistory as HistoryReport))),
    ...(report.advice.length > 0
      ? [lines(['What to do', ...report.advice.map(({ message }, index) => `  ${index + 1}. ${message}`)])]
      : []),
    ...render(sectionsOf(report)),
    lines([...warnings.map((warning) => `Warning: ${warning}`), ...(reason ? [reason] : []), method(report)]),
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
