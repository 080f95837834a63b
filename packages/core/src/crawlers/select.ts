import { listFromText, nearestName, wrongOption } from '../shared/index.ts'
import { type Crawler, type ListSource, type Pool, selectorsOf } from './crawler.ts'
import { type CrawlerDefinition, defineCrawler } from './definition.ts'
import { CRAWLERS } from './table.ts'

export type CrawlerSelection = 'all' | readonly (string | CrawlerDefinition)[]

export const DEFAULT_SELECTION: CrawlerSelection = ['google']

/** The crawlers that the `crawlers` option enables. A user's own row replaces a built-in one of its id. */
export function selectCrawlers(
  selection: CrawlerSelection | string = DEFAULT_SELECTION,
  optionName = 'crawlers',
): Crawler[] {
  const entries = listFromText(selection)
  if (!Array.isArray(entries) || entries.length === 0) {
    throw wrongOption(
      optionName,
      selection,
      "Give 'all', or an array of operators, categories, ids and definitions, such as ['google'].",
    )
  }
  const builtIn = entries
    .filter((entry) => typeof entry === 'string')
    .flatMap((name) => crawlersNamed(name, optionName))
  const own = entries.filter((entry) => typeof entry !== 'string').map(defineCrawler)
  const twin = own.find(({ id }, index) => own.findIndex((other) => other.id === id) < index)
  if (twin) throw wrongOption("a second crawler's token", twin.token, 'Define each token once.')
  return [...new Map([...builtIn, ...own].map((crawler) => [crawler.id, crawler])).values()]
}

function crawlersNamed(name: string, optionName: string): Crawler[] {
  const wanted = name.toLowerCase()
  const named = CRAWLERS.filter((crawler) => wanted === 'all' || selectorsOf(crawler).includes(wanted))
  if (named.length > 0) return named
  throw wrongOption(`an entry of ${optionName}`, name, unknownNameFix(name, CRAWLERS))
}

export const unknownNameFix = (name: string, crawlers: readonly Crawler[]): string =>
  `Did you mean "${nearestName(name, new Set(crawlers.flatMap(selectorsOf)))}"? Use an id, an operator or a category that "botvouch crawlers" lists.`

export interface OperatorPools {
  pools: Pool[]
  customerPools: Pool[]
}

/** The pools of all of an operator's crawlers, enabled or not. A claim from any of them is never spoofed. */
export function poolsOfOperator(operator: string, enabled: Crawler[]): OperatorPools {
  const crawlers = [...enabled, ...CRAWLERS].filter((crawler) => crawler.operator === operator)
  return {
    pools: [...new Set(crawlers.flatMap(({ pools }) => pools))],
    customerPools: [...new Set(crawlers.flatMap(({ customerPools = [] }) => customerPools))],
  }
}

/** Every list of these crawlers' operators, since an address in any of them is never called spoofed. */
export function listsFor(crawlers: Crawler[]): ListSource[] {
  const operators = [...new Set(crawlers.map(({ operator }) => operator))].map((name) =>
    poolsOfOperator(name, crawlers),
  )
  const pools = new Set(operators.flatMap(({ pools, customerPools }) => [...pools, ...customerPools]))
  return [...pools].flatMap(({ list, service }) => (list ? { url: list, service } : []))
}
