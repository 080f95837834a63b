// What `audit --json` prints. It is public: fields may be added, but none removed or changed.

import type { Claim } from '../../core/src/crawlers/index.ts'
import type { PlainRule } from '../../core/src/policy/index.ts'
import type { Peak } from './crawl-rate.ts'
import type { Day } from './daily-figures.ts'
import type { ActionCounts } from './dry-run.ts'
import type { WasteKind } from './fetch-groups.ts'
import type { FileType } from './file-type.ts'
import type { Gap, Unrecorded } from './recording.ts'
import type { ResponseTimeFigures } from './response-times.ts'
import type { CoverageFigures } from './sitemap/coverage.ts'
import type { Spoofer } from './spoofers.ts'
import type { Counts, TimelineFigures } from './timeline.ts'
import type { Referral } from './traffic.ts'

type Counted<Row> = (Row & { requests: number })[]
/** Rows have a host if the log does. */
type OnHost = { host?: string | undefined }
type CutTable = 'paths' | 'sections' | 'waste' | 'robots'

export interface Advice {
  code: string
  message: string
}

/** What crawlers did on the site. It counts their verified and their unverifiable requests, and never an impostor's. */
export interface CrawlTables {
  fileTypes: Counted<{ type: FileType; bytes: number }>
  paths: Counted<OnHost & { path: string; errors: number; redirects: number }>
  sections: Counted<
    OnHost & { section: string; errors: number; redirects: number; bytes: number; averageMs?: number | undefined }
  >
  waste: {
    /** Every request with a query, whatever it asked for. */
    withQuery: number
    /** The requests whose query makes them waste. */
    onQueries: number
    /** An error's row has one status. In any other, `status` is that of the last request. */
    urls: Counted<OnHost & { url: string; kind: WasteKind; status?: number | undefined; crawlers: string[] }>
  }
  robots?: { requests: number; paths: Counted<OnHost & { crawler: string; path: string }> } | undefined
  /** How many rows each table had before it was cut. */
  rowCounts: Record<CutTable, number>
  /** Whether a row is left out. */
  truncated: Record<CutTable, boolean>
}

export interface ActivityFigures extends CrawlTables {
  statusCodes: Counted<{ code: number }>
  crawlBudget: { errors: number; redirects: number }
  timeline: TimelineFigures
  days: Day[]
  peak?: Peak | undefined
  responseTimes?: ResponseTimeFigures | undefined
}

export interface CrawlerFigures
  extends Counts,
    ActivityFigures,
    Pick<Claim, 'id' | 'name' | 'operator' | 'purpose' | 'category'> {
  bytes: number
  actions?: ActionCounts | undefined
}

/** Where the requests came from. */
export interface Sources {
  files: { name: string; formats: string[]; read: number; skipped: number; firstSkippedLines: number[] }[]
  lines: { read: number; skipped: number }
  requests: number
  warnings: string[]
  /** A day or more with no record, between a host's first and its last. */
  gaps: Gap[]
  /** What no source could see. Its figures are unknown, and not 0. */
  unrecorded: Unrecorded[]
}

export interface Report extends Sources, ActivityFigures {
  v: 1
  judgedAt: string
  timeZone: string
  verifiedOnly: boolean
  /** From the first claim to the last. */
  period?: { from: string; to: string } | undefined
  advice: Advice[]
  totals: Counts
  bytes: Counts
  /** With rules: those, and what block mode would have done with the claims. */
  rules?: Record<string, PlainRule> | undefined
  actions?: ActionCounts | undefined
  crawlers: CrawlerFigures[]
  categories: (Counts & { category: string; bytes: number })[]
  spoofers: Spoofer[]
  unverifiableReasons: Counted<{ reason: string }>
  referrals: Counted<Pick<Referral, 'operator' | 'source'>>
  otherBots: Counted<{ name: string; userAgent: string; bytes: number }>
  /** Only Googlebot's verified requests count here. */
  googlebot: { smartphone: number; desktop: number; chromeVersions: Counted<{ version: string }> }
  sitemap?: CoverageFigures | undefined
  truncated: Record<CutTable | 'spoofers' | 'otherBots', boolean>
}
