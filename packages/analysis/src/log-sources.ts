import { dateOf, HAPROXY, type LogSummary, PINO_HTTP, type TimeZone, VISITS } from '../../logs/src/index.ts'
import { plural } from '../../terminal/src/index.ts'
import type { Span } from './recorded-time.ts'
import type { Sources } from './report.ts'
import { coversDay, type Scope } from './scope.ts'

/** The length of the smartphone Googlebot's user agent, whose token comes last. */
const LONGEST_CRAWLER_AGENT = 200
const GAPS_NAMED = 5

/** What was read, and each reason in the logs why the figures may be incomplete. */
export function sourcesOf(logs: LogSummary[], requests: number): Sources {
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

export function aboutMissingDays(recorded: Span[], scope: Scope, zone: TimeZone): string[] {
  const days = new Set<number>()
  for (const { from, to } of recorded) for (let day = zone.dayOf(from); day <= zone.dayOf(to); day++) days.add(day)
  const within = (day: number): boolean => coversDay(scope, zone, day)
  const sorted = [...days].sort((a, b) => a - b)
  const gaps = sorted.flatMap((day, at) => {
    const missing = Array.from({ length: (sorted[at + 1] ?? day) - day - 1 }, (_, n) => day + n + 1).filter(within)
    return missing.length > 0 ? [missing] : []
  })
  const named = gaps
    .slice(0, GAPS_NAMED)
    .map((gap) => [...new Set([gap[0], gap.at(-1)] as number[])].map(dateOf).join(' to '))
  if (gaps.length === 0) return []
  return [
    `Nothing was logged on ${plural(gaps.flat().length, 'day')}: ${named.join(', ')}${gaps.length > GAPS_NAMED ? ' and more' : ''}. If a log is missing, the figures are too low.`,
  ]
}
