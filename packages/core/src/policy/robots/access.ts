import { LRUCache } from 'lru-cache'
import { type Pattern, PatternList, parsePattern } from '../patterns.ts'
import { escapedBytes } from '../plain-path.ts'
import { groupsFor, isRule, type RobotsFile, type RobotsGroup, type RobotsLine } from './parse.ts'

/** An Allow or a Disallow. */
export interface AccessRule {
  allows: boolean
  pattern: Pattern
}

/** Visit lines bring their own tokens, so the number of different ones needs a limit. */
const MAX_COMPILED = 2000

/** Tells what a robots.txt allows to each crawler. */
export class RobotsAccess {
  readonly #compiled: LRUCache<string, PatternList<AccessRule>, readonly string[]>

  /** A caller that changes the spelling of its paths gives `respell`, which does the same to the patterns. */
  constructor(file: RobotsFile, respell?: (pattern: string) => string) {
    // Most crawlers fall back to the same groups.
    const byGroup = new Map<RobotsGroup | undefined, PatternList<AccessRule>>()
    this.#compiled = new LRUCache({
      max: MAX_COMPILED,
      memoMethod(_key, _old, { context: tokens }) {
        const groups = groupsFor(file, tokens)
        const list = (groups.length === 1 && byGroup.get(groups[0])) || new PatternList(accessRulesIn(groups, respell))
        if (groups.length === 1) byGroup.set(groups[0], list)
        return list
      },
    })
  }

  /** The path has its query, and its bytes beyond ASCII are escaped. */
  allows(tokens: readonly string[], path: string): boolean {
    return (
      path === '/robots.txt' || (this.#compiled.memo(tokens.join('\n'), { context: tokens }).find(path)?.allows ?? true)
    )
  }
}

/** In the order in which they decide: the longest first, and Allow before Disallow. */
export const accessRulesIn = (groups: RobotsGroup[], respell = (pattern: string) => pattern): AccessRule[] =>
  groups
    .flatMap((group) => group.filter((line) => isRule(line) && line.value !== ''))
    .flatMap((line) =>
      textsOf(line).map((text) => ({ allows: line.kind === 'allow', pattern: parsePattern(respell(text)) })),
    )
    .sort((a, b) => b.pattern.text.length - a.pattern.text.length || Number(b.allows) - Number(a.allows))

function textsOf({ kind, value }: RobotsLine): string[] {
  const text = value.replace(/%[\da-f]{2}|[\x80-\xff]/gi, (part) =>
    part.length > 1 ? part.toUpperCase() : escapedBytes(part),
  )
  return [text, ...(kind === 'allow' ? impliedByAllow(text) : [])]
}

/** To Google, allowing a folder's index.html also allows the folder itself. */
export function impliedByAllow(text: string): string[] {
  const folderEnd = text.lastIndexOf('/') + 1
  return folderEnd > 0 && text.startsWith('index.htm', folderEnd) ? [`${text.slice(0, folderEnd)}$`] : []
}
