import type { LogReader } from '../../logs/src/index.ts'
import { requestsIn, roundedMs } from '../../terminal/src/index.ts'
import { isError, isRedirect, type WasteKind } from './crawl.ts'
import type { Peak } from './crawl-rate.ts'
import type { ActionCounts } from './dry-run.ts'
import type { ResponseTimeFigures } from './response-times.ts'
import type { Spoofer, Tally } from './tally.ts'
import { type Counts, noCounts, STATUSES, sumOf } from './timeline.ts'
import { warningsAbout } from './warnings.ts'

type Counted<Row> = (Row & { requests: number })[]

/** What `audit --json` prints. It is public: fields may be added, but none removed or changed. */
export interface Report {
  v: 1
  judgedAt: string
  files: { name: string; formats: string[]; read: number; skipped: number; firstSkippedLines: number[] }[]
  lines: { read: number; skipped: number }
  requests: number
  /** From the first claim to the last. */
  period?: { from: string; to: string } | undefined
  totals: Counts
  bytes: Counts
  /** With --rules: what block mode would have done with the claims. */
  actions?: ActionCounts | undefined
  crawlers: (Counts & {
    id: string
    name: string
    operator: string
    purpose: string
    category: string
    bytes: number
    actions?: ActionCounts | undefined
    peak?: Peak | undefined
  })[]
  categories: (Counts & { category: string; bytes: number })[]
  spoofers: Spoofer[]
  unverifiableReasons: Counted<{ reason: string }>
  timeline: { stepMs: number; buckets: (Counts & { start: string })[] }
  // From here to `robots`, verified requests only.
  peak?: Peak | undefined
  googlebot: { smartphone: number; desktop: number; chromeVersions: Counted<{ version: string }> }
  statusCodes: Counted<{ code: number }>
  crawlBudget: { errors: number; redirects: number }
  paths: Counted<{ path: string; errors: number; redirects: number }>
  sections: Counted<{
    section: string
    errors: number
    redirects: number
    bytes: number
    averageMs?: number | undefined
  }>
  /** `withQuery` counts every request with a query, whatever its status. */
  waste: { withQuery: number; urls: Counted<{ url: string; kind: WasteKind; status?: number | undefined }> }
  responseTimes?: ResponseTimeFigures | undefined
  robots?: { requests: number; paths: Counted<{ crawler: string; path: string }> } | undefined
  /** Tables that outgrew their limit, so that rare rows are missing and counts may be low. */
  truncated: { paths: boolean; spoofers: boolean; robots: boolean; sections: boolean; waste: boolean }
  warnings: string[]
}

const PATHS_REPORTED = 100

export function buildReport(logs: LogReader[], tally: Tally, inputWarnings: string[] = []): Report {
  const { crawl } = tally
  const total = (key: 'read' | 'skipped' | 'requests'): number => logs.reduce((sum, log) => sum + log[key], 0)
  const statusCodes = [...crawl.statusCodes].sort(([a], [b]) => a - b).map(([code, requests]) => ({ code, requests }))
  const answered = (test: (code: number) => boolean): number => requestsIn(statusCodes.filter(({ code }) => test(code)))
  const { first, last, stepMs } = tally.timeline

  return {
    v: 1,
    judgedAt: new Date().toISOString(),
    files: logs.map(({ name, formats, read, skipped, firstSkipped }) => ({
      name,
      formats: [...new Set([...formats].map((format) => format.name))],
      read,
      skipped,
      firstSkippedLines: firstSkipped,
    })),
    lines: { read: total('read'), skipped: total('skipped') },
    requests: total('requests'),
    period: first <= last ? { from: new Date(first).toISOString(), to: new Date(last).toISOString() } : undefined,
    totals: tally.totals,
    bytes: tally.bytes,
    actions: tally.dryRun?.totals,
    crawlers: tally.crawlers.rows().map(({ claim, verified, spoofed, unverifiable, bytes, rate, actions }) => ({
      id: claim.id,
      name: claim.name,
      operator: claim.operator,
      purpose: claim.purpose,
      category: claim.category,
      verified,
      spoofed,
      unverifiable,
      bytes,
      peak: rate.peak(),
      actions: tally.dryRun && actions,
    })),
    categories: categoriesIn(tally),
    spoofers: tally.spoofers.rows(),
    unverifiableReasons: tally.unverifiableReasons.rows(),
    timeline: { stepMs, buckets: tally.timeline.buckets() },
    peak: tally.rate.peak(),
    googlebot: { ...tally.googlebotDevices, chromeVersions: tally.chromeVersions.rows() },
    statusCodes,
    crawlBudget: { errors: answered(isError), redirects: answered(isRedirect) },
    paths: crawl.paths.rows().slice(0, PATHS_REPORTED),
    sections: crawl.sections
      .rows()
      .slice(0, PATHS_REPORTED)
      .map(({ timed, totalMs, ...row }) => ({ ...row, averageMs: timed > 0 ? roundedMs(totalMs / timed) : undefined })),
    waste: { withQuery: crawl.withQuery, urls: crawl.waste.rows().slice(0, PATHS_REPORTED) },
    responseTimes: crawl.responseTimes.figures(),
    robots: crawl.robots && {
      requests: crawl.forbiddenRequests,
      paths: crawl.forbidden.rows().slice(0, PATHS_REPORTED),
    },
    truncated: {
      paths: crawl.paths.wasCut,
      spoofers: tally.spoofers.wasCut,
      robots: crawl.forbidden.wasCut,
      sections: crawl.sections.wasCut,
      waste: crawl.waste.wasCut,
    },
    warnings: [...inputWarnings, ...warningsAbout(logs, tally)],
  }
}

function categoriesIn({ crawlers }: Tally): Report['categories'] {
  const rows = new Map<string, Report['categories'][number]>()
  for (const crawler of crawlers.rows()) {
    const { category } = crawler.claim
    const row = rows.get(category) ?? { category, ...noCounts(), bytes: 0 }
    for (const key of [...STATUSES, 'bytes'] as const) row[key] += crawler[key]
    rows.set(category, row)
  }
  return [...rows.values()].sort((a, b) => sumOf(b) - sumOf(a))
}
