// What crawlers did on the site: one of them, or all together.
import type { ActivityFigures } from '../../analysis/src/index.ts'
import { duration, percent, plural, requestsIn } from '../../terminal/src/index.ts'
import type { NameOf } from './names.ts'
import { counted, crawlerCell, type Section, sectionCell, shareOf, sized, timed, urlCell } from './section.ts'

export function statusSection({ statusCodes, crawlBudget: { errors, redirects } }: ActivityFigures): Section {
  const answered = requestsIn(statusCodes)
  const lost = `Crawl budget wasted: ${percent(errors + redirects, answered)}, to ${plural(errors, 'error')} and ${plural(redirects, 'redirect')}.`
  return {
    id: 'status',
    title: 'Status codes',
    sentences: answered > 0 ? [lost] : [],
    columns: ['Status', 'Requests', 'Share'],
    rows: statusCodes.map(({ code, requests }) => [String(code), counted(requests), shareOf(requests, answered)]),
  }
}

export const fileTypesSection = ({ fileTypes }: ActivityFigures): Section => ({
  id: 'file-types',
  title: 'File types',
  sentences: [],
  columns: ['Type', 'Requests', 'Share', 'Sent'],
  rows: fileTypes.map(({ type, requests, bytes }) => [
    type,
    counted(requests),
    shareOf(requests, requestsIn(fileTypes)),
    sized(bytes),
  ]),
})

export const pathsSection = ({ paths, rowCounts }: ActivityFigures): Section => ({
  id: 'paths',
  title: 'Most crawled paths',
  sentences: [],
  columns: ['Path', 'Requests', 'Errors', 'Redirects'],
  rows: paths.map((row) => [urlCell(row, row.path), ...[row.requests, row.errors, row.redirects].map(counted)]),
  rowCount: rowCounts.paths,
})

export const robotsSection = ({ robots, rowCounts }: ActivityFigures, nameOf: NameOf): Section => ({
  id: 'robots',
  title: 'Forbidden by robots.txt',
  sentences: robots ? [`${plural(robots.requests, 'request')} asked for a path that the file now forbids.`] : [],
  columns: ['Path', 'Crawler', 'Requests'],
  rows:
    robots?.paths.map((row) => [
      urlCell(row, row.path),
      crawlerCell(row.crawler, nameOf(row.crawler)),
      counted(row.requests),
    ]) ?? [],
  rowCount: rowCounts.robots,
})

const CRAWLERS_NAMED = 3

export function wasteSection(
  { waste: { urls, onQueries }, fileTypes, rowCounts }: ActivityFigures,
  nameOf: NameOf,
): Section {
  const named = (ids: string[]): string =>
    ids.slice(0, CRAWLERS_NAMED).map(nameOf).join(', ') +
    (ids.length > CRAWLERS_NAMED ? ` +${ids.length - CRAWLERS_NAMED}` : '')
  return {
    id: 'waste',
    title: 'URLs that waste crawl budget',
    sentences:
      onQueries > 0 ? [`${percent(onQueries, requestsIn(fileTypes))} of requests were for a page with a query.`] : [],
    columns: ['URL', 'Why', 'Crawlers', 'Requests'],
    rows: urls.map((row) => [
      urlCell(row, row.url),
      row.kind === 'query' ? 'query' : `${row.kind} ${row.status}`,
      row.crawlers.length === 1 ? crawlerCell(row.crawlers[0] as string, named(row.crawlers)) : named(row.crawlers),
      counted(row.requests),
    ]),
    rowCount: rowCounts.waste,
  }
}

function siteSection({ sections, responseTimes: times, rowCounts }: ActivityFigures): Section {
  return {
    id: 'sections',
    title: times ? 'Sections of the site, and response times' : 'Sections of the site',
    sentences: times
      ? [
          `Half of the responses took up to ${duration(times.medianMs)}, and 95% up to ${duration(times.p95Ms)}. The slowest took ${duration(times.maxMs)}.`,
        ]
      : [],
    columns: ['Section', 'Requests', 'Errors', 'Redirects', 'Sent', ...(times ? ['Average'] : [])],
    rows: sections.map((row) => [
      sectionCell(row, row.section),
      ...[row.requests, row.errors, row.redirects].map(counted),
      sized(row.bytes),
      ...(times ? [timed(row.averageMs)] : []),
    ]),
    rowCount: rowCounts.sections,
  }
}

export const crawlSections = (activity: ActivityFigures, nameOf: NameOf): Section[] =>
  [statusSection, fileTypesSection, wasteSection, siteSection, pathsSection, robotsSection].map((section) =>
    section(activity, nameOf),
  )
