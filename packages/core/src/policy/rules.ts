import {
  type Crawler,
  type CrawlerSelection,
  type CrawlerTable,
  DEFAULT_SELECTION,
  type SelectedCrawlers,
  SIGNED_ONLY,
  selectorsOf,
} from '../crawlers/index.ts'
import { checkInteger, checkKeys, isRecord, listFromText, show, wrongOption } from '../shared/index.ts'

export type Rule = 'allow' | 'refuse' | { perMinute: number }

/** By crawler id, operator or category. An id beats an operator, which beats a category. */
export type Rules = Record<string, Rule>

/** Rules that have been checked, by their keys in lower case. */
export type RuleSet = ReadonlyMap<string, Rule>

type Selectable = Parameters<typeof selectorsOf>[0]

export function ruleFor(rules: RuleSet, crawler: Selectable): { key: string; rule: Rule } | undefined {
  if (rules.size === 0) return undefined
  const [byId, byOperator, byCategory] = selectorsOf(crawler).map((key) => {
    const rule = rules.get(key)
    return rule && { key, rule }
  })
  // Whoever limits an operator does not mean to admit its crawlers of a refused category.
  if (!byId && typeof byOperator?.rule === 'object' && byCategory?.rule === 'refuse') return byCategory
  return byId ?? byOperator ?? byCategory
}

/** Checks the form of the rules. `name` is what errors call them. */
export function readRules(rules: unknown, name = 'rules'): RuleSet {
  // A Map would pass for an object with no rules.
  if (!isRecord(rules) || Symbol.iterator in rules)
    throw wrongOption(name, rules, "Give a plain object such as { 'ai-training': 'refuse' }.")
  const checked = new Map<string, Rule>()
  for (const [key, rule] of Object.entries(rules)) {
    if (rule === undefined) continue
    if (checked.has(key.toLowerCase()))
      throw wrongOption(`a second key of ${name}`, key, 'Letter case does not count, so keep one.')
    checked.set(key.toLowerCase(), checkRule(`${show(key)} in ${name}`, rule))
  }
  return checked
}

function checkRule(name: string, rule: unknown): Rule {
  if (rule === 'allow' || rule === 'refuse') return rule
  if (!isRecord(rule)) throw wrongOption(name, rule, "Give 'allow', 'refuse' or { perMinute: 30 }.")
  checkKeys(name, rule, { perMinute: true })
  checkInteger(`perMinute of ${name}`, rule.perMinute ?? null, 1, Number.MAX_SAFE_INTEGER)
  return { perMinute: rule.perMinute as number }
}

/** The `crawlers` option, with the table's crawlers that the rules cover. */
export function withRuledCrawlers(
  selection: VerifierSelection,
  rules: RuleSet,
  table: CrawlerTable,
): VerifierSelection {
  const entries = listFromText(selection ?? DEFAULT_SELECTION)
  const ruled = [...rules.keys()].filter((key) => table.coveredBy(key).length > 0)
  // A wrong selection is left for its own check.
  return Array.isArray(entries) && ruled.length > 0 ? [...entries, ...ruled] : selection
}

type VerifierSelection = CrawlerSelection | string | undefined

/** Throws for a key that covers no enabled crawler. */
export function checkRuleKeys(rules: RuleSet, name: string, { table, enabled }: SelectedCrawlers): void {
  const covered = new Set(enabled.flatMap(selectorsOf))
  const key = [...rules.keys()].find((candidate) => !covered.has(candidate))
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

/** A warning, if the rules refuse a vital crawler without naming it. */
export function searchWarning(rules: RuleSet, crawlers: readonly Crawler[]): string | undefined {
  const ids = crawlers
    .filter(
      (crawler) =>
        VITAL_IDS.includes(crawler.id) && !rules.has(crawler.id) && ruleFor(rules, crawler)?.rule === 'refuse',
    )
    .map(({ id }) => id)
  if (ids.length === 0) return undefined
  return `The rules refuse ${ids.join(' and ')} through an operator or a category, which takes the site out of search or out of Search Console. Add '${ids[0]}': 'allow', or 'refuse' if you mean it.`
}
