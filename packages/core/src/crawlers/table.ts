import { nearestName } from '../shared/index.ts'
import { type Crawler, type Pool, selectorsOf } from './crawler.ts'

export interface OperatorPools {
  pools: Pool[]
  customerPools: Pool[]
}

/** Crawlers, and the ways to find them. It never changes. */
export class CrawlerTable {
  readonly rows: readonly Crawler[]
  readonly #given: readonly Crawler[]
  readonly #byId: Map<string, Crawler>
  readonly #bySelector = new Map<string, Crawler[]>()
  readonly #byOperator = new Map<string, Crawler[]>()

  /** A row replaces an earlier one of its id. */
  constructor(given: readonly Crawler[]) {
    this.#given = given
    this.#byId = new Map(given.map((crawler) => [crawler.id, crawler]))
    this.rows = [...this.#byId.values()]
    for (const crawler of given) addUnder(this.#byOperator, crawler.operator, crawler)
    for (const crawler of this.rows) {
      for (const selector of new Set(selectorsOf(crawler))) addUnder(this.#bySelector, selector, crawler)
    }
  }

  with(more: readonly Crawler[]): CrawlerTable {
    return more.length === 0 ? this : new CrawlerTable([...this.#given, ...more])
  }

  get(id: string): Crawler | undefined {
    return this.#byId.get(id)
  }

  /** The crawlers that an id, an operator or a category in lower case covers. */
  coveredBy(selector: string): readonly Crawler[] {
    return this.#bySelector.get(selector) ?? []
  }

  /** For an error about a name that covers none. */
  fixFor(name: string): string {
    return `Did you mean "${nearestName(name, this.#bySelector.keys())}"? Use an id, an operator or a category that "botvouch crawlers" lists.`
  }

  /** The pools of all of an operator's crawlers, replaced ones too. A claim from any of them is never spoofed. */
  poolsOf(operator: string): OperatorPools {
    const crawlers = this.#byOperator.get(operator) ?? []
    return {
      pools: distinct(crawlers.flatMap(({ pools }) => pools)),
      customerPools: distinct(crawlers.flatMap(({ customerPools }) => customerPools)),
    }
  }
}

/** Most crawlers of an operator have equal pools. */
const distinct = (pools: Pool[]): Pool[] => [...new Map(pools.map((pool) => [JSON.stringify(pool), pool])).values()]

function addUnder(groups: Map<string, Crawler[]>, key: string, crawler: Crawler): void {
  const group = groups.get(key)
  if (group) group.push(crawler)
  else groups.set(key, [crawler])
}
