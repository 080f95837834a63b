import {
  aboutEnds,
  aboutGaps,
  buildReport,
  type CountingOptions,
  type Recording,
  type Report,
  recordingOf,
  type Scope,
  Tally,
} from '../../../analysis/src/index.ts'
import type { SelectedCrawlers } from '../../../core/src/crawlers/index.ts'
import { count, plural } from '../../../terminal/src/index.ts'
import type { Transaction } from '../database/database.ts'
import type { History } from '../history.ts'
import { countDetails } from './count-details.ts'
import { countTotals, type Totals } from './count-totals.ts'
import { eachClaim, isOfPath, type StoredClaim } from './requests.ts'
import { narrowed, reachOf, type Selection, select } from './selection.ts'
import { ownHostsOf, spansAround } from './spans.ts'
import { type Change, type Failure, type Shortlist, troublesOf } from './troubles.ts'

export interface HistoryReport extends Report {
  /** The period of the same length just before. */
  previous: Pick<
    Report,
    'totals' | 'crawlers' | 'sections' | 'referrals' | 'days' | 'otherBots' | 'gaps' | 'unrecorded'
  >
  changes: Change[]
  /** The failures that still go on come first. */
  failures: Failure[]
}

/** A report, with what was recorded of its two periods. */
export interface Reading {
  report: HistoryReport
  recording: Recording
  previousRecording: Recording
  /** The times of the whole history's first and last record. */
  reach: { first: number; last: number } | undefined
}

export interface ReportOptions {
  scope: Scope
  counting: CountingOptions
  /** The ids of the only crawlers to count. */
  crawlers?: Set<string> | undefined
  warnings: string[]
  /** Gets each claim of the period, as for a CSV file. */
  onClaim?: ((claim: StoredClaim) => void) | undefined
  /** Leaves out all that needs more than the sums, or all but the changes and failures of one path. */
  only?: 'totals' | { path: string | undefined } | undefined
}

const MAX_LISTED = 1000
const MAX_PAGED_THROUGH = 50_000

/** Asks the database for groups of requests, and gives them to the report builder that `audit` uses. */
export async function readReport(history: History, db: Transaction, options: ReportOptions): Promise<Reading> {
  const { scope, counting, only, onClaim } = options
  const { zone, verifiedOnly, hasAllRows, dryRun, robots } = counting
  const selection = await select(db, history.dictionary, scope, options.crawlers)
  const length = (scope.until === Infinity ? Date.now() : scope.until) - scope.since + 1
  const earlier = { ...selection, since: Math.max(scope.since - length, 0), until: selection.since - 1 }
  const hosts = scope.host ? new Map([[history.dictionary.host(scope.host).id, scope.host]]) : await ownHostsOf(db)
  const spans = await spansAround(db, hosts, earlier.since, selection.until)
  const recordingIn = ({ since, until }: Selection): Recording =>
    recordingOf(spans, hosts.values(), { ...scope, since, until })
  const [recording, previousRecording] = [recordingIn(selection), recordingIn(earlier)]

  async function reportOn(
    period: Selection,
    tally: Tally,
    { gaps, unrecorded }: Recording,
    warningsOn: (totals?: Totals) => string[],
  ): Promise<Report> {
    const totals = typeof only === 'object' ? undefined : await countTotals(period, tally)
    if (totals?.requests && !only) await countDetails(period, tally, totals)
    const { requests = 0 } = totals ?? {}
    const files = [{ name: history.name, formats: ['history'], read: requests, skipped: 0, firstSkippedLines: [] }]
    return buildReport(tally, {
      files,
      lines: { read: requests, skipped: 0 },
      requests,
      warnings: warningsOn(totals),
      gaps,
      unrecorded,
    })
  }

  const earlierTally = new Tally({ zone, verifiedOnly, hasAllRows, dryRun: dryRun?.anew(), robots })
  const { totals, crawlers, sections, referrals, days, otherBots, gaps, unrecorded } = await reportOn(
    earlier,
    earlierTally,
    previousRecording,
    () => [],
  )
  const path = typeof only === 'object' ? only.path : undefined
  const troubled = path === undefined ? selection : narrowed(selection, isOfPath(history.dictionary, path))
  const troubles =
    only && path === undefined
      ? undefined
      : await troublesOf(troubled, counting, hasAllRows ? MAX_PAGED_THROUGH : MAX_LISTED)
  if (onClaim) await eachClaim(selection, onClaim)
  const reach = await reachOf(db)
  const report = await reportOn(selection, new Tally(counting), recording, (found) => [
    ...options.warnings,
    ...(found ? aboutTotals(found, scope, recording, reach) : []),
    ...aboutGaps(recording.gaps, zone),
    ...aboutEnds(recording, zone),
    ...aboutCut(troubles?.changes, 'URL', 'whose status changed'),
    ...aboutCut(troubles?.failures, 'failure', 'of URLs'),
  ])
  const previous = { totals, crawlers, sections, referrals, days, otherBots, gaps, unrecorded }
  const lists = { changes: troubles?.changes.rows ?? [], failures: troubles?.failures.rows ?? [] }
  return { report: { ...report, previous, ...lists }, recording, previousRecording, reach }
}

function aboutTotals(
  { requests, overflow, covered }: Totals,
  { host }: Scope,
  { hosts }: Recording,
  reach: Reading['reach'],
): string[] {
  const [first, last] = [reach?.first, reach?.last].map((time = 0) => new Date(time).toISOString().slice(0, 10))
  return [
    !reach && 'The history is empty. "botvouch record access.log" fills it.',
    reach &&
      requests === 0 &&
      hosts.every(({ stretches }) => stretches.length === 0) &&
      `The history holds nothing for this period${host ? ' and host' : ''}. It reaches from ${first} to ${last}.`,
    overflow > 0 &&
      `In a flood, ${plural(overflow, 'request')} of impostors, unverifiable crawlers, other bots or referrals overflowed. They are in the totals, but have no address or URL.`,
    covered > 0 &&
      `An access log holds the time of ${plural(covered, 'request')} that the app or serve recorded too. Only the log is counted there.`,
  ].filter((text) => typeof text === 'string')
}

const aboutCut = (list: Shortlist<unknown> | undefined, noun: string, rest: string): string[] =>
  list && list.count > list.rows.length
    ? [`Of ${plural(list.count, noun)} ${rest}, the report lists ${count(list.rows.length)}.`]
    : []

/** Nothing where all are enabled, so that crawlers which only the site defined count too. */
export const chosenIds = ({ table, enabled }: SelectedCrawlers): Set<string> | undefined =>
  enabled.length < table.rows.length ? new Set(enabled.map(({ id }) => id)) : undefined
