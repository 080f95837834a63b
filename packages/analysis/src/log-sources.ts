import { dateOf, HAPROXY, type LogReader, PINO_HTTP, VISITS } from '../../logs/src/index.ts'
import { plural } from '../../terminal/src/index.ts'
import type { Sources } from './report.ts'

/** The length of the smartphone Googlebot's user agent, whose token comes last. */
const LONGEST_CRAWLER_AGENT = 200
const GAPS_NAMED = 5

/** What was read, and each reason in the logs why the figures may be incomplete. `within` is the days that were asked for. */
export function sourcesOf(logs: LogReader[], within: (day: number) => boolean): Sources {
  const total = (key: 'read' | 'skipped' | 'requests'): number => logs.reduce((sum, log) => sum + log[key], 0)
  const days = logs.flatMap((log) => [...log.days.days])
  return {
    files: logs.map(({ name, formats, read, skipped, firstSkipped }) => ({
      name,
      formats: [...new Set([...formats].map((format) => format.name))],
      read,
      skipped,
      firstSkippedLines: firstSkipped,
    })),
    lines: { read: total('read'), skipped: total('skipped') },
    requests: total('requests'),
    warnings: [...logs.flatMap(warningsAboutLog), aboutMissingDays(days, within)].filter((text) => text !== false),
  }
}

export function warningsAboutLog({
  name,
  skipped,
  firstSkipped,
  isCutShort,
  formats,
  longestUserAgent,
  appLog,
  notes,
}: LogReader): string[] {
  const places = firstSkipped.map((line) => `${name}:${line}`).join(', ')
  return [
    ...[...notes].map((note) => `${name} ${note}`),
    skipped > 0 &&
      `${plural(skipped, 'line')} could not be read: ${places}${skipped > firstSkipped.length ? ' and more' : ''}.`,
    isCutShort && `The gzip data of ${name} ends early. All before that was read.`,
    formats.has(HAPROXY) &&
      longestUserAgent < LONGEST_CRAWLER_AGENT &&
      `HAProxy cuts captures short, and no user agent in ${name} is over ${longestUserAgent} bytes, so the smartphone Googlebot may be missed. Capture User-Agent with len 256.`,
    formats.has(VISITS) &&
      formats.has(PINO_HTTP) &&
      `${name} holds both visits and pino-http lines. So that no request counts twice, only the ${appLog?.name} lines were counted. Use --format to choose.`,
  ].filter((text) => text !== false)
}

export function aboutMissingDays(days: number[], within: (day: number) => boolean): string | false {
  const sorted = [...new Set(days)].sort((a, b) => a - b)
  const gaps = sorted.flatMap((day, at) => {
    const missing = Array.from({ length: (sorted[at + 1] ?? day) - day - 1 }, (_, n) => day + n + 1).filter(within)
    return missing.length > 0 ? [missing] : []
  })
  const named = gaps
    .slice(0, GAPS_NAMED)
    .map((gap) => [...new Set([gap[0], gap.at(-1)] as number[])].map(dateOf).join(' to '))
  return (
    gaps.length > 0 &&
    `Nothing was logged on ${plural(gaps.flat().length, 'day')}: ${named.join(', ')}${gaps.length > GAPS_NAMED ? ' and more' : ''}. If a log is missing, the figures are too low.`
  )
}
