// A view is plain data, made from the facts and the page's address. The dashboard makes it on the server, and a
// file that --html wrote makes it in the browser.
import type { ActivityFigures, CoverageRow, CrawlerFigures, Report, Unrecorded } from '../../../analysis/src/index.ts'
import type { Alert, FocusedRequest, HistoryReport, Unwatched } from '../../../history/src/index.ts'
import type { Link, Section } from '../section.ts'

/** What the views are made from. */
export interface Facts {
  report: Report | HistoryReport
  /** Each day of the period, in the report's time zone. */
  dates: string[]
  /** Each day of the period before. */
  earlierDates?: string[] | undefined
  /** The days on which each host was recorded. */
  recorded: { host: string; dates: string[] }[]
  /** Set if the report has a period before that it cannot be compared with. */
  whyNotCompared?: string | undefined
  /** The first and the last day that the whole history holds. */
  reach?: [first: string, last: string] | undefined
  sitemapRows?: CoverageRow[] | undefined
  /** Only the dashboard has the rest. With `isPartial`, the report has its totals and no table of URLs yet. */
  isPartial?: boolean
  alerts?: Alert[] | undefined
  unwatched?: Unwatched[] | undefined
  /** The requests of the path, the address or the bot that the view is about, the latest first. */
  requests?: FocusedRequest[] | undefined
}

/** The parameters of the page's address. `host` narrows every view, and `site` is only the host of one section or path. */
export type Route = Partial<
  Record<'view' | 'since' | 'until' | 'last' | 'host' | 'crawler' | 'section' | 'path' | 'site' | 'ip' | 'bot', string>
>

export type Tone = 'good' | 'neutral' | 'warning' | 'bad' | 'earlier' | 'unknown'

export interface Tile {
  label: string
  value: string
  /** Such as its change since the period before. */
  note?: string | undefined
  link?: Link | undefined
}

export interface Note {
  text: string
  tone: Tone
  link?: Link | undefined
}

export interface Series {
  name: string
  tone: Tone
  values: (number | null)[]
  /** Otherwise it is one of the stacked bars. */
  isLine?: boolean
}

/** The rows of a table that are shown. */
export interface TablePage extends Omit<Section, 'rowCount'> {
  /** How many rows match the search. */
  matches: number
  /** How many the table had before the report cut it, if it did. */
  uncut?: number | undefined
}

export type Block<Table = TablePage> =
  | { kind: 'tiles'; tiles: Tile[] }
  | { kind: 'notes'; title: string; notes: Note[] }
  | { kind: 'chart'; title: string; unit: string; labels: string[]; series: Series[] }
  | { kind: 'table'; table: Table }
  | { kind: 'settings'; title: string; lines: [purpose: string, yaml: string][] }
  | {
      kind: 'presence'
      rows: { host: string; runs: { from: string; to: string; days: number; isRecorded: boolean }[] }[]
    }

export interface View<Table = TablePage> {
  title: string
  /** A line under the title. */
  lead: string
  blocks: Block<Table>[]
}

/** What a view's author returns. A block that is absent is left out. */
export interface Draft extends Omit<View, 'blocks'> {
  blocks: (Block<Section> | false | undefined)[]
  /** What it would show if it were recorded, besides the statuses. */
  needs?: Unrecorded[]
  /** The view shows changes against the period before. */
  compares?: boolean
}

/** A table with no row shows `ifEmpty`, or else is left out. */
export function tableBlock(table: Section, ifEmpty?: string): Block<Section> | false {
  if (table.rows.length > 0) return { kind: 'table', table }
  const sentences = ifEmpty ? [ifEmpty] : table.sentences
  return sentences.length > 0 && { kind: 'table', table: { ...table, sentences } }
}

export const notesBlock = (title: string, notes: Note[]): Block<Section> | false =>
  notes.length > 0 && { kind: 'notes', title, notes }

export const previousOf = ({ report, whyNotCompared }: Facts): HistoryReport['previous'] | undefined =>
  'previous' in report && !whyNotCompared ? report.previous : undefined

const NOTHING: ActivityFigures = {
  statusCodes: [],
  crawlBudget: { errors: 0, redirects: 0 },
  fileTypes: [],
  paths: [],
  sections: [],
  waste: { withQuery: 0, onQueries: 0, urls: [] },
  rowCounts: { paths: 0, sections: 0, waste: 0, robots: 0 },
  truncated: { paths: false, sections: false, waste: false, robots: false },
  timeline: { stepMs: 0, buckets: [] },
  days: [],
}

/** What the chosen crawler did, or all together. */
export const activityOf = <Whole>(
  whole: Whole & { crawlers: CrawlerFigures[] },
  { crawler }: Route,
): Whole | ActivityFigures => (crawler ? (whole.crawlers.find(({ id }) => id === crawler) ?? NOTHING) : whole)
