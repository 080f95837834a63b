import { type Counts, STATUSES } from '../../analysis/src/index.ts'
import { count, duration, percent, size } from '../../terminal/src/index.ts'

/** What a link changes of the page's address. */
export type Link = { view: string } & Partial<
  Record<
    'crawler' | 'section' | 'path' | 'site' | 'host' | 'ip' | 'bot' | 'since' | 'until' | 'last',
    string | undefined
  >
>

/** Text, a figure with how it is shown, or text that is a link on a page. */
export type Cell = string | { value: number; text: string } | { text: string; link: Link }

/** One part of the report, for the terminal and the page alike. */
export interface Section {
  id: string
  title: string
  sentences: string[]
  columns: string[]
  rows: Cell[][]
  /** How many rows there are, if the report holds only the first. */
  rowCount?: number | undefined
}

export const counted = (value: number): Cell => ({ value, text: count(value) })
export const sized = (value: number): Cell => ({ value, text: size(value) })
export const timed = (ms: number | undefined): Cell => ({ value: ms ?? 0, text: ms === undefined ? '' : duration(ms) })
export const shareOf = (part: number, whole: number): Cell =>
  whole > 0 ? { value: Math.round((1000 * part) / whole) / 10, text: percent(part, whole) } : { value: -1, text: '' }

export const isFigure = (cell: Cell | undefined): cell is { value: number; text: string } =>
  typeof cell === 'object' && 'value' in cell

type OnHost = { host?: string | undefined }

export const crawlerCell = (id: string, name: string): Cell => ({ text: name, link: { view: 'crawler', crawler: id } })
export const sectionCell = ({ host }: OnHost, section: string): Cell => ({
  text: (host ?? '') + section,
  link: { view: 'section', section, site: host },
})
export const urlCell = ({ host }: OnHost, url: string): Cell => ({
  text: (host ?? '') + url,
  link: { view: 'url', path: url.split('?')[0], site: host },
})

export const textOf = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text)

export const byVerdict = (counts: Counts): string =>
  STATUSES.map((status) => `${count(counts[status])} ${status}`).join(', ')

export const hasContent = ({ sentences, rows }: Section): boolean => sentences.length + rows.length > 0

/** An ISO time to the minute, on the clock of the report's time zone. */
export function momentIn(timeZone: string, iso: string): string {
  if (timeZone === 'UTC') return iso.slice(0, 16).replace('T', ' ')
  // Swedish writes dates as ISO 8601 does.
  return new Date(iso).toLocaleString('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' })
}
