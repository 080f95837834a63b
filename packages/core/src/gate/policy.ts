import type { Claim } from '../crawlers/index.ts'
import {
  type Action,
  type Allowance,
  actionFor,
  type Rule,
  type RuleSet,
  ruleFor,
  searchWarning,
} from '../policy/index.ts'
import { andThen, type MaybePromise } from '../shared/index.ts'
import type { ClaimedVerdict, Judge } from '../verify/index.ts'
import { type Allow, type AllowTest, compileAllow } from './allow.ts'
import { RateLimit } from './rate-limit.ts'
import type { Mode, RequestFacts } from './request-facts.ts'
import type { RequestClaim, RequestVerifier } from './request-verifier.ts'

export interface Decision {
  verdict: ClaimedVerdict
  action: Action
}

/** Decides what block mode does with a claim, from its verdict, the rules and `allow`. */
export class Policy<Request> {
  readonly #rules: RuleSet
  readonly #requestVerifier: RequestVerifier<Request>
  readonly #isAllowed: AllowTest<Request>
  readonly #rateLimit: RateLimit

  constructor(
    judge: Judge,
    requestVerifier: RequestVerifier<Request>,
    rules: RuleSet,
    allow: Allow<Request> | undefined,
  ) {
    this.#rules = rules
    this.#requestVerifier = requestVerifier
    this.#isAllowed = compileAllow(allow, judge.warn)
    this.#rateLimit = new RateLimit(judge)
    const warning = searchWarning(rules, judge.settings.crawlers.enabled)
    if (warning) judge.warn('search-refused', warning)
  }

  apply(claim: RequestClaim, request: Request, facts: RequestFacts, mode: Mode): MaybePromise<Decision> {
    const client = this.#requestVerifier.clientOf(request, facts)
    const verify = (noLookUp = false) => this.#requestVerifier.verify(claim, client, facts, noLookUp)
    const isAllowed = () => this.#isAllowed(request, facts, client.address)

    // A refusal does not depend on the verdict, so it waits for no look-up.
    if (this.#ruleFor('signature' in claim ? (claim.claimed ?? claim.credited) : claim) === 'refuse') {
      return andThen(isAllowed(), (allowed) =>
        andThen(
          // In report mode the app gets every request, and so needs a full verdict.
          verify(mode === 'block' && !allowed),
          (verdict): Decision => ({ verdict, action: allowed ? 'pass' : 'refuse' }),
        ),
      )
    }
    return andThen(verify(), (verdict) =>
      andThen(this.#finish(actionFor(this.#ruleFor(verdict.crawler), verdict), isAllowed, mode, facts), (action) => ({
        verdict,
        action,
      })),
    )
  }

  #ruleFor(claim: Claim): Rule | undefined {
    return this.#rules.size > 0 ? ruleFor(this.#rules, claim) : undefined
  }

  #finish(
    planned: Action | Allowance,
    isAllowed: () => MaybePromise<boolean>,
    mode: Mode,
    { host }: RequestFacts,
  ): MaybePromise<Action> {
    if (planned === 'pass') return planned
    return andThen(isAllowed(), (allowed): MaybePromise<Action> => {
      if (allowed) return 'pass'
      if (typeof planned === 'string') return planned
      return andThen(this.#rateLimit.isOver(planned, mode, host), (isOver) => (isOver ? 'limit' : 'pass'))
    })
  }
}
