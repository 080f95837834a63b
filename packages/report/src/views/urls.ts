// The views about single URLs.
import type { ActivityFigures } from '../../../analysis/src/index.ts'
import { count, percent, plural, requestsIn } from '../../../terminal/src/index.ts'
import { changesSection, comparisonSection } from '../change-sections.ts'
import { fileTypesSection, pathsSection, robotsSection, wasteSection } from '../crawl-sections.ts'
import { failuresSection, incidentsSection } from '../failure-sections.ts'
import { crawlerNames, type NameOf } from '../names.ts'
import { counted, type Section } from '../section.ts'
import { whose } from './sections.ts'
import { activityOf, type Draft, type Facts, previousOf, type Route, type Tile, tableBlock } from './view.ts'

function errorsTable(activity: ActivityFigures, nameOf: NameOf): Section {
  const urls = activity.waste.urls.filter(({ kind }) => kind === 'error')
  return {
    ...wasteSection({ ...activity, waste: { ...activity.waste, urls } }, nameOf),
    id: 'error',
    title: 'Errors, by URL and status',
    sentences:
      activity.truncated.waste && urls.length >= 100 ? [`These are the ${count(urls.length)} most requested.`] : [],
    rowCount: undefined,
  }
}

export function changesView(facts: Facts, route: Route): Draft {
  const { report } = facts
  const title = 'What broke'
  if (report.unrecorded.includes('statuses')) return { title, lead: 'This is not known.', blocks: [] }
  const isChosen = ({ crawler }: { crawler: string }): boolean => !route.crawler || crawler === route.crawler
  const chosen = 'changes' in report && {
    ...report,
    changes: report.changes.filter(isChosen),
    failures: report.failures.filter(isChosen),
  }
  const verified = route.crawler
    ? report.crawlers.find(({ id }) => id === route.crawler)?.verified
    : report.totals.verified
  const whyNoFailures = verified
    ? 'No URL gave a verified crawler an error in this period.'
    : 'This is not known, since no request was verified in this period.'
  return {
    title,
    lead: `${chosen ? 'URLs that still fail come first.' : 'A history also shows when each URL began to fail: see "botvouch record".'} ${whose(facts, route)}`,
    blocks: [
      chosen && tableBlock(incidentsSection(chosen)),
      chosen && tableBlock(failuresSection(chosen), whyNoFailures),
      tableBlock(
        errorsTable(activityOf(report, route), crawlerNames(report)),
        chosen ? undefined : 'No URL gave an error in this period.',
      ),
      chosen && tableBlock(changesSection(chosen)),
      chosen && !route.crawler && previousOf(facts) && tableBlock(comparisonSection(chosen)),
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
  const nameOf = crawlerNames(facts.report)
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
          ...(facts.report.unrecorded.includes('statuses')
            ? []
            : [
                share('Redirects', crawlBudget.redirects),
                { ...share('Errors', crawlBudget.errors), link: { view: 'changes' } },
              ]),
        ],
      },
      tableBlock(wasteSection(activity, nameOf)),
      tableBlock(fileTypesSection(activity)),
      tableBlock(parametersTable(activity), 'No page was asked for with a query.'),
      tableBlock(robotsSection(activity, nameOf)),
    ],
  }
}

export const urlsView = (facts: Facts, route: Route): Draft => ({
  title: 'URLs',
  lead: `Search for a path, and open it to see its crawls. ${whose(facts, route)}`,
  blocks: [tableBlock(pathsSection(activityOf(facts.report, route)), 'No path was crawled in this period.')],
})
