import type { CrawlerFigures, Day } from '../../../analysis/src/index.ts'
import { duration, percent, requestsIn, size } from '../../../terminal/src/index.ts'
import { fileTypesSection, pathsSection, robotsSection, statusSection } from '../crawl-sections.ts'
import { ownRequests } from '../operators.ts'
import { googlebotSection } from '../sections.ts'
import { claimsChart, requestsChart, speedChart, tile } from './charts.ts'
import { sectionsTable } from './sections.ts'
import { ruleLines } from './settings-lines.ts'
import { activityOf, type Draft, type Facts, previousOf, type Route, type Tile, tableBlock } from './view.ts'

function averageMs(days: Day[]): number | undefined {
  const timed = days.filter((day) => day.averageMs !== undefined)
  return timed.length > 0
    ? timed.reduce((sum, day) => sum + (day.averageMs ?? 0) * day.requests, 0) / requestsIn(timed)
    : undefined
}

export function crawlerView(facts: Facts, route: Route): Draft {
  const { report } = facts
  const { crawler: id = 'googlebot' } = route
  const previous = previousOf(facts)
  const [now, before] = [report, previous].map((period) => period?.crawlers.find((row) => row.id === id))
  const known = now ?? before
  if (!known) return { title: id, lead: 'No request claimed this crawler in this period.', blocks: [] }

  const activity = activityOf(report, { crawler: id })
  const of = (label: string, figure: (row: CrawlerFigures) => number, show?: (value: number) => string): Tile =>
    tile(label, now ? figure(now) : 0, previous && (before ? figure(before) : 0), show)
  const speed = averageMs(activity.days)
  const earlierDays = previous && (before?.days ?? [])
  const { verified = 0, unverifiable = 0 } = now ?? {}
  return {
    title: known.name,
    lead: `Operator: ${known.operator}. Category: ${known.category}. ${percent(verified, verified + unverifiable)} of its own requests are verified.`,
    blocks: [
      {
        kind: 'tiles',
        tiles: [
          of('Requests', (row) => ownRequests(row, report.verifiedOnly)),
          { ...of('Errors', (row) => row.crawlBudget.errors), link: { view: 'changes', crawler: id } },
          of('Sent', (row) => row.bytes, size),
          ...(speed === undefined
            ? []
            : [tile('Average response', speed, before && averageMs(before.days), (ms) => duration(Math.round(ms)))]),
          { ...of("Impostors' requests", (row) => row.spoofed), link: { view: 'new', crawler: id } },
        ],
      },
      facts.dates.length > 2
        ? requestsChart('Requests by day', facts, activity.days, earlierDays)
        : claimsChart(activity.timeline, report.timeZone),
      facts.dates.length > 2 && speedChart(facts, activity.days, earlierDays),
      ruleLines(known),
      tableBlock(statusSection(activity)),
      tableBlock(fileTypesSection(activity)),
      tableBlock(sectionsTable(facts, { crawler: id })),
      tableBlock(pathsSection(activity)),
      id === 'googlebot' && tableBlock(googlebotSection(report)),
      tableBlock(robotsSection(activity)),
    ],
  }
}
