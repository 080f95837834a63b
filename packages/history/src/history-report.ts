import {
  aboutMissingDays,
  buildReport,
  type CountingOptions,
  RecordedTime,
  type Report,
  type Scope,
  type Sources,
  Tally,
} from '../../analysis/src/index.ts'
import type { SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import { plural } from '../../terminal/src/index.ts'
import { type Change, Changes } from './changes.ts'
import type { History } from './history.ts'
import type { HistorySink, StoredClaim } from './row-reader.ts'

export interface HistoryReport extends Report {
  /** The period of the same length just before. */
  previous: Pick<Report, 'totals' | 'crawlers' | 'sections' | 'referrals' | 'days' | 'otherBots'>
  changes: Change[]
}

export interface ReportOptions {
  scope: Scope
  counting: CountingOptions
  /** The ids of the only crawlers to count. */
  crawlers?: Set<string> | undefined
  warnings: string[]
  /** It gets each claim of the report too. */
  onClaim?: ((claim: StoredClaim) => void) | undefined
  /** It gets each record of the period, whatever its host. */
  onRecord?: ((time: number, host: string | undefined) => void) | undefined
  signal?: AbortSignal | undefined
}

const MAX_CHANGES = 1000

export async function reportFrom(history: History, options: ReportOptions): Promise<HistoryReport> {
  const { scope, counting, signal } = options
  const { zone, verifiedOnly, hasAllRows } = counting
  const reader = history.reader()
  const changes = new Changes(
    scope.since,
    ({ verdict: { status } }) => status === 'verified' || (status === 'unverifiable' && !verifiedOnly),
  )
  const recorded = new RecordedTime()

  const isOfHost = (host: string | undefined): boolean => scope.host === undefined || host === scope.host

  async function count(
    since: number,
    until: number,
    tally: Tally,
    { onClaim, onRecord }: Pick<ReportOptions, 'onClaim' | 'onRecord'> = {},
  ): Promise<void> {
    const keeps = ({ time, host }: { time: number | undefined; host?: string | undefined }): boolean => {
      onRecord?.(time as number, host)
      return isOfHost(host)
    }
    const sink: HistorySink = {
      addClaim(claim) {
        if (!keeps(claim) || options.crawlers?.has(claim.verdict.crawler.id) === false) return
        tally.addClaim(claim)
        changes.add(claim)
        onClaim?.(claim)
      },
      addOtherBot: (request) => keeps(request) && tally.addOtherBot(request),
      addReferral: (referral) => keeps(referral) && tally.addReferral(referral),
    }
    await reader.readPeriod(since, until, sink, signal)
  }

  async function previousPeriod(): Promise<HistoryReport['previous']> {
    const tally = new Tally({
      zone,
      verifiedOnly,
      hasAllRows,
      dryRun: counting.dryRun?.anew(),
      robots: counting.robots,
    })
    const length = (scope.until === Infinity ? Date.now() : scope.until) - scope.since + 1
    if (scope.since > -Infinity) await count(scope.since - length, scope.since - 1, tally)
    const { totals, crawlers, sections, referrals, days, otherBots } = buildReport(tally, sourcesFor(history, 0, []))
    return { totals, crawlers, sections, referrals, days, otherBots }
  }

  const previous = await previousPeriod()
  const tally = new Tally(counting)
  let requests = 0
  await count(scope.since, scope.until, tally, {
    onClaim: options.onClaim,
    onRecord(time, host) {
      options.onRecord?.(time, host)
      if (!isOfHost(host)) return
      requests++
      recorded.add(undefined, 0, time)
    },
  })
  const changed = await changes.rows(reader)
  const shown = hasAllRows ? changed : changed.slice(0, MAX_CHANGES)
  const warnings = [
    ...options.warnings,
    requests === 0 && (await aboutNothing(history, scope)),
    ...aboutMissingDays(recorded.spans(), scope, zone),
    shown.length < changed.length &&
      `Of ${plural(changed.length, 'URL')} whose status changed, the report lists ${MAX_CHANGES}.`,
    changes.isIncomplete &&
      'Too many URLs failed to compare them all with earlier crawls, so some changes may be missing.',
  ].filter((text) => text !== false)
  return { ...buildReport(tally, sourcesFor(history, requests, warnings)), previous, changes: shown }
}

const sourcesFor = ({ name }: History, requests: number, warnings: string[]): Sources => ({
  files: [{ name, formats: ['history'], read: requests, skipped: 0, firstSkippedLines: [] }],
  lines: { read: requests, skipped: 0 },
  requests,
  warnings,
})

async function aboutNothing(history: History, { host }: Scope): Promise<string> {
  const span = await history.span()
  if (!span) return 'The history is empty. "botvouch record access.log" fills it.'
  const [first, last] = [span.first, span.last].map((time) => new Date(time).toISOString().slice(0, 10))
  return `The history holds nothing for this period${host ? ' and host' : ''}. It reaches from ${first} to ${last}.`
}

/** Nothing where all are enabled, so that crawlers which only the site defined count too. */
export const chosenIds = ({ table, enabled }: SelectedCrawlers): Set<string> | undefined =>
  enabled.length < table.rows.length ? new Set(enabled.map(({ id }) => id)) : undefined
