// The views about one path, one impostor's address or one unknown bot. The dashboard has their single requests.
import { isError, isRedirect, shownPath, shownUserAgent, Timeline } from '../../../analysis/src/index.ts'
import { pathOf, queryOf } from '../../../core/src/shared/index.ts'
import type { FocusedRequest } from '../../../history/src/index.ts'
import { TimeZone } from '../../../logs/src/index.ts'
import { clip, count, requestsIn } from '../../../terminal/src/index.ts'
import { changesSection } from '../change-sections.ts'
import { failuresSection } from '../failure-sections.ts'
import { crawlerNames } from '../names.ts'
import { type Cell, counted, crawlerCell, momentIn, type Section, sized, timed, urlCell } from '../section.ts'
import { why } from '../unproved-sections.ts'
import { byCrawlerTable, isOnHost } from './sections.ts'
import { namingLine } from './settings-lines.ts'
import { type Block, type Draft, type Facts, type Route, tableBlock } from './view.ts'

export const MAX_FOCUSED = 50_000

const ONLY_SUMS = 'This file has only the sums. "botvouch dashboard" lists every request.'

const aboutLimit = (requests: FocusedRequest[]): string =>
  requests.length >= MAX_FOCUSED ? ` Only the last ${count(MAX_FOCUSED)} requests are counted here.` : ''

/** Each group of requests with the same key, the largest first. */
function groupsOf(
  requests: FocusedRequest[],
  keyOf: (request: FocusedRequest) => string | undefined,
): [first: FocusedRequest, all: FocusedRequest[]][] {
  const groups = new Map<string | undefined, FocusedRequest[]>()
  for (const request of requests) if (!groups.get(keyOf(request))?.push(request)) groups.set(keyOf(request), [request])
  return [...groups.values()]
    .sort((a, b) => requestsIn(b) - requestsIn(a))
    .map((all) => [all[0] as FocusedRequest, all])
}

const tableOf = (id: string, title: string, columns: string[], rows: Cell[][]): Section => ({
  id,
  title,
  sentences: [],
  columns,
  rows,
})

const posedAs = ({ verdict }: FocusedRequest): Cell =>
  verdict ? crawlerCell(verdict.crawler.id, verdict.crawler.name) : ''

const requestsTable = (id: string, title: string, requests: FocusedRequest[], timeZone: string): Section =>
  tableOf(
    id,
    title,
    ['When', id === 'crawls' ? 'Crawler' : 'Posed as', 'Verdict', 'Status', 'Sent', 'Took', 'Address', 'Query'],
    requests.map((request) => {
      const { time, verdict, status, bytes, durationMs, target = '' } = request
      const ip = verdict?.ip ?? ''
      return [
        momentIn(timeZone, new Date(time).toISOString()),
        posedAs(request),
        verdict?.status ?? '',
        String(status ?? ''),
        bytes === undefined ? { value: 0, text: '' } : sized(bytes),
        timed(durationMs),
        verdict?.status === 'spoofed' ? { text: ip, link: { view: 'impostor', ip } } : ip,
        clip(queryOf(target) ?? '', 200),
      ]
    }),
  )

export function urlView({ report, requests }: Facts, route: Route): Draft {
  const { path = '/', site = '' } = route
  const title = site + path
  const isIt = (url: string, row: { host?: string | undefined }): boolean =>
    isOnHost(route, row) && url.split('?')[0] === shownPath(path)
  const isChosen = (crawler: string | undefined): boolean => !route.crawler || crawler === route.crawler
  const nameOf = crawlerNames({
    crawlers: [...report.crawlers, ...(requests ?? []).flatMap(({ verdict }) => verdict?.crawler ?? [])],
  })
  const isOurs = (row: { url: string; crawler: string; host?: string | undefined }): boolean =>
    isIt(row.url, row) && isChosen(row.crawler)
  const ours = 'changes' in report && {
    ...report,
    changes: report.changes.filter(isOurs),
    failures: report.failures.filter(isOurs),
  }
  const troubles = [ours && tableBlock(failuresSection(ours, nameOf)), ours && tableBlock(changesSection(ours, nameOf))]
  if (!requests) {
    const sums = byCrawlerTable(report.crawlers, ({ paths }) => paths.filter((row) => isIt(row.path, row)))
    return {
      title,
      lead: ONLY_SUMS,
      blocks: [...troubles, tableBlock(sums, 'It is not among the most crawled paths.')],
    }
  }

  const chosen = requests.filter(({ verdict }) => isChosen(verdict?.crawler.id))
  const isOwn = ({ verdict }: FocusedRequest): boolean =>
    verdict?.status === 'verified' || (verdict?.status === 'unverifiable' && !report.verifiedOnly)
  const own = chosen.filter(isOwn)
  const byCrawler = groupsOf(own, ({ verdict }) => verdict?.crawler.id).map(([first, all]) => [
    posedAs(first),
    ...[
      all,
      all.filter(({ status, blocked }) => isError(status) && !blocked),
      all.filter(({ status }) => isRedirect(status)),
    ].map((some) => counted(requestsIn(some))),
  ])
  return {
    title,
    lead: `With any query. For ${route.crawler ? nameOf(route.crawler) : 'all crawlers'}.${aboutLimit(requests)}`,
    blocks: [
      ...troubles,
      tableBlock(tableOf('by-crawler', 'By crawler', ['Crawler', 'Requests', 'Errors', 'Redirects'], byCrawler)),
      tableBlock(
        requestsTable('crawls', 'Every crawl', own, report.timeZone),
        'No crawl of it was recorded in this period.',
      ),
      tableBlock(
        requestsTable(
          'unproved',
          report.verifiedOnly ? 'Requests that were not verified' : "Impostors' requests",
          chosen.filter((request) => !isOwn(request)),
          report.timeZone,
        ),
      ),
    ],
  }
}

