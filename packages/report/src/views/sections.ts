import { type ActivityFigures, type CrawlerFigures, sectionOf } from '../../../analysis/src/index.ts'
import { count, requestsIn } from '../../../terminal/src/index.ts'
import { growth } from '../change-sections.ts'
import { pathsSection } from '../crawl-sections.ts'
import { type Cell, counted, crawlerCell, type Section, sectionCell, sized, timed } from '../section.ts'
import { activityOf, type Draft, type Facts, previousOf, type Route, tableBlock } from './view.ts'

/** What the lead says of the crawler that the address names. */
export const whose = ({ report }: Facts, { crawler }: Route): string =>
  crawler ? `For ${report.crawlers.find(({ id }) => id === crawler)?.name ?? crawler}.` : 'For all crawlers.'

type SectionRow = ActivityFigures['sections'][number]

/** With a period before, those that gained or lost most come first. */
export function sectionsTable(facts: Facts, route: Route): Section {
  const previous = facts.isPartial ? undefined : previousOf(facts)
  const { sections, rowCounts } = activityOf(facts.report, route)
  const keyOf = ({ host, section }: SectionRow): string => `${host} ${section}`
  const earlier = new Map((previous ? activityOf(previous, route).sections : []).map((row) => [keyOf(row), row]))
  const current = new Set(sections.map(keyOf))
  // A section that a cut table lacks may not be gone.
  const gone =
    rowCounts.sections > sections.length ? [] : [...earlier.values()].filter((row) => !current.has(keyOf(row)))
  const rows = [
    ...sections,
    ...gone.map((row) => ({ ...row, requests: 0, errors: 0, redirects: 0, bytes: 0, averageMs: undefined })),
  ].map((row) => ({ ...row, before: earlier.get(keyOf(row))?.requests ?? 0 }))
  const isTimed = rows.some(({ averageMs }) => averageMs !== undefined)
  return {
    id: 'sections',
    title: 'Sections of the site',
    sentences: [],
    columns: [
      'Section',
      'Requests',
      ...(previous ? ['Before', 'Difference', 'Change'] : []),
      'Errors',
      'Redirects',
      'Sent',
      ...(isTimed ? ['Average'] : []),
    ],
    rows: rows
      .sort((a, b) => Math.abs(b.requests - b.before) - Math.abs(a.requests - a.before))
      .map((row) => [
        sectionCell(row, row.section),
        counted(row.requests),
        ...(previous
          ? [
              counted(row.before),
              {
                value: row.requests - row.before,
                text: `${row.requests > row.before ? '+' : ''}${count(row.requests - row.before)}`,
              },
              growth(row.requests, row.before),
            ]
          : []),
        counted(row.errors),
        counted(row.redirects),
        sized(row.bytes),
        ...(isTimed ? [timed(row.averageMs)] : []),
      ]),
    rowCount: rowCounts.sections,
  }
}

export const sectionsView = (facts: Facts, route: Route): Draft => ({
  title: 'Sections',
  lead: `A section is the first folder of a path. ${whose(facts, route)}`,
  needs: ['responseTimes'],
  compares: true,
  blocks: [tableBlock(sectionsTable(facts, route), 'No path was crawled in this period.')],
})

type Figures = { requests: number; errors: number; redirects: number }

/** A row for each crawler that has any of the rows. */
export function byCrawlerTable(crawlers: CrawlerFigures[], rowsOf: (crawler: CrawlerFigures) => Figures[]): Section {
  const sum = (rows: Figures[], key: keyof Figures): Cell => counted(rows.reduce((total, row) => total + row[key], 0))
  return {
    id: 'by-crawler',
    title: 'By crawler',
    sentences: [],
    columns: ['Crawler', 'Requests', 'Errors', 'Redirects'],
    rows: crawlers
      .map((crawler) => ({ crawler, rows: rowsOf(crawler) }))
      .filter(({ rows }) => rows.length > 0)
      .sort((a, b) => requestsIn(b.rows) - requestsIn(a.rows))
      .map(({ crawler, rows }) => [
        crawlerCell(crawler.id, crawler.name),
        sum(rows, 'requests'),
        sum(rows, 'errors'),
        sum(rows, 'redirects'),
      ]),
  }
}

export const isOnHost = ({ site }: Route, row: { host?: string | undefined }): boolean => !site || row.host === site

export function sectionView(facts: Facts, route: Route): Draft {
  const { section = '/', site = '' } = route
  const activity = activityOf(facts.report, route)
  const paths = activity.paths.filter((row) => isOnHost(route, row) && sectionOf(row.path) === section)
  const sentences = activity.truncated.paths ? ['Only the most crawled paths of the site are in this report.'] : []
  return {
    title: site + section,
    lead: `A section of the site. ${whose(facts, route)}`,
    blocks: [
      tableBlock(
        byCrawlerTable(facts.report.crawlers, ({ sections }) =>
          sections.filter((row) => isOnHost(route, row) && row.section === section),
        ),
        'It was not crawled in this period.',
      ),
      tableBlock({ ...pathsSection({ ...activity, paths }), sentences, rowCount: undefined }),
    ],
  }
}
