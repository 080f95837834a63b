// Judges a log's requests, and counts them into a report.

export { auditLogs, checkInputs } from './audit.ts'
export type { WasteKind } from './crawl.ts'
export { DENY_LIST_STYLES, DenyList, type DenyListStyle } from './deny-list.ts'
export { type ActionCounts, DryRun } from './dry-run.ts'
export { type FilterFlags, RequestFilter } from './filter.ts'
export type { AuditOptions } from './options.ts'
export type { Report } from './report.ts'
export { compileRobots } from './robots.ts'
export { type Counts, STATUSES, type Status, sumOf } from './timeline.ts'
export { type CrawledUrl, UrlTable } from './url-table.ts'