function overTime(requests: FocusedRequest[], timeZone: string): Block<Section> | false {
  const [zone, timeline] = [new TimeZone(timeZone), new Timeline()]
  for (const { time, requests: count } of requests) timeline.add(zone.toWall(time), zone.toWall(time), 'spoofed', count)
  const { buckets } = timeline.figures(zone)
  const series = [{ name: 'Requests', tone: 'warning' as const, values: buckets.map(({ spoofed }) => spoofed) }]
  return (
    buckets.length > 0 && {
      kind: 'chart',
      title: 'Requests over time',
      unit: 'requests',
      labels: buckets.map(({ start }) => momentIn(timeZone, start)),
      series,
    }
  )
}

const userAgentsTable = (requests: FocusedRequest[]): Section =>
  tableOf(
    'user-agents',
    'User agents',
    ['User agent', 'Requests'],
    groupsOf(requests, ({ userAgent }) => shownUserAgent(userAgent)).map(([first, all]) => [
      shownUserAgent(first.userAgent) || '(none)',
      counted(requestsIn(all)),
    ]),
  )

const totalTiles = (requests: FocusedRequest[], timeZone: string): Block<Section> | false =>
  requests.length > 0 && {
    kind: 'tiles',
    tiles: [
      { label: 'Requests', value: count(requestsIn(requests)) },
      ...(['First', 'Last'] as const).map((label) => {
        const [value = '', note] = momentIn(
          timeZone,
          new Date(requests.at(label === 'First' ? -1 : 0)?.time ?? 0).toISOString(),
        ).split(' ')
        return { label: `${label} request`, value, note }
      }),
    ],
  }

export function impostorView({ report, requests }: Facts, { ip = '' }: Route): Draft {
  if (!requests) {
    const row = report.spoofers.find((spoofer) => spoofer.ip === ip)
    const rows =
      row?.claims.map(({ crawler, requests }) => [
        crawlerNames(report)(crawler),
        why(row.reason),
        row.hostname ?? '',
        counted(requests),
      ]) ?? []
    return {
      title: ip,
      lead: ONLY_SUMS,
      blocks: [
        tableBlock(tableOf('reasons', 'Why it is an impostor', ['Posed as', 'Why', 'Its DNS name', 'Requests'], rows)),
      ],
    }
  }
  const reasonOf = ({ verdict }: FocusedRequest): string[] =>
    verdict?.status === 'spoofed' ? [why(verdict.reason), verdict.hostname ?? ''] : []
  const reasons = groupsOf(requests, (request) => `${request.verdict?.crawler.id} ${reasonOf(request)}`).map(
    ([first, all]) => [posedAs(first), ...reasonOf(first), counted(requestsIn(all))],
  )
  const pathIn = ({ target = '/' }: FocusedRequest): string => shownPath(pathOf(target))
  const urls = groupsOf(requests, (request) => `${request.host} ${pathIn(request)}`).map(([latest, all]) => [
    urlCell(latest, pathIn(latest)),
    String(latest.status ?? ''),
    counted(requestsIn(all)),
  ])
  return {
    title: ip,
    lead: `${requests.length > 0 ? "This address used a crawler's name, and is not that crawler." : 'No false request from this address was recorded in this period.'}${aboutLimit(requests)}`,
    blocks: [
      totalTiles(requests, report.timeZone),
      tableBlock(tableOf('reasons', 'Why it is an impostor', ['Posed as', 'Why', 'Its DNS name', 'Requests'], reasons)),
      overTime(requests, report.timeZone),
      tableBlock(userAgentsTable(requests)),
      tableBlock(tableOf('urls', 'What it asked for', ['Path', 'Last status', 'Requests'], urls)),
    ],
  }
}

export function botView({ report, requests }: Facts, { bot: name = '' }: Route): Draft {
  const sums = report.otherBots.filter((row) => row.name === name).map((row) => ({ ...row, time: 0 }))
  const line = namingLine({ name, userAgent: (requests ?? sums)[0]?.userAgent ?? '' })
  return {
    title: name,
    lead: `Its user agent is a bot's, but names no crawler that botvouch knows. So nothing about it is verified.${requests ? aboutLimit(requests) : ` ${ONLY_SUMS}`}`,
    blocks: [
      requests && totalTiles(requests, report.timeZone),
      requests && overTime(requests, report.timeZone),
      tableBlock(userAgentsTable(requests ?? sums), 'No request of it was recorded in this period.'),
      line !== '' && {
        kind: 'settings',
        title: 'For botvouch.yaml, under crawlers, after "- all"',
        lines: [['To give it a name that rules can use. This line alone refuses nothing.', line]],
      },
    ],
  }
}
