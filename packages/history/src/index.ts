// Stores judged requests, reads them back, and raises alerts.

export { type Alert, alertsAt, withoutSubject } from './alerts/alerts.ts'
export { checkWebhook, tellWebhook } from './alerts/webhook.ts'
export { History, withHistory } from './history.ts'
export { chosenIds, type HistoryReport, type ReportOptions, reportFrom } from './history-report.ts'
export { openHistory } from './open-history.ts'
export { follow } from './recording/follow.ts'
export { LogRecorder } from './recording/log-recorder.ts'
