// The table of crawlers, and which of them a user agent claims.

export { builtInTable, classify, listCrawlers } from './built-in.ts'
export { type Claim, type Classifier, claimOf, createClassifier } from './classify.ts'
export {
  CATEGORIES,
  type Category,
  type Crawler,
  type CrawlerDefinition,
  GAPS,
  type ListSource,
  namesOf,
  type Pool,
  PURPOSES,
  type Purpose,
  selectorsOf,
  toCrawler,
} from './crawler.ts'
export { defineCrawler } from './definition.ts'
export { compileMasks, type HostTest, registeredDomain } from './host-masks.ts'
export { type CrawlerInfo, describeCrawler } from './list.ts'
export { rememberingClaims } from './recent-claims.ts'
export { isRelayHost, RELAY_POOL } from './relay.ts'
export {
  type CrawlerSelection,
  DEFAULT_SELECTION,
  listsFor,
  operatorPoolsOf,
  type SelectedCrawlers,
  selectCrawlers,
  withSigners,
} from './select.ts'
export { SIGNED_ONLY } from './signed-only.ts'
export { CrawlerTable, type OperatorPools } from './table.ts'
