import { accessRulesIn, RobotsAccess } from './access.ts'
import { groupsFor, parseRobots } from './parse.ts'
import { splitReading } from './readings.ts'

const GOOGLEBOT = ['Googlebot', '*']

/** A warning, if Google and other parsers disagree on what this robots.txt allows to Googlebot. */
export function ambiguityWarning(base: string): string | undefined {
  const file = parseRobots(base)
  const [byGoogle, byOthers] = [new RobotsAccess(file), new RobotsAccess(splitReading(file))]
  const path = accessRulesIn(groupsFor(file, GOOGLEBOT))
    .flatMap(({ pattern }) => [pattern.parts.join(''), `${pattern.parts.join('x')}x`])
    .map((sample) => sample.replace(/^\/?/, '/'))
    .find((sample) => byGoogle.allows(GOOGLEBOT, sample) !== byOthers.allows(GOOGLEBOT, sample))
  if (path === undefined) return undefined
  const effect = byGoogle.allows(GOOGLEBOT, path) ? 'allows' : 'forbids'
  return `Google reads your robots.txt otherwise than other crawlers do. A group with only a line such as Crawl-delay takes the rules of the next group, which ${effect} Googlebot ${path}. End that group with the line "Disallow:".`
}
