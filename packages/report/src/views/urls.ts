// The views about single URLs.
import type { ActivityFigures, WasteKind } from '../../../analysis/src/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { queryOf } from '../../../core/src/shared/index.ts'
import { clip, count, percent, plural, requestsIn } from '../../../terminal/src/index.ts'
import { changesSection, comparisonSection } from '../change-sections.ts'
import { fileTypesSection, pathsSection, robotsSection, wasteSection } from '../crawl-sections.ts'
import { counted, crawlerCell, momentIn, type Section, sized, timed } from '../section.ts'
import { byCrawlerTable, isOnHost, whose } from './sections.ts'
import { activityOf, type Draft, type Facts, type Route, type Tile, tableBlock } from './view.ts'

function wasteTable(activity: ActivityFigures, kind: WasteKind, title: string): Section {
  const urls = activity.waste.urls.filter((row) => row.kind === kind)
  const sentences =
    activity.truncated.waste && urls.length >= 100 ? [`These are the ${count(urls.length)} most requested.`] : []
  return {
    ...wasteSection({ ...activity, waste: { ...activity.waste, urls } }),
    id: kind,
    title,
    sentences,
    rowCount: undefined,
  }
}

export function changesView(facts: Facts, route: Route): Draft {
  const { report } = facts
  const changed = 'changes' in report && {
    ...report,
    changes: report.changes.filter(({ crawler }) => !route.crawler || crawler === route.crawler),
  }
  return {
    title: 'What broke',
    lead: `${changed ? 'URLs that began to fail come first.' : 'A history also shows when each URL began to fail: see "botvouch record".'} ${whose(facts, route)}`,
    blocks: [
      changed && tableBlock(changesSection(changed), 'No URL changed its status in this period.'),
      tableBlock(
        wasteTable(activityOf(report, route), 'error', 'URLs that gave an error'),
        'No URL gave an error in this period.',
      ),
      changed && !route.crawler && tableBlock(comparisonSection(changed)),
    ],
  }
}

function parametersTable({ waste }: ActivityFigures): Section {
  const parameters = new Map<string, { requests: number; paths: Set<string> }>()
  for (const { url, host, requests } of waste.urls.filter(({ kind }) => kind === 'query')) {
    const [path, query = ''] = url.split(/\?(.*)/)
    for (const name of new Set(query.split('&').map((part) => part.replace(/=?\*?$/, '') || '(no name)'))) {
      const row = parameters.get(name) ?? { requests: 0, paths: new Set() }
      parameters.set(name, { requests: row.requests + requests, paths: row.paths.add(`${host} ${path}`) })
    }
  }
  return {
    id: 'parameters',
    title: 'Query parameters of pages',
    sentences: [],
    columns: ['Parameter', 'Requests', 'Paths'],
    rows: [...parameters]
      .sort(([, a], [, b]) => b.requests - a.requests)
      .map(([name, { requests, paths }]) => [name, counted(requests), counted(paths.size)]),
  }
}

export function budgetView(facts: Facts, route: Route): Draft {
  const activity = activityOf(facts.report, route)
  const { crawlBudget, waste, fileTypes } = activity
  const share = (label: string, part: number): Tile => ({
    label,
    value: percent(part, requestsIn(fileTypes)),
    note: plural(part, 'request'),
  })
  return {
    title: 'Crawl budget',
    lead: `Where the requests went. ${whose(facts, route)}`,
    blocks: [
      {
        kind: 'tiles',
        tiles: [
          share('Pages', fileTypes.find(({ type }) => type === 'page')?.requests ?? 0),
          share('Pages with a query', waste.onQueries),
          share('Redirects', crawlBudget.redirects),
          { ...share('Errors', crawlBudget.errors), link: { view: 'changes', crawler: route.crawler } },
        ],
      },
      tableBlock(fileTypesSection(activity)),
      tableBlock(parametersTable(activity), 'No page was asked for with a query.'),
      tableBlock(wasteTable(activity, 'redirect', 'Redirects'), 'No request was redirected.'),
      tableBlock(wasteTable(activity, 'query', 'Pages with a query')),
      tableBlock(robotsSection(activity)),
    ],
  }
}

export const urlsView = (facts: Facts, route: Route): Draft => ({
  title: 'URLs',
  lead: `Search for a path, and open it to see its crawls. ${whose(facts, route)}`,
  blocks: [tableBlock(pathsSection(activityOf(facts.report, route)), 'No path was crawled in this period.')],
})

export const MAX_CRAWLS = 50_000

const crawlsTable = (crawls: JudgedRequest[], timeZone: string): Section => ({
  id: 'crawls',
  title: 'Every crawl',
  sentences: crawls.length >= MAX_CRAWLS ? [`These are the last ${count(MAX_CRAWLS)}.`] : [],
  columns: ['When', 'Crawler', 'Verdict', 'Status', 'Sent', 'Took', 'Address', 'Query'],
  rows: crawls.map(({ time = 0, verdict, status, bytes, durationMs, target = '' }) => [
    momentIn(timeZone, new Date(time).toISOString()),
    crawlerCell(verdict.crawler.id, verdict.crawler.name),
    verdict.status,
    String(status ?? ''),
    bytes === undefined ? { value: 0, text: '' } : sized(bytes),
    timed(durationMs),
    verdict.ip ?? '',
    clip(queryOf(target) ?? '', 200),
  ]),
})

export function urlView(facts: Facts, route: Route): Draft {
  const { report, crawls } = facts
  const { path = '/', host = '' } = route
  const isIt = (url: string, row: { host?: string | undefined }): boolean =>
    isOnHost(route, row) && url.split('?')[0] === path
  const changed = 'changes' in report && { ...report, changes: report.changes.filter((row) => isIt(row.url, row)) }
  const ofCrawler = crawls?.filter(({ verdict }) => !route.crawler || verdict.crawler.id === route.crawler)
  return {
    title: host + path,
    lead: crawls
      ? `With any query. ${whose(facts, route)}`
      : 'This file has the sums for the most crawled paths. "botvouch dashboard" lists every crawl.',
    blocks: [
      changed && tableBlock(changesSection(changed)),
      ofCrawler && tableBlock(crawlsTable(ofCrawler, report.timeZone), 'It was not crawled in this period.'),
      tableBlock(
        byCrawlerTable(report.crawlers, ({ paths }) => paths.filter((row) => isIt(row.path, row))),
        crawls ? undefined : 'This report has no row for it.',
      ),
    ],
  }
}
