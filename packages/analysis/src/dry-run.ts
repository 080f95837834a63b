import { LRUCache } from 'lru-cache'
import { type Action, actionFor, isRobotsTxt, type RuleSet, ruleFor } from '../../core/src/policy/index.ts'
import { MINUTE } from '../../core/src/shared/index.ts'
import type { CheckedRequest } from './checked-request.ts'

export type ActionCounts = Record<Action, number>

export const noActions = (): ActionCounts => ({ pass: 0, block: 0, refuse: 0, limit: 0 })

type Claimed = Pick<CheckedRequest, 'request' | 'verdict'>

/** Logs of several servers cover the same minutes, so a minute's count is kept after the log has moved on. */
const COUNTS_REMEMBERED = 200_000

/** Tells what block mode would have done with each claim in a log, by the log's own clock. */
export class DryRun {
  readonly totals: ActionCounts = noActions()
  readonly #rules: RuleSet
  readonly #counts = new LRUCache<string, number>({ maxSize: COUNTS_REMEMBERED, sizeCalculation: () => 1 })

  constructor(rules: RuleSet) {
    this.#rules = rules
  }

  add(checked: Claimed): Action {
    const action = this.#actionOn(checked)
    this.totals[action]++
    return action
  }

  #actionOn({ request: { target = '', time }, verdict }: Claimed): Action {
    if (isRobotsTxt(target)) return 'pass'
    const planned = actionFor(ruleFor(this.#rules, verdict.crawler), verdict)
    if (typeof planned === 'string') return planned
    if (time === undefined) return 'pass'
    const key = `${planned.key}:${Math.floor(time / MINUTE)}`
    const count = (this.#counts.get(key) ?? 0) + 1
    this.#counts.set(key, count)
    return count > planned.perMinute ? 'limit' : 'pass'
  }
}
