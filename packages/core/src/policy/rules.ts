import type { Crawler } from '../crawlers/index.ts'
import { checkInteger, checkKeys, isRecord, show, wrongOption } from '../shared/index.ts'
import { type Pattern, PatternList, parsePattern } from './patterns.ts'
import { plainEscapes } from './plain-path.ts'

export type PlainRule = 'allow' | 'refuse' | { perMinute: number }

/** One rule for the whole site, or rules by the patterns of robots.txt, such as `{ '/': 'refuse', '/docs/': 'allow' }`. */
export type Rule = PlainRule | Record<string, PlainRule>

/** By crawler id, operator or category. An id beats an operator, which beats a category. */
export type Rules = Record<string, Rule>

/** One plain rule, with its place in the settings. */
export interface Ruling {
  rule: PlainRule
  pattern: Pattern
  /** What a visit calls it, such as `ai-training /docs/`. */
  name: string
  /** Sets its count apart from those of other patterns and sites. */
  scope: string
}

/** The rules of one key. */
export interface KeyRules {
  /** Set if one rule covers every path. */
  whole: Ruling | undefined
  /** The longest pattern first. */
  paths: PatternList<Ruling>
}

/** Rules that have been checked, by their keys in lower case. */
export type RuleSet = ReadonlyMap<string, KeyRules>

export const EVERY_PATH: Pattern = parsePattern('/')
const MAX_PATTERN_LENGTH = 2000

/** `path` must be a `plainPath`. */
export function rulingFor(
  rules: RuleSet,
  crawler: Pick<Crawler, 'id' | 'operator' | 'category'>,
  path: string,
): Ruling | undefined {
  if (rules.size === 0) return undefined
  const byId = rulingOn(rules.get(crawler.id), path)
  if (byId) return byId
  const byOperator = rulingOn(rules.get(crawler.operator.toLowerCase()), path)
  if (byOperator && typeof byOperator.rule !== 'object') return byOperator
  const byCategory = rulingOn(rules.get(crawler.category), path)
  // Whoever limits an operator does not mean to admit its crawlers of a refused category.
  return byCategory?.rule === 'refuse' ? byCategory : (byOperator ?? byCategory)
}

const rulingOn = (rules: KeyRules | undefined, path: string): Ruling | undefined =>
  rules && (rules.whole ?? rules.paths.find(path))

/** Checks the form of the rules. `name` is what errors call them, and `site` is whose they are. */
export function readRules(rules: unknown, name = 'rules', site?: string): RuleSet {
  // A Map would pass for an object with no rules.
  if (!isRecord(rules) || Symbol.iterator in rules)
    throw wrongOption(name, rules, "Give a plain object such as { 'ai-training': 'refuse' }.")
  const checked = new Map<string, KeyRules>()
  for (const [written, rule] of Object.entries(rules)) {
    if (rule === undefined) continue
    const key = written.toLowerCase()
    if (checked.has(key))
      throw wrongOption(`a second key of ${name}`, written, 'Letter case does not count, so keep one.')
    const place = { name: site ? `${site}: ${key}` : key, scope: site ? `:${site}` : '' }
    checked.set(key, readKeyRules(`${show(written)} in ${name}`, rule, place))
  }
  return checked
}

function readKeyRules(name: string, given: unknown, place: Pick<Ruling, 'name' | 'scope'>): KeyRules {
  if (!isRecord(given) || !Object.keys(given).some((key) => key.includes('/') || key.includes('*'))) {
    const whole = { rule: readPlainRule(name, given), pattern: EVERY_PATH, ...place }
    return { whole, paths: new PatternList([whole]) }
  }
  const rulings = Object.entries(given).map(([written, rule]): Ruling => {
    const pattern = readPattern(`a path of ${name}`, written)
    return {
      rule: readPlainRule(`${show(written)} of ${name}`, rule),
      pattern,
      name: `${place.name} ${written}`,
      scope: `${place.scope}:${pattern.text}`,
    }
  })
  const strictness = ({ rule }: Ruling): number => (rule === 'allow' ? 0 : rule === 'refuse' ? 2 : 1)
  rulings.sort((a, b) => b.pattern.text.length - a.pattern.text.length || strictness(a) - strictness(b))
  return { whole: undefined, paths: new PatternList(rulings) }
}

function readPattern(name: string, written: string): Pattern {
  const text = plainEscapes(written)
  if (!/^[/*]/.test(text) || /#|\/\.\.?\//.test(text) || text.length > MAX_PATTERN_LENGTH) {
    throw wrongOption(
      name,
      written,
      `Give a pattern as in robots.txt, such as '/docs/' or '/*.pdf$', with no # or dot segment, of ${MAX_PATTERN_LENGTH} characters at most.`,
    )
  }
  return parsePattern(text)
}

function readPlainRule(name: string, rule: unknown): PlainRule {
  if (rule === 'allow' || rule === 'refuse') return rule
  if (!isRecord(rule)) throw wrongOption(name, rule, "Give 'allow', 'refuse' or { perMinute: 30 }.")
  checkKeys(name, rule, { perMinute: true })
  checkInteger(`perMinute of ${name}`, rule.perMinute ?? null, 1, Number.MAX_SAFE_INTEGER)
  return { perMinute: rule.perMinute as number }
}
