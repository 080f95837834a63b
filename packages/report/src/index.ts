// A report as text, CSV or a page.
export { type OutputFlags, openOutputs } from './outputs.ts'
export { renderSummary } from './summary.ts'
