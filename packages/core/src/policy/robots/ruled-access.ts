import { type Crawler, selectorsOf } from '../../crawlers/index.ts'
import type { Pattern } from '../patterns.ts'
import type { RuleSet, Ruling } from '../rules.ts'
import type { AccessRule } from './access.ts'
import { covers, mayOverlap } from './merge.ts'

/** What the rules allow to a crawler, as one list in which the first match decides. It follows `rulingFor`. */
export function ruledAccess(rules: RuleSet, crawler: Crawler): AccessRule[] {
  const [byId = [], byOperator = [], byCategory = []] = selectorsOf(crawler).map((key) => rules.get(key)?.paths.entries)
  const ofCategory = byCategory.map(toAccess)
  // A token such as Google-Extended exists only to refuse its category, so a rule for its operator does not allow it.
  const yields = ({ rule }: Ruling): boolean => rule !== 'refuse' && (rule !== 'allow' || crawler.controlOnly === true)
  return [
    ...byId.map(toAccess),
    ...byOperator.flatMap((ruling) => [
      ...(yields(ruling) ? inside(ruling.pattern, ofCategory) : []),
      toAccess(ruling),
    ]),
    ...ofCategory,
  ]
}

const toAccess = ({ rule, pattern }: Ruling): AccessRule => ({ allows: rule !== 'refuse', pattern })

/** What a list says about the paths of one pattern. A refusal that only overlaps it is kept whole. */
const inside = (outer: Pattern, list: AccessRule[]): AccessRule[] =>
  list.flatMap(({ allows, pattern }) => {
    if (covers(pattern, outer)) return { allows, pattern: outer }
    return !allows && mayOverlap(pattern, outer)
      ? { allows, pattern }
      : covers(outer, pattern)
        ? { allows, pattern }
        : []
  })
