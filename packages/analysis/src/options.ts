import type { SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import type { Trust } from '../../core/src/proxies/index.ts'
import type { BatchVerifier } from '../../core/src/verify/index.ts'
import type { FieldFlags, LogOptions } from '../../logs/src/index.ts'
import type { DenyList } from './deny-list.ts'
import type { DryRun } from './dry-run.ts'
import type { RequestFilter } from './filter.ts'
import type { RobotsTest } from './robots.ts'

/** All that an audit needs, checked. */
export interface AuditOptions {
  paths: string[]
  reading: Pick<LogOptions, 'format' | 'template' | 'encoding'> & { fields: FieldFlags }
  trust: Trust
  crawlers: SelectedCrawlers
  /** Visits of crawlers that the site defined itself count too. */
  keepsAllVisits: boolean
  verifier: BatchVerifier
  filter: RequestFilter | undefined
  robots: RobotsTest | undefined
  dryRun: DryRun | undefined
  denyList: DenyList | undefined
  /** About the files that the options came from. */
  warnings: string[]
}
