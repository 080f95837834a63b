// The table of crawlers, and which of them a user agent claims.

export { type Claim, type Classifier, claimOf, classify, createClassifier } from './classify.ts'
export {
  CATEGORIES,
  type Category,
  type Crawler,
  type ListSource,
  namesOf,
  operator,
  type Pool,
  PURPOSES,
  type Purpose,
  selectorsOf,
} from './crawler.ts'
export type { CrawlerDefinition } from './definition.ts'
export { compileMasks, type HostTest, registeredDomain } from './host-masks.ts'
export { type CrawlerInfo, describeCrawler, listCrawlers } from './list.ts'
export { isRelayHost, RELAY_POOL } from './operators/google.ts'
export {
  type CrawlerSelection,
  DEFAULT_SELECTION,
  listsFor,
  type OperatorPools,
  poolsOfOperator,
  selectCrawlers,
  unknownNameFix,
} from './select.ts'
export { SIGNED_ONLY } from './signed-only.ts'
export { CRAWLERS } from './table.ts'
