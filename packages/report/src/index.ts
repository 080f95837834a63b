// A report as text, CSV or a page.

export { renderCrawlers } from './crawler-list.ts'
export { describeDecision, describeEvidence } from './evidence.ts'
export { type OutputFlags, openOutputs } from './outputs.ts'
export { dashboardPage, pageAssets } from './page-shell.ts'
export type { Section } from './section.ts'
export { renderSummary } from './summary.ts'
export { factsOf } from './views/facts.ts'
export { MAX_FOCUSED } from './views/focus.ts'
export { sitemapRowsOf } from './views/sitemap.ts'
export { pageOf, type TableQuery, tableCsv } from './views/table-page.ts'
export type { Facts, Route } from './views/view.ts'
export { depthOf, focusOf, isView, type Screen, screenOf, tableOf } from './views/views.ts'
