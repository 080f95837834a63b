import type { CrawlerFigures, Day, Unrecorded } from '../../../analysis/src/index.ts'
import { duration, requestsIn, size } from '../../../terminal/src/index.ts'
import { fileTypesSection, pathsSection, robotsSection, statusSection } from '../crawl-sections.ts'
import { categoryName, crawlerNames, operatorName } from '../names.ts'
import { googlebotSection } from '../sections.ts'
import { claimsChart, requestsChart, speedChart, tile, tileOf } from './charts.ts'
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
  if (!known)
    return {
      title: id === 'googlebot' ? 'Googlebot' : id,
      lead: 'This crawler did not come in this period.',
      blocks: [],
    }

  const activity = activityOf(report, { crawler: id })
  const of = (
    label: string,
    figure: (row: CrawlerFigures) => number,
    needs?: Unrecorded,
    show?: (value: number) => string,
  ): Tile =>
    tileOf(facts, label, ({ crawlers }) => crawlers.filter((row) => row.id === id).map(figure)[0] ?? 0, needs, show)
  const nameOf = crawlerNames(report)
  const speed = averageMs(activity.days)
  const earlierDays = previous && (before?.days ?? [])
  return {
    title: known.name,
    lead: `Operator: ${operatorName(known.operator)}. Category: ${categoryName(known.category)}. The charts and tables count its verified ${report.verifiedOnly ? '' : 'and its unverifiable '}requests.`,
    needs: ['responseTimes'],
    compares: true,
    blocks: [
      {
        kind: 'tiles',
        tiles: [
          of('Verified requests', (row) => row.verified),
          of('Unverifiable', (row) => row.unverifiable),
          { ...of('Errors', (row) => row.crawlBudget.errors, 'statuses'), link: { view: 'changes', crawler: id } },
          of('Sent', (row) => row.bytes, 'bytes', size),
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
      ruleLines(known, report),
      tableBlock(statusSection(activity)),
      tableBlock(fileTypesSection(activity)),
      tableBlock(sectionsTable(facts, { crawler: id })),
      tableBlock(pathsSection(activity)),
      id === 'googlebot' && tableBlock(googlebotSection(report)),
      !facts.isPartial && tableBlock(robotsSection(activity, nameOf)),
    ],
  }
}
