// The public face of an app's history.
import type { Visit } from '../../../core/src/gate/index.ts'
import type { Warning } from '../../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import type { Alert, Alerts } from '../alerts/alert.ts'
import type { HistoryReport } from '../reading/history-report.ts'

export interface AlertEvent extends Alert {
  state: 'opened' | 'ended'
}

export interface HistoryOptions {
  /** Is told when an alert opens and when it ends. Slack, Discord, Teams and Google Chat each get their own form. */
  webhook?: string | undefined
  /** Is called when an alert opens and when it ends. If several processes share a history, one is called. */
  onAlert?: ((alert: AlertEvent) => void) | undefined
  /** Deletes what is older than this, such as `'400d'`. By default nothing is deleted. */
  keep?: string | undefined
  /** For days and for the times in messages, such as `'Europe/Berlin'`. Default UTC. */
  timeZone?: string | undefined
  /** Default: a line on standard error. */
  onWarning?: ((warning: Warning) => void) | undefined
}

export interface ReportQuery {
  /** A date such as `'2026-12-01'`, or a time. */
  since?: string | Date | undefined
  until?: string | Date | undefined
  /** Such as `'24h'`. With no period at all, `'7d'`. */
  last?: string | undefined
  host?: string | undefined
}

export interface CrawlsQuery {
  host?: string | undefined
  /** A crawler's id, such as `'googlebot'`. */
  crawler?: string | undefined
  /** Default 100, and at most 10,000. */
  limit?: number | undefined
}

/** One request for a URL that named a crawler. */
export interface UrlCrawl {
  /** In ISO 8601. */
  time: string
  crawler: string
  verdict: ClaimedVerdict['status']
  status: number | undefined
  durationMs: number | undefined
}

export interface VisitHistory {
  /** For `onVisit`. It never throws, and never makes a request wait. The option `history` records more. */
  record(visit: Visit): void
  /** What `botvouch report --json` prints. */
  report(query?: ReportQuery): Promise<HistoryReport>
  /** What `botvouch alerts --json` prints. */
  alerts(query?: { at?: string | Date | undefined }): Promise<Alerts>
  /** The requests for a path with any query, the newest first. */
  crawls(path: string, query?: CrawlsQuery): Promise<UrlCrawl[]>
  /** Waits for open verdicts, and writes what is left. It rejects if any request was lost. */
  close(): Promise<void>
}
