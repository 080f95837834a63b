// What verified crawlers did on the site.
import type { Report, WasteKind } from '../../analysis/src/index.ts'
import { duration, percent, plural, requestsIn } from '../../terminal/src/index.ts'
import { type Cell, counted, type Section, sized } from './section.ts'

function googlebotSection({ googlebot: { smartphone, desktop, chromeVersions } }: Report): Section {
  const requests = smartphone + desktop
  return {
    id: 'googlebot',
    title: 'Googlebot',
    sentences:
      requests > 0
        ? [
            `${percent(smartphone, requests)} of its ${plural(requests, 'verified request')} came from the smartphone crawler.`,
          ]
        : [],
    columns: ['Chrome version', 'Requests'],
    rows: chromeVersions.map(({ version, requests }) => [version, counted(requests)]),
  }
}

function statusSection({ statusCodes, crawlBudget: { errors, redirects } }: Report): Section {
  const answered = requestsIn(statusCodes)
  const lost = `Crawl budget lost: ${percent(errors + redirects, answered)}, to ${plural(errors, 'error')} and ${plural(redirects, 'redirect')}.`
  return {
    id: 'status',
    title: 'Status codes for verified crawlers',
    sentences: answered > 0 ? [lost] : [],
    columns: ['Status', 'Requests', 'Share'],
    rows: statusCodes.map(({ code, requests }) => [
      String(code),
      counted(requests),
      { value: requests, text: percent(requests, answered) },
    ]),
  }
}

const pathsSection = ({ paths }: Report): Section => ({
  id: 'paths',
  title: 'Most crawled paths',
  sentences: [],
  columns: ['Path', 'Requests', 'Errors', 'Redirects'],
  rows: paths.map(({ path, requests, errors, redirects }) => [path, ...[requests, errors, redirects].map(counted)]),
})

const robotsSection = ({ robots }: Report): Section => ({
  id: 'robots',
  title: 'Forbidden by robots.txt',
  sentences: robots
    ? [`Verified crawlers made ${plural(robots.requests, 'request')} for paths that the file now forbids them.`]
    : [],
  columns: ['Crawler', 'Path', 'Requests'],
  rows: robots?.paths.map(({ crawler, path, requests }) => [crawler, path, counted(requests)]) ?? [],
})

const WASTE: Record<WasteKind, string> = { error: 'error', redirect: 'redirect', query: 'query parameters' }

const wasteSection = ({ waste: { urls, withQuery }, totals }: Report): Section => ({
  id: 'waste',
  title: 'URLs that waste crawl budget',
  sentences: withQuery > 0 ? [`${percent(withQuery, totals.verified)} of verified requests had query parameters.`] : [],
  columns: ['URL', 'Why', 'Requests'],
  rows: urls.map(({ url, kind, status, requests }) => [
    url,
    kind === 'query' ? WASTE[kind] : `${WASTE[kind]} ${status}`,
    counted(requests),
  ]),
})

function siteSection({ sections, responseTimes: times }: Report): Section {
  const timed = (ms: number | undefined): Cell => ({ value: ms ?? 0, text: ms === undefined ? '' : duration(ms) })
  return {
    id: 'sections',
    title: times ? 'Sections of the site, and response times' : 'Sections of the site',
    sentences: times
      ? [
          `Half of the responses took up to ${duration(times.medianMs)}, and 95% up to ${duration(times.p95Ms)}. The slowest took ${duration(times.maxMs)}.`,
        ]
      : [],
    columns: ['Section', 'Requests', 'Errors', 'Redirects', 'Sent', ...(times ? ['Average'] : [])],
    rows: sections.map(({ section, requests, errors, redirects, bytes, averageMs }) => [
      section,
      ...[requests, errors, redirects].map(counted),
      sized(bytes),
      ...(times ? [timed(averageMs)] : []),
    ]),
  }
}

export const CRAWL_SECTIONS: ((report: Report) => Section)[] = [
  googlebotSection,
  statusSection,
  wasteSection,
  siteSection,
  pathsSection,
  robotsSection,
]
