import { builtInTable, type Crawler, SIGNED_ONLY, selectCrawlers } from '../../crawlers/index.ts'
import { wrongOption } from '../../shared/index.ts'
import { checkRuleKeys, type RuleSet, type Rules, readRules, ruleFor } from '../rules.ts'
import {
  groupsFor,
  isAgent,
  isRule,
  MAX_ROBOTS_BYTES,
  namesToken,
  parseRobots,
  type RobotsFile,
  type RobotsGroup,
  type RobotsLine,
} from './parse.ts'

/** It closes a group, and forbids nothing. */
const EMPTY_RULE = 'Disallow:'

/**
 * A robots.txt that says the same as the rules. Each refused crawler may fetch nothing,
 * and every other crawler may fetch exactly what `base` allowed it.
 *
 * @example app.get('/robots.txt', (req, res) => res.type('text').send(robotsTxt(rules, 'User-agent: *\nDisallow: /cart')))
 */
export function robotsTxt(rules: Rules, base = ''): string {
  const ruleSet = readRules(rules)
  const table = builtInTable()
  checkRuleKeys(ruleSet, 'rules', selectCrawlers(table.with(SIGNED_ONLY), 'all'))
  if (typeof base !== 'string') throw wrongOption('the base of robotsTxt', base, 'Give the text of your robots.txt.')
  checkSize(base)

  const file = parseRobots(base)
  const crawlers = withOwnToken(table.rows)
  const refused = crawlers.filter((crawler) => isRefused(ruleSet, crawler))
  if (refused.length === 0) return base
  const tokens = refused.map(tokenOf)
  const kept = file.groups.map((group) => withoutTokens(group, tokens))

  const sections = [
    [...file.preamble.map(({ text }) => text), ...kept.flat(), ...closingRule(file.groups.at(-1), tokens)],
    ...crawlers.filter((crawler) => wouldInherit(crawler, refused, file)).map((crawler) => ownGroup(crawler, file)),
    [...tokens.map((token) => `User-agent: ${token}`), 'Disallow: /'],
  ]
  const newline = base.includes('\r\n') ? '\r\n' : '\n'
  const texts = sections.map((lines) => withoutFinalBlanks(lines).join(newline)).filter(Boolean)
  return checkSize(texts.join(newline + newline) + newline)
}

/** A token such as Google-Extended exists only to refuse its category, so a rule for its operator does not allow it. */
const isRefused = (rules: RuleSet, crawler: Crawler): boolean =>
  ruleFor(rules, crawler)?.rule === 'refuse' ||
  (crawler.controlOnly === true && !rules.has(crawler.id) && rules.get(crawler.category) === 'refuse')

const tokenOf = ({ robotsTokens }: Crawler): string => robotsTokens[0] as string

/** Without the crawlers that ignore robots.txt, and the older user agents that share another row's token. */
function withOwnToken(crawlers: readonly Crawler[]): Crawler[] {
  const tokens = new Set<string>()
  return crawlers.filter(
    (crawler) => crawler.robotsTokens.length > 0 && !tokens.has(tokenOf(crawler)) && tokens.add(tokenOf(crawler)),
  )
}

const namesAny = (line: RobotsLine, tokens: string[]): boolean => tokens.some((token) => namesToken(line, token))

/** Groups of one token merge, so an Allow in the base would outrank our Disallow. The refused must leave their old groups. */
function withoutTokens(group: RobotsGroup, tokens: string[]): string[] {
  let hasAgent = false
  return group.flatMap((line) => {
    const isOwned = isAgent(line) ? !namesAny(line, tokens) : hasAgent
    hasAgent ||= isOwned
    // A directive with no User-agent line before it would join the group above.
    if (isOwned || line.kind === 'none' || line.kind === 'sitemap') return line.text
    return /#.*/s.exec(line.text)?.[0] ?? []
  })
}

/** A last group with no rule would take the next group's Disallow. */
function closingRule(lastGroup: RobotsGroup = [], tokens: string[]): string[] {
  const hasAgent = lastGroup.some((line) => isAgent(line) && !namesAny(line, tokens))
  return hasAgent && !lastGroup.some(isRule) ? [EMPTY_RULE] : []
}

/** Whether a crawler that is not refused has no group of its own, and could fall back to a refused one's. */
function wouldInherit(crawler: Crawler, refused: Crawler[], file: RobotsFile): boolean {
  if (refused.includes(crawler) || groupsFor(file, [tokenOf(crawler)]).length > 0) return false
  return refused.some(
    (other) => crawler.robotsTokens.includes(tokenOf(other)) || (crawler.obeysOthers && other.category === 'search'),
  )
}

/** A group of its own replaces all others for that crawler, so it repeats what the base said to it. */
function ownGroup(crawler: Crawler, file: RobotsFile): string[] {
  const lines = groupsFor(file, crawler.robotsTokens)
    .flat()
    .filter((line) => isRule(line) || line.kind === 'other')
  return [
    `User-agent: ${tokenOf(crawler)}`,
    ...lines.map(({ text }) => text),
    ...(lines.some(isRule) ? [] : [EMPTY_RULE]),
  ]
}

const withoutFinalBlanks = (lines: string[]): string[] => lines.slice(0, lines.findLastIndex((line) => line !== '') + 1)

function checkSize(text: string): string {
  if (text.length <= MAX_ROBOTS_BYTES && new TextEncoder().encode(text).length <= MAX_ROBOTS_BYTES) return text
  throw new RangeError(
    'botvouch: this robots.txt would be over 500 KiB, and Google ignores the rest. Shorten the base.',
  )
}
