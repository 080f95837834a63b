// What changed since the period before.

import type { CrawlerFigures, Report } from '../../analysis/src/index.ts'
import type { HistoryReport } from '../../history/src/index.ts'
import { count, plural } from '../../terminal/src/index.ts'
import { ownRequests } from './operators.ts'
import { type Cell, counted, crawlerCell, hasContent, momentIn, type Section, urlCell } from './section.ts'

/** Such as +12%. */
export function growth(now: number, before: number): Cell {
  if (before === 0) return { value: now === 0 ? 0 : Infinity, text: now === 0 ? '' : 'new' }
  const share = Math.round((100 * (now - before)) / before)
  return { value: share, text: `${share > 0 ? '+' : ''}${count(share)}%` }
}

/** Against a period that was hardly recorded, everything would seem to have grown. */
export const isComparable = ({ days, previous }: HistoryReport): boolean =>
  previous.days.length > 0 && previous.days.length >= 0.75 * days.length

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
  const hasBefore = previous.crawlers.length > 0
  return {
    id: 'comparison',
    title: 'Since the period before',
    sentences: isComparable(report)
      ? []
      : [
          `The history has crawls on ${plural(previous.days.length, 'day')} of the period before, and on ${count(report.days.length)} of this one.`,
        ],
    columns: ['Crawler', 'Requests', 'Before', 'Change', 'Errors', 'Errors before'],
    rows: (hasBefore ? rows : [])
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
}

export const changesSection = ({ changes, timeZone }: HistoryReport): Section => ({
  id: 'changes',
  title: 'URLs whose status changed',
  sentences: [],
  columns: ['URL', 'Crawler', 'From', 'To', 'When'],
  rows: changes.map(({ host, url, crawler, from, to, at }) => [
    urlCell({ host }, url),
    crawlerCell(crawler),
    String(from),
    String(to),
    momentIn(timeZone, at),
  ]),
})

export const changeSections = (report: Report | HistoryReport): Section[] =>
  'previous' in report ? [comparisonSection(report), changesSection(report)].filter(hasContent) : []
