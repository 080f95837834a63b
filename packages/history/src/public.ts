// botvouch/history
export { type HistoryOptions, openHistory, type VisitHistory } from './open-history.ts'
