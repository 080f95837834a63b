// The table that the package ships. Only the ways into the package read it. All other code is given a table.

import { type Claim, type Classifier, createClassifier } from './classify.ts'
import { type CrawlerInfo, describeCrawler } from './list.ts'
import { AI_OPERATORS } from './operators/ai.ts'
import { ARCHIVES_AND_OTHERS } from './operators/archives-and-others.ts'
import { GOOGLE } from './operators/google.ts'
import { MONITORS } from './operators/monitors.ts'
import { NO_METHOD } from './operators/no-method.ts'
import { SEARCH_ENGINES } from './operators/search.ts'
import { SEO_AND_ADS } from './operators/seo-and-ads.ts'
import { SOCIAL } from './operators/social.ts'
import { YANDEX } from './operators/yandex.ts'
import { selectCrawlers } from './select.ts'
import { CrawlerTable } from './table.ts'

let table: CrawlerTable | undefined
let classifier: Classifier | undefined

export function builtInTable(): CrawlerTable {
  table ??= new CrawlerTable([
    ...GOOGLE,
    ...SEARCH_ENGINES,
    ...YANDEX,
    ...AI_OPERATORS,
    ...SEO_AND_ADS,
    ...SOCIAL,
    ...MONITORS,
    ...ARCHIVES_AND_OTHERS,
    ...NO_METHOD,
  ])
  return table
}

/** Names the built-in crawler that a user agent claims to be. It checks nothing. */
export function classify(userAgent: string | null | undefined): Claim | undefined {
  classifier ??= createClassifier(selectCrawlers(builtInTable(), 'all'))
  return classifier(userAgent)
}

/** The built-in crawlers, as `botvouch crawlers --json` prints them. */
export const listCrawlers = (): CrawlerInfo[] => builtInTable().rows.map(describeCrawler)
