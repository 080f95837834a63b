import type { Claim } from '../crawlers/index.ts'
import { type Client, compileTrust, findClient, guardedVerdict, type Trust } from '../proxies/index.ts'
import { andThen, booleanFromText, type MaybePromise, parseAddress } from '../shared/index.ts'
import { type ClaimedVerdict, type Judge, type SignedClaim, signedVerdict } from '../verify/index.ts'
import { addressFix } from './address-fix.ts'
import { callHook, safeWaitUntil } from './hooks.ts'
import type { AdapterOptions } from './options.ts'
import type { RequestFacts } from './request-facts.ts'
import { SetUpWatch } from './set-up-watch.ts'

/** Who a request says it is: in its user agent, or also in a signature. */
export type RequestClaim = Claim | SignedClaim

/** Gives the verdict on a request that claims a crawler: it finds the client, and applies the guard. */
export class RequestVerifier<Request> {
  readonly #judge: Judge
  readonly #ip: AdapterOptions<Request>['ip']
  readonly #trust: Trust
  readonly #setUpWatch: SetUpWatch

  constructor(judge: Judge, { ip, trustProxy, strictProxy }: AdapterOptions<Request>) {
    this.#judge = judge
    this.#ip = ip
    this.#trust = ip ? { skipGuard: true } : compileTrust(trustProxy, booleanFromText(strictProxy) === true)
    this.#setUpWatch = new SetUpWatch(judge.warn, (facts) => this.addressFix(facts))
  }

  /** With `noLookUp` it answers at once, from the lists and the cache. */
  verify(claim: RequestClaim, client: Client, facts: RequestFacts, noLookUp = false): MaybePromise<ClaimedVerdict> {
    const judge = this.#judge
    const limit = judge.timeLimit(safeWaitUntil(judge.warn, facts))
    limit.noLookUp = noLookUp
    const verifyByAddress = (claimed: Claim): MaybePromise<ClaimedVerdict> =>
      guardedVerdict(this.#trust, facts, client, (address, forwards) => judge.verify(claimed, address, limit, forwards))
    const answer =
      'signature' in claim
        ? signedVerdict(claim, { request: facts, address: client.address, limit, warn: judge.warn, verifyByAddress })
        : verifyByAddress(claim)
    return andThen(answer, (verdict) => {
      judge.counts[verdict.status]++
      this.#setUpWatch.observe(verdict, facts)
      return verdict
    })
  }

  clientOf(request: Request, facts: RequestFacts): Client {
    const ip = this.#ip
    if (facts.lostHeaders) return { address: undefined, trustedHops: [] }
    if (!ip) return findClient(this.#trust, facts)
    return { address: parseAddress(callHook(this.#judge.warn, 'ip', () => ip(request))), trustedHops: [] }
  }

  addressFix(facts: RequestFacts): string {
    return addressFix(facts, this.#trust, this.#ip !== undefined)
  }
}
