import { LRUCache } from 'lru-cache'
import { type Claim, type Classifier, createClassifier, type SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import { type JudgedRequest, siteOf } from '../../core/src/gate/index.ts'
import {
  type Action,
  allSites,
  type Decision,
  decideAction,
  type KeyRules,
  type PlainRule,
  type Policy,
} from '../../core/src/policy/index.ts'
import { MINUTE, parseAddress } from '../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../core/src/verify/index.ts'
import type { Status } from './timeline.ts'

export type ActionCounts = Record<Action, number>

export const noActions = (): ActionCounts => ({ pass: 0, block: 0, refuse: 0, limit: 0 })

/** Logs of several servers cover the same minutes, so a minute's count is kept after the log has moved on. */
const COUNTS_REMEMBERED = 200_000

/** Tells what block mode would have done with each claim in a log, by the log's own clock. */
export class DryRun {
  readonly #policy: Policy
  readonly #classify: Classifier
  readonly #checked: SelectedCrawlers
  readonly #unchecked: Set<string>
  #lacksHosts = false
  readonly #counts = new LRUCache<string, number>({ maxSize: COUNTS_REMEMBERED, sizeCalculation: () => 1 })

  /** `checked` are the crawlers that the middleware would check. */
  constructor(policy: Policy, checked: SelectedCrawlers) {
    const enabled = new Set(checked.enabled)
    this.#policy = policy
    this.#checked = checked
    this.#classify = createClassifier(checked)
    this.#unchecked = new Set(checked.table.rows.flatMap((crawler) => (enabled.has(crawler) ? [] : crawler.id)))
  }

  /** Returns a dry run of the same rules, with nothing counted yet. */
  anew(): DryRun {
    return new DryRun(this.#policy, this.#checked)
  }

  /** By the names that visits give them. */
  get rules(): Record<string, PlainRule> {
    const rulings = allSites(this.#policy).flatMap(({ rules }) =>
      [...rules.values()].flatMap(({ paths }) => paths.entries),
    )
    return Object.fromEntries(rulings.map(({ name, rule }) => [name, rule]))
  }

  warning(): string | undefined {
    if (!this.#lacksHosts || this.#policy.sites.size === 0) return undefined
    return 'Some lines name no host, so the rules under sites were not applied to them. Log the host.'
  }

  /** Whether a crawler's action can depend on more than its verdict, its host, and whether it asks for robots.txt. */
  variesFor({ id, operator, category }: Claim): boolean {
    const isPlain = ({ whole }: KeyRules): boolean => typeof whole?.rule === 'string' && !this.exemptsAddresses
    return allSites(this.#policy).some(
      ({ rules, robots }) =>
        robots.enforced ||
        ![id, operator.toLowerCase(), category].flatMap((key) => rules.get(key) ?? []).every(isPlain),
    )
  }

  get exemptsAddresses(): boolean {
    return this.#policy.allowed.texts.length > 0
  }

  /** For claims of which no more is known than this. It does not count them. */
  decideGroup(crawler: Claim, status: Status, host: string | undefined, target: string): Decision {
    const verdict = { status, crawler } as ClaimedVerdict
    return this.decide({ verdict, userAgent: '', blocked: false, host, target })
  }

  /** Before any count. */
  decide(request: JudgedRequest): Decision {
    const { verdict, userAgent, target = '/' } = request
    const isSigned = verdict.status === 'verified' && verdict.via === 'signature'
    if (!isSigned && this.#unchecked.has(verdict.crawler.id)) return { action: 'pass' }
    const claim = (isSigned && this.#classify(userAgent)) || verdict.crawler
    const host = this.#policy.sites.size > 0 ? siteOf(request) : undefined
    this.#lacksHosts ||= !host
    const address = this.exemptsAddresses ? parseAddress(verdict.ip) : undefined
    return decideAction(this.#policy, { claim, verdict, host, target, address })
  }

  /** Counts the request against its crawler's limit, so call it once for each. */
  actionOn(request: JudgedRequest): Action {
    const { action, allowance } = this.decide(request)
    const { time } = request
    if (!allowance || time === undefined) return action
    const key = `${allowance.key}:${Math.floor(time / MINUTE)}`
    const count = (this.#counts.get(key) ?? 0) + 1
    this.#counts.set(key, count)
    return count > allowance.perMinute ? 'limit' : 'pass'
  }
}
