import { HAPROXY, type LogReader, PINO_HTTP, VISITS } from '../../logs/src/index.ts'
import { count, plural } from '../../terminal/src/index.ts'
import type { Tally } from './tally.ts'
import { sumOf } from './timeline.ts'
import { MAX_ROWS } from './top-table.ts'

/** The length of the smartphone Googlebot's user agent, whose token comes last. */
const LONGEST_CRAWLER_AGENT = 200

/** Each reason why the figures may be incomplete, and what to do about it. */
export const warningsAbout = (logs: LogReader[], tally: Tally): string[] =>
  [
    ...aboutCopies(logs),
    ...logs.flatMap(aboutLog),
    ...aboutAddresses(tally),
    ...aboutTables(tally),
    aboutTimes(tally),
  ].filter((text) => text !== false)

function aboutLog({
  name,
  skipped,
  firstSkipped,
  isCutShort,
  formats,
  longestUserAgent,
  appLog,
}: LogReader): (string | false)[] {
  const places = firstSkipped.map((line) => `${name}:${line}`).join(', ')
  return [
    skipped > 0 &&
      `${plural(skipped, 'line')} could not be read: ${places}${skipped > firstSkipped.length ? ' and more' : ''}.`,
    isCutShort && `The gzip data of ${name} ends early. All before that was read.`,
    formats.has(HAPROXY) &&
      longestUserAgent < LONGEST_CRAWLER_AGENT &&
      `HAProxy cuts captures short, and no user agent in ${name} is over ${longestUserAgent} bytes, so the smartphone Googlebot may be missed. Capture User-Agent with len 256.`,
    formats.has(VISITS) &&
      formats.has(PINO_HTTP) &&
      `${name} holds both visits and pino-http lines. So that no request counts twice, only the ${appLog?.name} lines were counted. Use --format to choose.`,
  ]
}

function aboutAddresses({ totals, unverifiableReasons }: Tally): (string | false)[] {
  const claims = sumOf(totals)
  const unverifiable = (reason: string): number =>
    unverifiableReasons.rows().find((row) => row.reason === reason)?.requests ?? 0
  const proxied = unverifiable('no-client-address') + unverifiable('untrusted-proxy')
  const [masked, old] = [unverifiable('masked-address'), unverifiable('too-old')]
  const fix = 'Log X-Forwarded-For, and name the proxies with --trust-proxy.'
  return [
    proxied > 0 &&
      `For ${count(proxied)} of ${plural(claims, 'claim')} the log holds only a proxy's address, or none. ${fix}`,
    masked > 0 &&
      `The log is anonymised, so ${plural(masked, 'claim')} could not be checked. Audit a log with whole addresses.`,
    old > 0 &&
      `${plural(old, 'claim')} could not be checked, since today's lists say little about requests over 30 days old, and today's DNS about those over a year old.`,
    totals.verified === 0 &&
      totals.spoofed > 0 &&
      `Nothing verified, so the "impostors" may be a proxy's addresses. If one stood in front: ${fix}`,
  ]
}

const aboutTables = ({ spoofers, crawl: { paths, forbidden } }: Tally): (string | false)[] =>
  Object.entries({ paths, impostors: spoofers, 'forbidden paths': forbidden }).map(
    ([name, { wasCut }]) =>
      wasCut &&
      `The table of ${name} was cut at ${count(MAX_ROWS)} rows: rare ones are missing, and counts may be low. Totals are exact.`,
  )

const aboutTimes = ({ withoutTime }: Tally): string | false =>
  withoutTime > 0 &&
  `For ${plural(withoutTime, 'claim')} the log has no time that can be read, so periods and rates leave them out. A date such as 01/02/2026 has two meanings: write the year first. --field time=KEY names another key or column.`

/** Two files that begin with the same requests are one log, or one is an earlier copy of the other. */
function aboutCopies(logs: LogReader[]): string[] {
  const namesByOpening = new Map<string, string[]>()
  for (const { opening, name } of logs)
    if (opening) namesByOpening.set(opening, [...(namesByOpening.get(opening) ?? []), name])
  return [...namesByOpening.values()]
    .filter((names) => names.length > 1)
    .map(
      (names) =>
        `${names.join(' and ')} begin with the same lines, so those requests are counted more than once. Give only one of them.`,
    )
}
