import type { CrawlerFigures, Unrecorded } from '../../../analysis/src/index.ts'
import { requestsIn } from '../../../terminal/src/index.ts'
import { googleAnswer } from '../google-answer.ts'
import { ownRequests } from '../operators.ts'
import type { Link, Section } from '../section.ts'
import { categoriesSection, crawlersSection, overview } from '../sections.ts'
import { claimsChart, type Period, requestsChart, tileOf } from './charts.ts'
import { type Block, type Draft, type Facts, type Note, notesBlock, previousOf, type Tile, tableBlock } from './view.ts'

const ADVICE_VIEWS: Record<string, Link> = {
  'robots-failing': { view: 'url', path: '/robots.txt' },
  'search-blocked': { view: 'changes' },
  'search-errors': { view: 'changes' },
  'broken-urls': { view: 'changes' },
  'sitemap-failing': { view: 'sitemap' },
  'never-crawled': { view: 'sitemap' },
  'pages-lost': { view: 'changes' },
  impostors: { view: 'new' },
  surge: { view: 'new' },
  'not-verifying': { view: 'new' },
  redirects: { view: 'budget' },
  queries: { view: 'budget' },
  slow: { view: 'sections' },
  'robots-forbidden': { view: 'budget' },
  'ai-training': { view: 'ai' },
}

export const isAi = ({ category }: { category: string }): boolean => category.startsWith('ai-')

/** Two rows: what an owner asks first, and the totals of the three verdicts. */
function headlineTiles(facts: Facts): Block<Section>[] {
  const { report } = facts
  const googlebot = ({ crawlers }: Period): CrawlerFigures | undefined => crawlers.find(({ id }) => id === 'googlebot')
  const of = (label: string, link: Link, figure: (period: Period) => number, needs?: Unrecorded): Tile => ({
    ...tileOf(facts, label, figure, needs),
    link: { crawler: '', ...link },
  })
  const ofAi = ({ crawlers }: Period): number =>
    crawlers.filter(isAi).reduce((sum, row) => sum + ownRequests(row, report.verifiedOnly), 0)
  const tiles = [
    of(
      'Verified Googlebot requests',
      { view: 'crawler', crawler: 'googlebot' },
      (period) => googlebot(period)?.verified ?? 0,
    ),
    of(
      'Errors for Googlebot',
      { view: 'changes', crawler: 'googlebot' },
      (period) => googlebot(period)?.crawlBudget.errors ?? 0,
      'statuses',
    ),
    of("AI crawlers' requests", { view: 'ai' }, ofAi),
    of(
      'Visitors from search and AI',
      { view: 'ai' },
      ({ referrals }) => requestsIn(referrals.filter(({ source }) => source !== 'other')),
      'referrals',
    ),
    of('All verified requests', { view: 'urls' }, ({ totals }) => totals.verified),
    of('Spoofed requests, of impostors', { view: 'new' }, ({ totals }) => totals.spoofed),
    of('Unverifiable requests', { view: 'new' }, ({ totals }) => totals.unverifiable),
  ]
  return [tiles.slice(0, -3), tiles.slice(-3)].map((row) => ({ kind: 'tiles', tiles: row }))
}

/** Days in a row that are alike make one run, so that a single missing day still shows in a year. */
function presenceBlock({ recorded, dates }: Facts): Block<Section> | false {
  const rows = recorded.map(({ host, dates: recordedDates }) => {
    const known = new Set(recordedDates)
    const runs: { from: string; to: string; days: number; isRecorded: boolean }[] = []
    for (const date of dates) {
      const last = runs.at(-1)
      if (last?.isRecorded === known.has(date)) Object.assign(last, { to: date, days: last.days + 1 })
      else runs.push({ from: date, to: date, days: 1, isRecorded: known.has(date) })
    }
    return { host, runs }
  })
  return rows.length > 0 && dates.length > 1 && { kind: 'presence', rows }
}

export function overviewView(facts: Facts): Draft {
  const { report, alerts = [], unwatched = [], dates, isPartial } = facts
  const alerted = new Set<string>(alerts.map(({ code }) => code))
  const alertNotes = alerts.map(({ code, message, crawler = '', host }): Note => {
    const link = ADVICE_VIEWS[code] ?? (crawler ? { view: 'crawler' } : undefined)
    return {
      text: message,
      tone: 'bad',
      link: link && { ...link, crawler: code === 'surge' ? '' : crawler, site: link.path && host },
    }
  })
  const advice = report.advice
    .filter(({ code }) => !alerted.has(code))
    .map(
      ({ code, message }): Note => ({
        text: message,
        tone: code === 'robots-failing' ? 'bad' : 'warning',
        link: ADVICE_VIEWS[code] && { crawler: '', ...ADVICE_VIEWS[code] },
      }),
    )
  const recordedDates = new Set(facts.recorded.flatMap(({ dates }) => dates))
  const lacksDays = facts.dates.some((date) => !recordedDates.has(date))
  return {
    title: 'Overview',
    lead: googleAnswer(report, alerts, unwatched, lacksDays),
    compares: true,
    blocks: [
      notesBlock('Open alerts', alertNotes),
      ...headlineTiles(facts),
      notesBlock(
        'What alerts cannot see',
        unwatched.map(({ message }) => ({ text: message, tone: 'warning' })),
      ),
      notesBlock('What to do', isPartial ? [{ text: 'Looking at the URLs…', tone: 'neutral' }] : advice),
      presenceBlock(facts),
      dates.length > 2
        ? requestsChart("Crawlers' requests by day", facts, report.days, previousOf(facts)?.days)
        : claimsChart(report.timeline, report.timeZone),
      tableBlock(
        { ...crawlersSection(report), sentences: [...overview(report), ...crawlersSection(report).sentences] },
        'No crawler came in this period.',
      ),
      tableBlock(categoriesSection(report)),
    ],
  }
}
