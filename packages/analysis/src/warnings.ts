import { count, plural } from '../../terminal/src/index.ts'
import type { Tally } from './tally.ts'
import { sumOf } from './timeline.ts'

/** Each reason in the counts why the figures may be incomplete, and what to do about it. */
export const warningsAbout = (tally: Tally): string[] =>
  [
    ...aboutAddresses(tally),
    ...aboutTables(tally),
    aboutTimes(tally),
    tally.options.coverage?.warning(),
    tally.options.dryRun?.warning(),
  ].filter((text) => typeof text === 'string')

function aboutAddresses(tally: Tally): (string | false)[] {
  const totals = tally.totalsOf('requests')
  const claims = sumOf(totals)
  const unverifiable = (reason: string): number =>
    tally.unverifiableReasons.rows().find((row) => row.reason === reason)?.requests ?? 0
  const proxied = unverifiable('no-client-address') + unverifiable('untrusted-proxy')
  const [masked, old] = [unverifiable('masked-address'), unverifiable('too-old')]
  const fix = 'Log X-Forwarded-For, and name the proxies with --trust-proxy.'
  return [
    proxied > 0 &&
      `For ${count(proxied)} of ${plural(claims, 'request')} in a crawler's name, the log holds only a proxy's address, or none. ${fix}`,
    masked > 0 &&
      `The log is anonymised, so ${plural(masked, 'claim')} could not be checked. Audit a log with whole addresses.`,
    old > 0 &&
      `${plural(old, 'claim')} could not be checked, since today's lists say little about requests over 30 days old, and today's DNS about those over a year old.`,
    totals.verified === 0 &&
      totals.spoofed > 0 &&
      `Nothing verified, so the "impostors" may be a proxy's addresses. If one stood in front: ${fix}`,
  ]
}

const aboutTables = ({ urls, spoofers, otherBots }: Tally): (string | false)[] =>
  Object.entries({ URLs: urls.hasDropped, impostors: spoofers.wasCut, 'other bots': otherBots.wasCut }).map(
    ([name, wasCut]) =>
      wasCut &&
      `There were too many ${name} to keep: rare ones are missing, and the counts of the others may be low. Totals are exact.`,
  )

const aboutTimes = ({ withoutTime }: Tally): string | false =>
  withoutTime > 0 &&
  `For ${plural(withoutTime, 'claim')} the log has no time that can be read, so periods and rates leave them out. A date such as 01/02/2026 has two meanings: write the year first. --field time=KEY names another key or column.`
