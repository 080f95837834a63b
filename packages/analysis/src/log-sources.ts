import { stemOf } from '../../files/src/index.ts'
import { HAPROXY, type LogSummary, PINO_HTTP, VISITS } from '../../logs/src/index.ts'
import { plural } from '../../terminal/src/index.ts'
import type { Sources } from './report.ts'

/** The length of the smartphone Googlebot's user agent, whose token comes last. */
const LONGEST_CRAWLER_AGENT = 200

/** What was read, and each reason in the logs why the figures may be incomplete. */
export function sourcesOf(logs: LogSummary[], requests: number): Omit<Sources, 'gaps' | 'unrecorded'> {
  const total = (key: 'read' | 'skipped'): number => logs.reduce((sum, { counts }) => sum + counts[key], 0)
  return {
    files: logs.map(({ name, counts: { formats, read, skipped, firstSkipped } }) => ({
      name,
      formats: formats.map((format) => format.name),
      read,
      skipped,
      firstSkippedLines: firstSkipped,
    })),
    lines: { read: total('read'), skipped: total('skipped') },
    requests,
    warnings: logs.flatMap(warningsAboutLog),
  }
}

export function warningsAboutLog(log: LogSummary): string[] {
  const { name, isCutShort } = log
  const { skipped, firstSkipped, longestUserAgent, appLog, notes } = log.counts
  const places = firstSkipped.map((line) => `${name}:${line}`).join(', ')
  return [
    ...[...notes].map((note) => `${name} ${note}`),
    skipped > 0 &&
      `${plural(skipped, 'line')} could not be read: ${places}${skipped > firstSkipped.length ? ' and more' : ''}.`,
    isCutShort && `The gzip data of ${name} ends early. All before that was read.`,
    log.hasFormat(HAPROXY) &&
      longestUserAgent < LONGEST_CRAWLER_AGENT &&
      `HAProxy cuts captures short, and no user agent in ${name} is over ${longestUserAgent} bytes, so the smartphone Googlebot may be missed. Capture User-Agent with len 256.`,
    log.hasFormat(VISITS) &&
      log.hasFormat(PINO_HTTP) &&
      `${name} holds both visits and pino-http lines. So that no request counts twice, only the ${appLog?.name} lines were counted. Use --format to choose.`,
  ].filter((text) => text !== false)
}

/** Logs of different names are often those of different sites, whose figures would be mixed. */
export function aboutMixedSites(pathsWithoutHost: string[]): string[] {
  const names = [
    ...new Map(pathsWithoutHost.filter((path) => path !== '-').map((path) => [stemOf(path), path])).values(),
  ]
  if (names.length < 2) return []
  return [
    `${names.slice(0, 2).join(' and ')} name no host, so they count as one site. If they are not, use --site NAME, or a pattern such as '{host}.access.log*'.`,
  ]
}
