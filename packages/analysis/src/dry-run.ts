import { LRUCache } from 'lru-cache'
import type { Classifier } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { type Action, decideAction, type Policy } from '../../core/src/policy/index.ts'
import { MINUTE, parseAddress } from '../../core/src/shared/index.ts'

export type ActionCounts = Record<Action, number>

export const noActions = (): ActionCounts => ({ pass: 0, block: 0, refuse: 0, limit: 0 })

/** Logs of several servers cover the same minutes, so a minute's count is kept after the log has moved on. */
const COUNTS_REMEMBERED = 200_000

/** Tells what block mode would have done with each claim in a log, by the log's own clock. */
export class DryRun {
  readonly totals: ActionCounts = noActions()
  readonly #policy: Policy
  readonly #classify: Classifier
  readonly #counts = new LRUCache<string, number>({ maxSize: COUNTS_REMEMBERED, sizeCalculation: () => 1 })

  /** `classify` is the one that the middleware would have. */
  constructor(policy: Policy, classify: Classifier) {
    this.#policy = policy
    this.#classify = classify
  }

  get rules(): Record<string, unknown> {
    return Object.fromEntries(this.#policy.rules)
  }

  add(request: JudgedRequest): Action {
    const action = this.#actionOn(request)
    this.totals[action]++
    return action
  }

  #actionOn({ verdict, userAgent, host, target = '/', time }: JudgedRequest): Action {
    const isSigned = verdict.status === 'verified' && verdict.via === 'signature'
    const claim = (isSigned && this.#classify(userAgent)) || verdict.crawler
    const { action, allowance } = decideAction(this.#policy, {
      claim,
      verdict,
      host,
      target,
      address: parseAddress(verdict.ip),
    })
    if (!allowance || time === undefined) return action
    const key = `${allowance.key}:${Math.floor(time / MINUTE)}`
    const count = (this.#counts.get(key) ?? 0) + 1
    this.#counts.set(key, count)
    return count > allowance.perMinute ? 'limit' : 'pass'
  }
}
