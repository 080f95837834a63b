// What changed since the period before.

import type { CrawlerFigures, Report } from '../../analysis/src/index.ts'
import type { HistoryReport } from '../../history/src/index.ts'
import { count } from '../../terminal/src/index.ts'
import { ownRequests } from './operators.ts'
import { type Cell, counted, hasContent, momentIn, type Section } from './section.ts'

/** Such as +12%. */
export function growth(now: number, before: number): Cell {
  if (before === 0) return { value: now === 0 ? 0 : Infinity, text: now === 0 ? '' : 'new' }
  const share = Math.round((100 * (now - before)) / before)
  return { value: share, text: `${share > 0 ? '+' : ''}${count(share)}%` }
}

function comparisonSection({ crawlers, previous, verifiedOnly }: HistoryReport): Section {
  const figuresOf = (rows: CrawlerFigures[], wanted: string): [requests: number, errors: number] => {
    const row = rows.find(({ id }) => id === wanted)
    return row ? [ownRequests(row, verifiedOnly), row.crawlBudget.errors] : [0, 0]
  }
  const names = new Map([...crawlers, ...previous.crawlers].map(({ id, name }) => [id, name]))
  const rows = [...names].map(([id, name]) => ({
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
    sentences: hasBefore ? [] : ['The history holds no claim from the period before.'],
    columns: ['Crawler', 'Requests', 'Before', 'Change', 'Errors', 'Errors before'],
    rows: (hasBefore ? rows : [])
      .sort((a, b) => distance(b) - distance(a))
      .map(({ name, now, before }) => [
        name,
        counted(now[0]),
        counted(before[0]),
        growth(now[0], before[0]),
        counted(now[1]),
        counted(before[1]),
      ]),
  }
}

const changesSection = ({ changes, timeZone }: HistoryReport): Section => ({
  id: 'changes',
  title: 'URLs whose status changed',
  sentences: [],
  columns: ['URL', 'Crawler', 'From', 'To', 'When'],
  rows: changes.map(({ host = '', url, crawler, from, to, at }) => [
    host + url,
    crawler,
    String(from),
    String(to),
    momentIn(timeZone, at),
  ]),
})

export const changeSections = (report: Report | HistoryReport): Section[] =>
  'previous' in report ? [comparisonSection(report), changesSection(report)].filter(hasContent) : []
