import {
  type Action,
  ALLOWED,
  type Case,
  type Decision,
  decideAction,
  escapedBytes,
  locate,
  type Policy,
} from '../policy/index.ts'
import { andThen, type MaybePromise, type Warn } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import { callHook } from './hooks.ts'
import type { RateLimit } from './rate-limit.ts'
import type { Mode, RequestFacts } from './request-facts.ts'
import type { RequestClaim, RequestVerifier } from './request-verifier.ts'

export interface Outcome {
  verdict: ClaimedVerdict
  action: Action
  rule?: string | undefined
}

type AllowHook<Request> = (request: Request) => MaybePromise<boolean>

/** Applies the policy to a live request. It adds what a pure function cannot do: the look-up, the user's hook and the count. */
export class Admission<Request> {
  readonly #policy: Policy
  readonly #requestVerifier: RequestVerifier<Request>
  readonly #isAllowed: AllowHook<Request>
  readonly #rateLimit: RateLimit

  constructor(
    policy: Policy,
    requestVerifier: RequestVerifier<Request>,
    rateLimit: RateLimit,
    isAllowed: AllowHook<Request>,
  ) {
    this.#policy = policy
    this.#requestVerifier = requestVerifier
    this.#rateLimit = rateLimit
    this.#isAllowed = isAllowed
  }

  decide(given: RequestClaim, request: Request, facts: RequestFacts, mode: Mode): MaybePromise<Outcome> {
    const client = this.#requestVerifier.clientOf(request, facts)
    const claim = 'signature' in given ? (given.claimed ?? given.credited) : given
    // Node gives each raw byte of a URL as one character.
    const target = this.#policy.readsPaths ? escapedBytes(facts.target) : facts.target
    const known: Case = { claim, verdict: undefined, host: facts.host, target, address: client.address }
    const place = locate(this.#policy, known)
    const early = decideAction(this.#policy, known, place)

    if (early.action === 'refuse') {
      return andThen(this.#isAllowed(request), (isAllowed) => {
        // A refusal waits for no look-up. But a request that reaches the app needs its whole verdict.
        const verdict = this.#requestVerifier.verify(given, client, facts, mode === 'block' && !isAllowed)
        return andThen(verdict, (found) => outcomeOf(found, isAllowed ? ALLOWED : early))
      })
    }
    return andThen(this.#requestVerifier.verify(given, client, facts), (verdict) => {
      known.verdict = verdict
      const decision = decideAction(this.#policy, known, place)
      if (decision.action === 'pass' && !decision.allowance) return outcomeOf(verdict, decision)
      return andThen(this.#isAllowed(request), (isAllowed) =>
        this.#count(verdict, isAllowed ? ALLOWED : decision, mode, facts),
      )
    })
  }

  #count(verdict: ClaimedVerdict, decision: Decision, mode: Mode, { host }: RequestFacts): MaybePromise<Outcome> {
    const { allowance, rule } = decision
    if (!allowance) return outcomeOf(verdict, decision)
    return andThen(
      this.#rateLimit.isOver(allowance, mode, host),
      (isOver): Outcome => ({ verdict, action: isOver ? 'limit' : 'pass', rule }),
    )
  }
}

const outcomeOf = (verdict: ClaimedVerdict, { action, rule }: Decision): Outcome => ({ verdict, action, rule })

/** If the user's function fails, nobody is turned away. */
export function allowHook<Request>(warn: Warn, allow: AllowHook<Request> | undefined): AllowHook<Request> {
  if (!allow) return () => false
  return (request) =>
    andThen(
      callHook(warn, 'allow', () => andThen(allow(request), Boolean)),
      (isAllowed) => isAllowed ?? true,
    )
}
