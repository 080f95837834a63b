// Judges a log's requests, and counts them into a report.

export { robotsFailure } from './advice.ts'
export { auditLogs, checkInputs } from './audit.ts'
export { buildReport } from './build-report.ts'
export type { Day } from './daily-figures.ts'
export { DENY_LIST_STYLES, DenyList, type DenyListStyle } from './deny-list.ts'
export { type ActionCounts, DryRun } from './dry-run.ts'
export type { WasteKind } from './fetch-groups.ts'
export { HeapBudget } from './heap-budget.ts'
export { LogJudge } from './log-judge.ts'
export { aboutMissingDays, warningsAboutLog } from './log-sources.ts'
export { type LogRun, OpenLog } from './open-log.ts'
export type { AuditOptions, CountingOptions, JudgingOptions } from './options.ts'
export { RecordedTime, SEES, type Span } from './recorded-time.ts'
export type { ActivityFigures, CrawlerFigures, Report, Sources } from './report.ts'
export { compileRobots, robotsOfSites } from './robots.ts'
export { EVERYTHING, readHost, readMoment, readScope, type Scope, type ScopeFlags, withDefaultPeriod } from './scope.ts'
export { claimFinder } from './senders.ts'
export { bounded, sectionOf, shownPath, shownUrl } from './shown-url.ts'
export { SiftPool } from './sifting/sift-pool.ts'
export { Coverage, type CoverageFigures, type CoverageRow } from './sitemap/coverage.ts'
export { readSitemaps } from './sitemap/read.ts'
export {
  asksForRobotsTxt,
  failsRobotsTxt,
  isDenial,
  isError,
  isOverload,
  type LastAnswer,
  noteAnswer,
} from './statuses.ts'
export { Tally } from './tally.ts'
export { type Counts, STATUSES, sumOf, type TimelineFigures } from './timeline.ts'
export { type Table, TopTable } from './top-table.ts'
export type { FromLine, OtherBotRequest, Referral, TrafficSink } from './traffic.ts'
export { type CrawledUrl, UrlTable } from './url-table.ts'
