// A web page on the history.
export { runDashboard } from './dashboard.ts'
