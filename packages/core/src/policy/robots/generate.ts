import { type Crawler, type CrawlerTable, selectorsOf, toCrawler } from '../../crawlers/index.ts'
import { plainEscapes } from '../plain-path.ts'
import type { RuleSet } from '../rules.ts'
import { type AccessRule, accessRulesIn } from './access.ts'
import { mergeAccess } from './merge.ts'
import {
  checkRobotsSize,
  groupsFor,
  isAgent,
  isRule,
  namesToken,
  parseRobots,
  type RobotsFile,
  type RobotsGroup,
  type RobotsLine,
} from './parse.ts'
import { mildestReading, partsOf } from './readings.ts'
import { ruledAccess } from './ruled-access.ts'

/** An empty rule closes a group, and forbids nothing. */
const EMPTY_RULE = 'Disallow:'

/** Several operators obey this one token for training. No crawler sends it, and the group `*` never applies to it. */
const SHARED_TRAINING_TOKEN = toCrawler({
  token: '__usage_ai-training',
  operator: '',
  category: 'ai-training',
  robotsTokens: ['__usage_ai-training'],
  controlOnly: true,
})

/**
 * A robots.txt that says the same as the rules, and keeps what `base` says to each crawler. `base` and the
 * result have one character for each byte.
 */
export function writeRobots(rules: RuleSet, table: CrawlerTable, base: string, license?: string): string {
  const newline = base.includes('\r\n') ? '\r\n' : '\n'
  const written = parseRobots(checkRobotsSize(base))
  const file = mildestReading(written)
  const crawlers = withOwnToken([...table.rows, SHARED_TRAINING_TOKEN])
  const groups = ruledGroups(rules, crawlers, file)
  const ruled = [...groups.values()].flat()
  // Before the first group, it holds for every crawler however it is read.
  const licenseLine = `License: ${license}`
  const head = license && !file.preamble.some(({ text }) => text.trim() === licenseLine) ? [licenseLine] : []
  if (ruled.length + head.length === 0) return base

  const tokens = ruled.map(tokenOf)
  const kept = written.groups.flatMap((group) => withoutTokens(group, tokens))
  const sections = [
    head,
    [...file.preamble.map(({ text }) => text), ...kept],
    ...crawlers.filter((crawler) => wouldInherit(crawler, ruled, file)).map((crawler) => ownGroup(crawler, file)),
    ...[...groups].map(([lines, members]) => [
      ...members.map((member) => `User-agent: ${tokenOf(member)}`),
      ...lines.split('\n'),
    ]),
  ]
  const texts = sections.map((lines) => withoutFinalBlanks(lines).join(newline)).filter(Boolean)
  return checkRobotsSize(texts.join(newline + newline) + newline)
}

/** The crawlers that the rules refuse anything, by the lines of their group. */
function ruledGroups(rules: RuleSet, crawlers: Crawler[], file: RobotsFile): Map<string, Crawler[]> {
  const groups = new Map<string, Crawler[]>()
  const known = new Map<string, string>()
  for (const crawler of crawlers) {
    const keys = selectorsOf(crawler).map((key) => rules.has(key) && key)
    if (!keys.some(Boolean)) continue
    const own = groupsFor(file, crawler.robotsTokens)
    // Merging takes long with many paths, and most crawlers of a category have the same rules.
    const kind = [keys, crawler.controlOnly, own.map((group) => file.groups.indexOf(group))].join(' ')
    const lines = known.get(kind) ?? linesFor(ruledAccess(rules, crawler), own)
    known.set(kind, lines)
    if (lines) groups.set(lines, [...(groups.get(lines) ?? []), crawler])
  }
  return groups
}

function linesFor(ruled: AccessRule[], own: RobotsGroup[]): string {
  if (mergeAccess([ruled]).every(({ allows }) => allows)) return ''
  const access = mergeAccess([ruled, accessRulesIn(own, plainEscapes)])
  const lines = access.map(({ allows, pattern }) => `${allows ? 'Allow' : 'Disallow'}: ${pattern.text}`)
  const isShutOut = lines.join() === 'Disallow: /'
  const others = isShutOut ? [] : own.flat().filter(({ kind }) => kind === 'other')
  return [...others.map(({ text }) => text), ...lines].join('\n')
}

const tokenOf = ({ robotsTokens }: Crawler): string => robotsTokens[0] as string

/** Without the crawlers that ignore robots.txt, and the older user agents that share another row's token. */
function withOwnToken(crawlers: readonly Crawler[]): Crawler[] {
  const tokens = new Set<string>()
  return crawlers.filter(
    (crawler) => crawler.robotsTokens.length > 0 && !tokens.has(tokenOf(crawler)) && tokens.add(tokenOf(crawler)),
  )
}

const namesAny = (line: RobotsLine, tokens: string[]): boolean => tokens.some((token) => namesToken(line, token))

/** Groups of one token merge, so an Allow in the base would outrank our Disallow. Ruled crawlers must leave their old groups. */
function withoutTokens(group: RobotsGroup, tokens: string[]): string[] {
  const staysInGroup = (line: RobotsLine): boolean => isAgent(line) && !namesAny(line, tokens)
  const hasAgents = group.some(staysInGroup)
  const kept = new Set(
    partsOf(group).flatMap((part) =>
      part.some(staysInGroup)
        ? part.filter((line) => !isAgent(line) || staysInGroup(line))
        : // A Disallow whose own User-agent lines are gone would now bind the names above it, for every parser.
          part.filter(({ kind }) => kind === 'none' || kind === 'sitemap' || (kind === 'allow' && hasAgents)),
    ),
  )
  const lines = group.flatMap((line) => (kept.has(line) ? line.text : (/#.*/s.exec(line.text)?.[0] ?? [])))
  // A group with no rule would take the next group's Disallow.
  return hasAgents && ![...kept].some(isRule) ? [...withoutFinalBlanks(lines), EMPTY_RULE, ''] : lines
}

/** Whether a crawler that is refused nothing has no group of its own, and could fall back to a ruled one's. */
function wouldInherit(crawler: Crawler, ruled: Crawler[], file: RobotsFile): boolean {
  if (ruled.includes(crawler) || groupsFor(file, [tokenOf(crawler)]).length > 0) return false
  return ruled.some(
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
