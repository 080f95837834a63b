// A report as text, CSV or a page.

export { renderCrawlers } from './crawler-list.ts'
export { describeDecision, describeEvidence } from './evidence.ts'
export { type OutputFlags, openOutputs } from './outputs.ts'
export { dashboardPage, pageAssets } from './page-shell.ts'
export type { Section } from './section.ts'
export { renderSummary } from './summary.ts'
export { sitemapRowsOf } from './views/sitemap.ts'
export { pageOf, type TableQuery, tableCsv } from './views/table-page.ts'
export { MAX_CRAWLS } from './views/urls.ts'
export type { Facts, Route, View } from './views/view.ts'
export { datesOf, isView, screenOf, tableOf } from './views/views.ts'
