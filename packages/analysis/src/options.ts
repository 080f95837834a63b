import type { SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import type { Trust } from '../../core/src/proxies/index.ts'
import type { BatchVerifier } from '../../core/src/verify/index.ts'
import type { FieldFlags, LogOptions, TimeZone } from '../../logs/src/index.ts'
import type { DenyList } from './deny-list.ts'
import type { Scope } from './scope.ts'
import type { CountingOptions } from './tally.ts'

/** How to read and judge logs, checked. */
export interface JudgingOptions {
  reading: Pick<LogOptions, 'format' | 'template' | 'encoding'> & { fields: FieldFlags; zone: TimeZone }
  trust: Trust
  crawlers: SelectedCrawlers
  /** Those that the middleware would check. */
  guarded: SelectedCrawlers
  /** Visits of crawlers that the site defined itself count too. */
  keepsAllVisits: boolean
  verifier: BatchVerifier
  /** How many may skim beside the main one. */
  threads: number
  /** It is told the addresses of every line. */
  denyList?: DenyList | undefined
}

/** All that an audit needs. */
export interface AuditOptions {
  paths: string[]
  judging: JudgingOptions
  scope: Scope
  counting: CountingOptions
  /** About the files that the options came from. */
  warnings: string[]
}
