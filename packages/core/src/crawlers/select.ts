import { listFromText, wrongOption } from '../shared/index.ts'
import type { Crawler, CrawlerDefinition, ListSource } from './crawler.ts'
import { defineCrawler } from './definition.ts'
import type { CrawlerTable, OperatorPools } from './table.ts'

export type CrawlerSelection = 'all' | readonly (string | CrawlerDefinition)[]

export const DEFAULT_SELECTION: CrawlerSelection = ['google']

/** The `crawlers` option, compiled. */
export interface SelectedCrawlers {
  /** The table with the user's own rows. One of those replaces a row of its id. */
  table: CrawlerTable
  enabled: readonly Crawler[]
}

export function selectCrawlers(
  given: CrawlerTable,
  selection: CrawlerSelection | string = DEFAULT_SELECTION,
  optionName = 'crawlers',
): SelectedCrawlers {
  const entries = listFromText(selection)
  if (!Array.isArray(entries) || entries.length === 0) {
    throw wrongOption(
      optionName,
      selection,
      "Give 'all', or an array of operators, categories, ids and definitions, such as ['google'].",
    )
  }
  const names = new Set(entries.filter((entry) => typeof entry === 'string'))
  const named = [...names].flatMap((name) => crawlersNamed(given, name, optionName))
  const own = entries.filter((entry) => typeof entry !== 'string').map(defineCrawler)
  const ids = new Set<string>()
  for (const { id, token } of own) {
    if (ids.has(id)) throw wrongOption("a second crawler's token", token, 'Define each token once.')
    ids.add(id)
  }
  const enabled = [...new Map([...named, ...own].map((crawler) => [crawler.id, crawler])).values()]
  return { table: given.with(own), enabled }
}

function crawlersNamed(table: CrawlerTable, name: string, optionName: string): readonly Crawler[] {
  const named = name.toLowerCase() === 'all' ? table.rows : table.coveredBy(name.toLowerCase())
  if (named.length > 0) return named
  throw wrongOption(`an entry of ${optionName}`, name, table.fixFor(name))
}

/** The pools of the enabled crawlers' operators. */
export const operatorPoolsOf = ({ table, enabled }: SelectedCrawlers): OperatorPools[] =>
  [...new Set(enabled.map(({ operator }) => operator))].map((name) => table.poolsOf(name))

/** Every list of those operators, since an address in any of them is never called spoofed. */
export function listsFor(crawlers: SelectedCrawlers): ListSource[] {
  const all = operatorPoolsOf(crawlers).flatMap(({ pools, customerPools }) => [...pools, ...customerPools])
  return [...new Map(all.flatMap(({ list, service }) => (list ? [[list, { url: list, service }]] : []))).values()]
}

/** With the crawlers that only a signature shows. */
export const withSigners = ({ table, enabled }: SelectedCrawlers, signers: readonly Crawler[]): SelectedCrawlers => ({
  table: table.with(signers.filter(({ id }) => !table.get(id))),
  enabled: [...enabled, ...signers],
})
