import { type Action, ALLOWED, type Case, type Decision, decideAction, type Policy } from '../policy/index.ts'
import { andThen, type MaybePromise, type Warn } from '../shared/index.ts'
import type { ClaimedVerdict, Judge } from '../verify/index.ts'
import { callHook } from './hooks.ts'
import type { Allow } from './options.ts'
import { RateLimit } from './rate-limit.ts'
import type { Mode, RequestFacts } from './request-facts.ts'
import type { RequestClaim, RequestVerifier } from './request-verifier.ts'

export interface Outcome {
  verdict: ClaimedVerdict
  action: Action
  rule?: string | undefined
}

/** Applies the policy to a live request. It adds what a pure function cannot do: the look-up, the user's hook and the count. */
export class Admission<Request> {
  readonly #policy: Policy
  readonly #requestVerifier: RequestVerifier<Request>
  readonly #isAllowed: (request: Request) => MaybePromise<boolean>
  readonly #rateLimit: RateLimit

  constructor(
    judge: Judge,
    requestVerifier: RequestVerifier<Request>,
    policy: Policy,
    allow: Allow<Request> | undefined,
  ) {
    this.#policy = policy
    this.#requestVerifier = requestVerifier
    this.#isAllowed = typeof allow === 'function' ? (request) => askHook(judge.warn, () => allow(request)) : () => false
    this.#rateLimit = new RateLimit(judge)
  }

  decide(given: RequestClaim, request: Request, facts: RequestFacts, mode: Mode): MaybePromise<Outcome> {
    const client = this.#requestVerifier.clientOf(request, facts)
    const claim = 'signature' in given ? (given.claimed ?? given.credited) : given
    const known: Case = { claim, verdict: undefined, host: facts.host, target: facts.target, address: client.address }
    const early = decideAction(this.#policy, known)

    if (early.action === 'refuse') {
      return andThen(this.#isAllowed(request), (isAllowed) => {
        // A refusal waits for no look-up. But a request that reaches the app needs its whole verdict.
        const verdict = this.#requestVerifier.verify(given, client, facts, mode === 'block' && !isAllowed)
        return andThen(verdict, (found) => outcomeOf(found, isAllowed ? ALLOWED : early))
      })
    }
    return andThen(this.#requestVerifier.verify(given, client, facts), (verdict) => {
      known.verdict = verdict
      const decision = decideAction(this.#policy, known)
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
function askHook(warn: Warn, allow: () => MaybePromise<boolean>): MaybePromise<boolean> {
  const answer = callHook(warn, 'allow', () => andThen(allow(), Boolean))
  return andThen(answer, (isAllowed) => isAllowed ?? true)
}
