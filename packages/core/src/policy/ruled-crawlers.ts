// Which crawlers a policy is about.
import {
  type Crawler,
  type CrawlerSelection,
  type CrawlerTable,
  DEFAULT_SELECTION,
  type SelectedCrawlers,
  SIGNED_ONLY,
  selectorsOf,
} from '../crawlers/index.ts'
import { listFromText, wrongOption } from '../shared/index.ts'
import { allSites, type Policy } from './policy.ts'
import { rulingFor } from './rules.ts'

type Selection = CrawlerSelection | string | undefined

const ruleKeysOf = (policy: Policy): string[] => [
  ...new Set(allSites(policy).flatMap(({ rules }) => [...rules.keys()])),
]

/** The `crawlers` option, with the table's crawlers that the policy covers. */
export function withRuledCrawlers(selection: Selection, policy: Policy, table: CrawlerTable): Selection {
  const entries = listFromText(selection ?? DEFAULT_SELECTION)
  const ruled = allSites(policy).some(({ robots }) => robots.enforced)
    ? ['all']
    : ruleKeysOf(policy).filter((key) => table.coveredBy(key).length > 0)
  // A wrong selection is left for its own check.
  return Array.isArray(entries) && ruled.length > 0 ? [...entries, ...ruled] : selection
}

/** Throws for a key that covers no enabled crawler. `name` is what errors call the rules. */
export function checkRuleKeys(policy: Policy, name: string, { table, enabled }: SelectedCrawlers): void {
  const covered = new Set(enabled.flatMap(selectorsOf))
  const key = ruleKeysOf(policy).find((candidate) => !covered.has(candidate))
  if (key !== undefined) throw wrongOption(`a key of ${name}`, key, uncoveredKeyFix(key, table))
}

function uncoveredKeyFix(key: string, table: CrawlerTable): string {
  if (table.coveredBy(key).length > 0)
    return "It covers none of the verifier's crawlers. Add it to the crawlers option of createVerifier()."
  if (SIGNED_ONLY.some(({ id }) => id === key))
    return 'Only its signature shows that crawler. Add the signatures option.'
  return table.fixFor(key)
}

/** Refusing one of these takes a site out of a search engine, or out of Search Console. */
const VITAL_IDS = ['googlebot', 'bingbot', 'google-site-verification']

/** A warning, if the rules refuse a vital crawler the home page without naming it. */
export function searchWarning(policy: Policy, crawlers: readonly Crawler[]): string | undefined {
  const isRefused = (crawler: Crawler): boolean =>
    allSites(policy).some(({ rules }) => !rules.has(crawler.id) && rulingFor(rules, crawler, '/')?.rule === 'refuse')
  const ids = crawlers.filter((crawler) => VITAL_IDS.includes(crawler.id) && isRefused(crawler)).map(({ id }) => id)
  if (ids.length === 0) return undefined
  return `The rules refuse ${ids.join(' and ')} through an operator or a category, which takes the site out of search or out of Search Console. Add '${ids[0]}': 'allow', or 'refuse' if you mean it.`
}
