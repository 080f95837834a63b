// The table that the package ships. Only the ways into the package read it. All other code is given a table.
// rows.json is written from the files in packages/core/crawlers, without their samples and sources.

import { type Claim, type Classifier, createClassifier } from './classify.ts'
import { type CrawlerDefinition, toCrawler } from './crawler.ts'
import { type CrawlerInfo, describeCrawler } from './list.ts'
import rows from './rows.json' with { type: 'json' }
import { selectCrawlers } from './select.ts'
import { CrawlerTable } from './table.ts'

let table: CrawlerTable | undefined
let classifier: Classifier | undefined

export function builtInTable(): CrawlerTable {
  table ??= new CrawlerTable((rows as CrawlerDefinition[]).map(toCrawler))
  return table
}

/** Names the built-in crawler that a user agent claims to be. It checks nothing. */
export function classify(userAgent: string | null | undefined): Claim | undefined {
  classifier ??= createClassifier(selectCrawlers(builtInTable(), 'all'))
  return classifier(userAgent)
}

/** The built-in crawlers, as `botvouch crawlers --json` prints them. */
export const listCrawlers = (): CrawlerInfo[] => builtInTable().rows.map(describeCrawler)
