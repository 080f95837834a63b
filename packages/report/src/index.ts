// A report as text, CSV or a page.

export { renderCrawlers } from './crawler-list.ts'
export { describeDecision, describeEvidence } from './evidence.ts'
export { type OutputFlags, openOutputs } from './outputs.ts'
export { renderSummary } from './summary.ts'
