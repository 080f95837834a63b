import type { Focus } from '../../../history/src/index.ts'
import type { Section } from '../section.ts'
import { method } from '../sections.ts'
import { notesOnUnknown, withoutUnknown } from '../unknowns.ts'
import { aiView, newView } from './bots.ts'
import { crawlerView } from './crawler.ts'
import { botView, impostorView, urlView } from './focus.ts'
import { overviewView } from './overview.ts'
import { sectionsView, sectionView } from './sections.ts'
import { sitemapView } from './sitemap.ts'
import { pageOf } from './table-page.ts'
import { budgetView, changesView, urlsView } from './urls.ts'
import { type Block, type Draft, type Facts, type Note, notesBlock, type Route, type View } from './view.ts'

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
  impostor: impostorView,
  bot: botView,
}

/** Views that come at once from the totals, and gain their parts about URLs afterwards. */
const SHOWN_IN_TWO_STEPS = ['overview', 'crawler']

/** What the page needs to show an address. */
export interface Screen extends View {
  /** To choose from. */
  crawlers: [id: string, name: string][]
  hosts: string[]
  footer: string
  /** The page must ask again for the whole view. */
  isPartial: boolean
}

export const isView = (name: string): boolean => Object.hasOwn(VIEWS, name)

/** The one path, address or bot that a view is about. */
export function focusOf({ view, path = '/', ip = '', bot = '' }: Route): Focus | undefined {
  return view === 'url' ? { path } : view === 'impostor' ? { ip } : view === 'bot' ? { bot } : undefined
}

/** How much of a history must be read for a view. */
export function depthOf(route: Route, isWhole: boolean): 'focus' | 'totals' | 'all' {
  const { view = 'overview' } = route
  if (focusOf(route)) return 'focus'
  return view === 'ai' || (SHOWN_IN_TWO_STEPS.includes(view) && !isWhole) ? 'totals' : 'all'
}

function viewOf(facts: Facts, route: Route): View<Section> {
  const { report } = facts
  const { view = 'overview' } = route
  const draft = (isView(view) ? VIEWS[view] : undefined)?.(facts, route) ?? overviewView(facts)
  const blocks = draft.blocks.flatMap((block): Block<Section>[] =>
    !block ? [] : block.kind === 'table' ? [{ ...block, table: withoutUnknown(block.table, report) }] : [block],
  )
  const offer = offerOf(facts)
  if (offer) {
    const alerts = blocks.filter((block) => block.kind === 'notes' && block.notes.some(({ tone }) => tone === 'bad'))
    return {
      title: draft.title,
      lead: 'Nothing was recorded in this period, so nothing is known of it.',
      blocks: [offer, ...alerts],
    }
  }
  const texts = [
    ...report.warnings,
    ...notesOnUnknown(report, ['statuses', ...(draft.needs ?? [])]),
    ...(draft.compares && facts.whyNotCompared ? [facts.whyNotCompared] : []),
  ]
  const caveats = notesBlock(
    'About these figures',
    texts.map((text): Note => ({ text, tone: 'neutral' })),
  )
  if (caveats) blocks.splice(blocks.findLastIndex(({ kind }) => kind === 'tiles') + 1, 0, caveats)
  return { title: draft.title, lead: draft.lead, blocks }
}

/** For a period with no record at all: the days that have some. */
function offerOf({ recorded, reach, report, requests = [] }: Facts): Block<Section> | false {
  if (!reach || report.requests + requests.length > 0 || recorded.some(({ dates }) => dates.length > 0)) return false
  const [since, until] = reach
  const link = { view: 'overview', since, until, last: '', host: '' }
  return notesBlock('Another period', [
    { text: `The history reaches from ${since} to ${until}.`, tone: 'neutral', link },
  ])
}

/** Each table comes with its first page. */
export function screenOf(facts: Facts, route: Route): Screen {
  const { report, recorded, requests, isPartial = false } = facts
  const { blocks, ...texts } = viewOf(facts, route)
  const crawlers = requests ? requests.flatMap(({ verdict }) => verdict?.crawler ?? []) : report.crawlers
  return {
    ...texts,
    blocks: blocks.map((block) => (block.kind === 'table' ? { kind: 'table', table: pageOf(block.table) } : block)),
    crawlers: [...new Map(crawlers.map(({ id, name }) => [id, name]))],
    hosts: recorded.map(({ host }) => host).filter(Boolean),
    footer: `${method(report)} Times are in ${report.timeZone}.`,
    isPartial: isPartial && SHOWN_IN_TWO_STEPS.includes(route.view ?? 'overview'),
  }
}

export function tableOf(facts: Facts, route: Route, id: string): Section | undefined {
  return viewOf(facts, route).blocks.flatMap((block) =>
    block.kind === 'table' && block.table.id === id ? block.table : [],
  )[0]
}
