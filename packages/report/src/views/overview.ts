import type { CrawlerFigures, Report } from '../../../analysis/src/index.ts'
import { requestsIn } from '../../../terminal/src/index.ts'
import { ownRequests } from '../operators.ts'
import type { Link } from '../section.ts'
import { categoriesSection, crawlersSection, overview } from '../sections.ts'
import { claimsChart, requestsChart, tile } from './charts.ts'
import { type Draft, type Facts, type Note, notesBlock, previousOf, type Tile, tableBlock } from './view.ts'

const ADVICE_VIEWS: Record<string, Link> = {
  'robots-failing': { view: 'url', path: '/robots.txt' },
  'search-blocked': { view: 'changes' },
  'search-errors': { view: 'changes' },
  'broken-urls': { view: 'changes' },
  'sitemap-failing': { view: 'sitemap' },
  'never-crawled': { view: 'sitemap' },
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

type Period = Pick<Report, 'totals' | 'crawlers' | 'referrals'>

function headlineTiles(facts: Facts): Tile[] {
  const { report } = facts
  const previous = previousOf(facts)
  const googlebot = ({ crawlers }: Period): CrawlerFigures | undefined => crawlers.find(({ id }) => id === 'googlebot')
  const of = (label: string, link: Link, figure: (period: Period) => number): Tile => ({
    ...tile(label, figure(report), previous && figure(previous)),
    link,
  })
  const toGooglebot = { view: 'crawler', crawler: 'googlebot' }
  return [
    of('Verified Googlebot requests', toGooglebot, (period) => googlebot(period)?.verified ?? 0),
    of(
      'Errors for Googlebot',
      { view: 'changes', crawler: 'googlebot' },
      (period) => googlebot(period)?.crawlBudget.errors ?? 0,
    ),
    of("AI crawlers' requests", { view: 'ai' }, ({ crawlers }) =>
      crawlers.filter(isAi).reduce((sum, row) => sum + ownRequests(row, report.verifiedOnly), 0),
    ),
    of('Visitors from search and AI', { view: 'ai' }, ({ referrals }) => requestsIn(referrals)),
    of("Impostors' requests", { view: 'new' }, ({ totals }) => totals.spoofed),
  ]
}

export function overviewView(facts: Facts): Draft {
  const { report, alerts = [], recorded, dates } = facts
  const alerted = new Set<string>(alerts.map(({ code }) => code))
  const alertNotes = alerts.map(
    ({ code, message, crawler }): Note => ({
      text: message,
      tone: 'bad',
      link: ADVICE_VIEWS[code] ?? (crawler ? { view: 'crawler', crawler } : undefined),
    }),
  )
  const advice = report.advice.filter(({ code }) => !alerted.has(code))
  return {
    title: 'Overview',
    lead: overview(report).join(' '),
    blocks: [
      notesBlock('Open alerts', alertNotes),
      { kind: 'tiles', tiles: headlineTiles(facts) },
      notesBlock(
        'What to do',
        advice.map(({ code, message }) => ({
          text: message,
          tone: code === 'robots-failing' ? 'bad' : 'warning',
          link: ADVICE_VIEWS[code],
        })),
      ),
      recorded && {
        kind: 'presence',
        rows: recorded.map(({ host, byDate }) => ({ host, days: dates.map((date) => [date, byDate[date] ?? 0]) })),
      },
      notesBlock(
        'About these figures',
        report.warnings.map((text) => ({ text, tone: 'neutral' })),
      ),
      dates.length > 2
        ? requestsChart("Crawlers' requests by day", facts, report.days, previousOf(facts)?.days)
        : claimsChart(report.timeline, report.timeZone),
      tableBlock(crawlersSection(report), 'No request claimed a crawler in this period.'),
      tableBlock(categoriesSection(report)),
    ],
  }
}
