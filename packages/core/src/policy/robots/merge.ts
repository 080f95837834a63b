// In a robots.txt only a pattern's length decides, but the rules have layers, and the base must hold beside them.
// This writes one group that says the same. Where patterns cannot say exactly that, it forbids more, and never less.
import { matches, type Pattern, parsePattern } from '../patterns.ts'
import { type AccessRule, impliedByAllow } from './access.ts'

/** Stands for any text in a path. Only a wildcard matches it. */
const ANY = '\0'

/** Whether `wide` matches every path that `narrow` does. */
export const covers = (wide: Pattern, { parts, isAnchored }: Pattern): boolean =>
  matches(wide, parts.join(ANY) + (isAnchored ? '' : ANY))

/** False only if no path matches both. */
export function mayOverlap(a: Pattern, b: Pattern): boolean {
  const [aHead = '', bHead = '', aTail = '', bTail = ''] = [a.parts[0], b.parts[0], a.parts.at(-1), b.parts.at(-1)]
  if (!aHead.startsWith(bHead) && !bHead.startsWith(aHead)) return false
  if (isOnePath(a)) return matches(b, aHead)
  if (isOnePath(b)) return matches(a, bHead)
  return !a.isAnchored || !b.isAnchored || aTail.endsWith(bTail) || bTail.endsWith(aTail)
}

const isOnePath = ({ parts, isAnchored }: Pattern): boolean => isAnchored && parts.length === 1

/** In each list, the first rule that matches decides. The result allows a path only if every list does. */
export function mergeAccess(lists: AccessRule[][]): AccessRule[] {
  const live = lists.map((list) =>
    list.filter(({ pattern }, rank) => !list.some((other, at) => at < rank && covers(other.pattern, pattern))),
  )
  const forbidden = live.flat().flatMap(({ allows, pattern }) => (allows ? [] : pattern))
  const allowed: Pattern[] = []

  for (const { pattern } of live.flat().filter(({ allows }) => allows)) {
    const guards = [pattern, ...impliedByAllow(pattern.text).map(parsePattern)].flatMap((allow) =>
      live.flatMap((list) => rivalsIn(list, allow)).map((rival) => outranking(rival, allow)),
    )
    if (guards.includes(undefined)) continue
    allowed.push(pattern)
    forbidden.push(...(guards as Pattern[]))
  }
  const needed = forbidden.filter(
    (pattern) =>
      allowed.some((allow) => mayOverlap(allow, pattern)) ||
      !forbidden.some((other) => other.text.length < pattern.text.length && covers(other, pattern)),
  )
  const rules = (patterns: Pattern[], allows: boolean): AccessRule[] => [
    ...new Map(patterns.map((pattern) => [pattern.text, { allows, pattern }])).values(),
  ]
  // Some crawlers take the first line that matches, so the longest comes first.
  return [...rules(allowed, true), ...rules(needed, false)].sort(
    (a, b) => b.pattern.text.length - a.pattern.text.length,
  )
}

/** The Disallows of a list that decide for some of the paths of `allow`. */
function rivalsIn(list: AccessRule[], allow: Pattern): Pattern[] {
  const overlapping = list.filter(({ pattern }) => mayOverlap(pattern, allow))
  const end = overlapping.findIndex(({ pattern }) => covers(pattern, allow))
  return overlapping.slice(0, end < 0 ? undefined : end + 1).flatMap(({ allows, pattern }) => (allows ? [] : pattern))
}

/** A Disallow that is longer than `allow`, for the paths that it shares with `rival`. Nothing, if `allow` must go. */
function outranking(rival: Pattern, allow: Pattern): Pattern | undefined {
  if (covers(rival, allow)) return undefined
  const missing = allow.text.length + 1 - rival.text.length
  if (missing <= 0) return rival
  const [head = '', next] = rival.parts
  if (next === undefined) return rival.isAnchored ? undefined : parsePattern(rival.text + '*'.repeat(missing))
  // Under /docs/, /*.pdf$ is /docs/*.pdf$. That holds unless its own text could begin inside /docs/.
  const isSeparate =
    allow.parts.length === 1 &&
    !allow.isAnchored &&
    next !== '' &&
    allow.text.startsWith(head) &&
    !allow.text.includes(next[0] as string, head.length)
  return parsePattern((isSeparate ? allow.text : head + '*'.repeat(missing)) + rival.text.slice(head.length))
}
