import { DAY } from '../../../core/src/shared/index.ts'
import { dateOf, type TimeZone } from '../../../logs/src/index.ts'
import type { Section } from '../section.ts'
import { method } from '../sections.ts'
import { aiView, newView } from './bots.ts'
import { crawlerView } from './crawler.ts'
import { overviewView } from './overview.ts'
import { sectionsView, sectionView } from './sections.ts'
import { sitemapView } from './sitemap.ts'
import { pageOf } from './table-page.ts'
import { budgetView, changesView, urlsView, urlView } from './urls.ts'
import type { Draft, Facts, Route, View } from './view.ts'

const VIEWS: Record<string, (facts: Facts, route: Route) => Draft> = {
  overview: overviewView,
  crawler: crawlerView,
  changes: changesView,
  sections: sectionsView,
  section: sectionView,
  sitemap: sitemapView,
  budget: budgetView,
  ai: aiView,
  new: newView,
  urls: urlsView,
  url: urlView,
}

/** What the page needs to show an address. */
export interface Screen extends View {
  /** To choose from. */
  crawlers: [id: string, name: string][]
  hosts: string[]
  footer: string
}

export const isView = (name: string): boolean => Object.hasOwn(VIEWS, name)

function draftOf(facts: Facts, route: Route): View<Section> {
  const { view = 'overview' } = route
  const draft = (isView(view) ? VIEWS[view] : undefined)?.(facts, route) ?? overviewView(facts)
  return { ...draft, blocks: draft.blocks.flatMap((block) => block || []) }
}

/** Each table comes with its first page. */
export function screenOf(facts: Facts, route: Route): Screen {
  const { report, recorded = [] } = facts
  const { blocks, ...texts } = draftOf(facts, route)
  return {
    ...texts,
    blocks: blocks.map((block) => (block.kind === 'table' ? { kind: 'table', table: pageOf(block.table) } : block)),
    crawlers: report.crawlers.map(({ id, name }) => [id, name]),
    hosts: recorded.map(({ host }) => host).filter(Boolean),
    footer: `${method(report)} Times are in ${report.timeZone}.`,
  }
}

export function tableOf(facts: Facts, route: Route, id: string): Section | undefined {
  return draftOf(facts, route).blocks.flatMap((block) =>
    block.kind === 'table' && block.table.id === id ? block.table : [],
  )[0]
}

/** A longer period shows its last days. */
const MAX_DATES = 3660

function datesBetween(from: number, to: number, zone: TimeZone): string[] {
  const last = zone.dayOf(to)
  const first = Math.max(zone.dayOf(from), last - MAX_DATES)
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, n) => dateOf(first + n))
}

/** `period` has a start and an end. */
export function datesOf(
  { since, until }: { since: number; until: number },
  zone: TimeZone,
): Pick<Facts, 'dates' | 'earlierDates'> {
  const dates = datesBetween(since, until, zone)
  const shift = Math.max(Math.round((until - since) / DAY), 1) * DAY
  return { dates, earlierDates: dates.map((date) => dateOf((Date.parse(date) - shift) / DAY)) }
}
