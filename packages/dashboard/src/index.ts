// A web page on the history.
export { startDashboard } from './server.ts'
