// Stores judged requests, reads them back, and raises alerts.

export { type Alert, type Alerts, toAlerts, type Unwatched } from './alerts/alert.ts'
export { outlookAt } from './alerts/alerts.ts'
export { checkWebhook, tellWebhook } from './alerts/webhook.ts'
export { appHistoryOf, inOwnWords, openHistory } from './app/open-history.ts'
export type { VisitHistory } from './app/types.ts'
export { NoHistoryError, type Transaction } from './database/database.ts'
export { DEFAULT_HISTORY, nameOfPlace } from './database/place.ts'
export { History, historyOpener, withHistory } from './history.ts'
export { type Focus, type FocusedRequest, focusedRequests } from './reading/focus.ts'
export {
  chosenIds,
  type HistoryReport,
  type Reading,
  type ReportOptions,
  readReport,
} from './reading/history-report.ts'
export { writesSoFar } from './reading/selection.ts'
export type { Failure } from './reading/troubles.ts'
export { type Following, follow } from './recording/follow.ts'
export { LogRecorder } from './recording/log-recorder.ts'
