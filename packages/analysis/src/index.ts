// Judges a log's requests, and counts them into a report.

export { robotsFailure } from './advice.ts'
export { auditLogs } from './audit.ts'
export { buildReport } from './build-report.ts'
export { type CountingSettings, countingFrom } from './counting-settings.ts'
export type { Day } from './daily-figures.ts'
export { DENY_LIST_STYLES, DenyList, type DenyListStyle } from './deny-list.ts'
export { type ActionCounts, DryRun } from './dry-run.ts'
export type { WasteKind } from './fetch-groups.ts'
export { fileTypeOf } from './file-type.ts'
export { isIntendedRefusal, type UrlGroup } from './groups.ts'
export { HeapBudget } from './heap-budget.ts'
export { LogJudge } from './log-judge.ts'
export { aboutMixedSites, warningsAboutLog } from './log-sources.ts'
export { type LogRun, OpenLog } from './open-log.ts'
export type { AuditOptions, CountingOptions, JudgingOptions } from './options.ts'
export { MAX_PAUSE, RecordedTime, SEES, type Span, sightOf } from './recorded-time.ts'
export {
  aboutEnds,
  aboutGaps,
  clipped,
  type Gap,
  type HostRecording,
  joined,
  lengthOf,
  type Recording,
  recordingOf,
  type Stretch,
  spansByHost,
  type Unrecorded,
} from './recording.ts'
export type { ActivityFigures, CrawlerFigures, Report, Sources } from './report.ts'
export { durationBucket } from './response-times.ts'
export { compileRobots, robotsOfSites } from './robots.ts'
export {
  EVERYTHING,
  readHost,
  readLength,
  readMoment,
  readScope,
  type Scope,
  type ScopeFlags,
  withDefaultPeriod,
} from './scope.ts'
export { claimFinder, type Sender, type SenderFinder, senderFinder } from './senders.ts'
export { bounded, sectionOf, shownPath, shownUrl, shownUserAgent } from './shown-url.ts'
export { SiftPool } from './sifting/sift-pool.ts'
export { Coverage, type CoverageFigures, type CoverageRow } from './sitemap/coverage.ts'
export { readSitemaps } from './sitemap/read.ts'
export {
  answerOf,
  asksForLogin,
  asksForRobotsTxt,
  failsRobotsTxt,
  isDenial,
  isError,
  isGone,
  isOverload,
  isRedirect,
  isServed,
  type LastAnswer,
  noteAnswer,
} from './statuses.ts'
export { Sum, toTenths } from './sum.ts'
export { Tally } from './tally.ts'
export { type Counts, STATUSES, type Status, sumOf, Timeline, type TimelineFigures, timelineStep } from './timeline.ts'
export { type Table, TopTable } from './top-table.ts'
export type { FromLine, OtherBotRequest, Referral, TrafficSink } from './traffic.ts'
export { type CrawledUrl, UrlTable } from './url-table.ts'
