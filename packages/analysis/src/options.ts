import type { SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import type { Trust } from '../../core/src/proxies/index.ts'
import type { BatchVerifier } from '../../core/src/verify/index.ts'
import type { LogPlace } from '../../files/src/index.ts'
import type { FieldFlags, LogOptions, TimeZone } from '../../logs/src/index.ts'
import type { DenyList } from './deny-list.ts'
import type { DryRun } from './dry-run.ts'
import type { RobotsTest } from './robots.ts'
import type { Scope } from './scope.ts'
import type { Coverage } from './sitemap/coverage.ts'
import type { UrlTable } from './url-table.ts'

/** How to read and judge logs, checked. */
export interface JudgingOptions {
  reading: Pick<LogOptions, 'format' | 'template' | 'encoding'> & { fields: FieldFlags; zone: TimeZone }
  trust: Trust
  crawlers: SelectedCrawlers
  /** The crawlers that the middleware would check. */
  guarded: SelectedCrawlers
  /** Visits of crawlers that the site defined itself count too. */
  keepsAllVisits: boolean
  verifier: BatchVerifier
  /** How many worker threads may read beside the main one. */
  threads: number
  /** A deny list must see the addresses of every line, also those of visitors. */
  denyList?: DenyList | undefined
}

export interface CountingOptions {
  zone: TimeZone
  /** A crawler's figures then leave out its unverifiable requests. */
  verifiedOnly?: boolean | undefined
  robots?: RobotsTest | undefined
  dryRun?: DryRun | undefined
  /** Each of these also gets every request that counts as a crawler's own. */
  urls?: UrlTable | undefined
  coverage?: Coverage | undefined
  /** Raises the limit on the rows of each table, for a reader who pages through them. */
  hasAllRows?: boolean | undefined
}

/** All that an audit needs. */
export interface AuditOptions {
  logs: LogPlace[]
  judging: JudgingOptions
  scope: Scope
  counting: CountingOptions
  /** About the files that the options came from. */
  warnings: string[]
}
