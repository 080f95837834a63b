// What changed since the period before.

import type { CrawlerFigures } from '../../analysis/src/index.ts'
import type { HistoryReport } from '../../history/src/index.ts'
import { count } from '../../terminal/src/index.ts'
import { crawlerNames, type NameOf } from './names.ts'
import { ownRequests } from './operators.ts'
import { type Cell, counted, crawlerCell, momentIn, type Section, urlCell } from './section.ts'
import { withoutColumns } from './unknowns.ts'

/** Such as +12%. */
export function growth(now: number, before: number): Cell {
  if (before === 0) return { value: now === 0 ? 0 : Infinity, text: now === 0 ? '' : 'new' }
  const share = Math.round((100 * (now - before)) / before)
  return { value: share, text: `${share > 0 ? '+' : ''}${count(share)}%` }
}

export function comparisonSection(report: HistoryReport): Section {
  const { crawlers, previous, verifiedOnly } = report
  const figuresOf = (rows: CrawlerFigures[], wanted: string): [requests: number, errors: number] => {
    const row = rows.find(({ id }) => id === wanted)
    return row ? [ownRequests(row, verifiedOnly), row.crawlBudget.errors] : [0, 0]
  }
  const names = new Map([...crawlers, ...previous.crawlers].map(({ id, name }) => [id, name]))
  const rows = [...names].map(([id, name]) => ({
    id,
    name,
    now: figuresOf(crawlers, id),
    before: figuresOf(previous.crawlers, id),
  }))
  const distance = ({ now, before }: (typeof rows)[number]): number =>
    Math.abs(now[0] - before[0]) + Math.abs(now[1] - before[1])
  const section = {
    id: 'comparison',
    title: 'Since the period before',
    sentences: [],
    columns: ['Crawler', 'Requests', 'Before', 'Change', 'Errors', 'Errors before'],
    rows: rows
      .sort((a, b) => distance(b) - distance(a))
      .map(({ id, name, now, before }) => [
        crawlerCell(id, name),
        counted(now[0]),
        counted(before[0]),
        growth(now[0], before[0]),
        counted(now[1]),
        counted(before[1]),
      ]),
  }
  return withoutColumns(section, previous.unrecorded.includes('statuses') ? ['Errors before'] : [])
}

export function changesSection(report: HistoryReport, nameOf: NameOf = crawlerNames(report)): Section {
  return {
    id: 'changes',
    title: 'URLs whose status changed',
    sentences: [],
    columns: ['URL', 'Crawler', 'From', 'To', 'When'],
    rows: report.changes.map(({ host, url, crawler, from, to, at }) => [
      urlCell({ host }, url),
      crawlerCell(crawler, nameOf(crawler)),
      String(from),
      String(to),
      momentIn(report.timeZone, at),
    ]),
  }
}
