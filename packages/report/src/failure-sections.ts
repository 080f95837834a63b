// What broke, and when it began.
import { isDenial, isOverload, sectionOf, sumOf } from '../../analysis/src/index.ts'
import { MINUTE } from '../../core/src/shared/index.ts'
import type { Failure, HistoryReport } from '../../history/src/index.ts'
import { count, requestsIn } from '../../terminal/src/index.ts'
import { crawlerNames, type NameOf } from './names.ts'
import { counted, crawlerCell, momentIn, type Section, urlCell } from './section.ts'

const SECTIONS_NAMED = 3
/** Failures belong together if fewer than this many usual requests, or these minutes, lie between their starts. */
const TOGETHER = { requests: 5, ms: 10 * MINUTE, timesInOpenSection: 24 }
/** Crawlers meet dead URLs all day, so it takes more of those to make an incident. */
const MIN_URLS = { failing: 3, missing: 10 }

export const failuresSection = (report: HistoryReport, nameOf: NameOf = crawlerNames(report)): Section => ({
  id: 'failures',
  title: 'URLs that failed',
  sentences: [],
  columns: ['URL', 'Crawler', 'Last error', 'Began', 'Ended', 'Requests'],
  rows: report.failures.map((failure) => [
    urlCell(failure, failure.url),
    crawlerCell(failure.crawler, nameOf(failure.crawler)),
    String(failure.status),
    momentIn(report.timeZone, failure.since),
    failure.until ? momentIn(report.timeZone, failure.until) : 'not yet',
    counted(failure.requests),
  ]),
})

const kindOf = ({ status }: Failure): string =>
  isDenial(status) ? 'denied' : isOverload(status) ? 'overloaded' : 'missing'
const urlsIn = (failures: Failure[]): number => new Set(failures.map(({ url }) => url)).size

const sectionIn = ({ url }: Failure): string => sectionOf(url.split('?')[0] as string)

/** A crawler finds the URLs of one broken section slowly, so an incident that is mostly open waits longer for those. */
function belongsTo(incident: Failure[], failure: Failure, maxPause: number): boolean {
  const pause = Date.parse(failure.since) - Date.parse((incident.at(-1) as Failure).since)
  if (pause <= maxPause) return true
  if (
    kindOf(failure) === 'missing' ||
    incident.length < MIN_URLS.failing ||
    pause > TOGETHER.timesInOpenSection * maxPause
  )
    return false
  const open = incident.filter(({ until }) => !until || until > failure.since)
  return open.length > incident.length / 2 && open.some((other) => sectionIn(other) === sectionIn(failure))
}

/** URLs that began to fail together, in the same way and on one host. */
function incidentsOf({ failures, period, totals }: HistoryReport): Failure[][] {
  const usualPause = period ? (Date.parse(period.to) - Date.parse(period.from)) / (totals.verified || sumOf(totals)) : 0
  const maxPause = Math.max(TOGETHER.ms, TOGETHER.requests * usualPause)
  const incidents: Failure[][] = []
  const latest = new Map<string, Failure[]>()
  for (const failure of [...failures].sort((a, b) => Date.parse(a.since) - Date.parse(b.since))) {
    const key = `${failure.host} ${kindOf(failure)}`
    const incident = latest.get(key)
    if (incident && belongsTo(incident, failure, maxPause)) incident.push(failure)
    else latest.set(key, incidents[incidents.push([failure]) - 1] as Failure[])
  }
  return incidents
    .filter(
      (incident) => urlsIn(incident) >= MIN_URLS[kindOf(incident[0] as Failure) === 'missing' ? 'missing' : 'failing'],
    )
    .reverse()
}

export function incidentsSection(report: HistoryReport): Section {
  const when = (iso: string): string => momentIn(report.timeZone, iso)
  const rows = incidentsOf(report).map((incident) => {
    const { since, host = '' } = incident[0] as Failure
    const lastBreak = (incident.at(-1) as Failure).since
    // A crawler comes back to each URL at its own time, so the first good answer after the last break marks the end.
    const [end] = incident.flatMap(({ until }) => (until && until >= lastBreak ? until : [])).sort()
    const sections = [...new Set(incident.map(sectionIn))]
    const more = sections.length > SECTIONS_NAMED ? ` and ${count(sections.length - SECTIONS_NAMED)} more` : ''
    return [
      when(since),
      end ? when(end) : 'not yet',
      [...new Set(incident.map(({ status }) => status))].join(', '),
      counted(urlsIn(incident)),
      counted(urlsIn(incident.filter(({ until }) => !until))),
      counted(requestsIn(incident)),
      `${host && `${host}: `}${sections.slice(0, SECTIONS_NAMED).join(', ')}${more}`,
    ]
  })
  return {
    id: 'incidents',
    title: 'Incidents',
    sentences:
      rows.length > 0
        ? ['URLs that began to fail together. A URL is open until the crawler has come back and got a good answer.']
        : [],
    columns: ['Began', 'First mended', 'Error', 'URLs', 'Open', 'Requests', 'Sections'],
    rows,
  }
}
