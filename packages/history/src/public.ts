// botvouch/history
export type { Report } from '../../analysis/src/index.ts'
export type { Alert, Alerts, Unwatched } from './alerts/alert.ts'
export { openHistory } from './app/open-history.ts'
export type { AlertEvent, CrawlsQuery, HistoryOptions, ReportQuery, UrlCrawl, VisitHistory } from './app/types.ts'
export type { HistoryReport } from './reading/history-report.ts'
export type { Change, Failure } from './reading/troubles.ts'
