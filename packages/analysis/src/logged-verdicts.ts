import type { Claim } from '../../core/src/crawlers/index.ts'
import { findClient, guardedVerdict, type Trust } from '../../core/src/proxies/index.ts'
import { andThen, DAY, isPending, type MaybePromise, memoize } from '../../core/src/shared/index.ts'
import type { BatchVerifier, ClaimedVerdict } from '../../core/src/verify/index.ts'
import { type Arrival, loggedConnection } from '../../logs/src/index.ts'
import { Masking } from './masking.ts'

/** Operators move their crawlers, so today's list says little about a request that is older than this. */
const MAX_AGE_FOR_LISTS = 30 * DAY
/** Crawlers' hosts retire too, and then lose their names. */
const MAX_AGE_FOR_DNS = 365 * DAY

/** A crawler comes from few addresses, many times. For each, this holds the verdicts by the crawler's id. */
const noVerdicts = () => memoize(() => new Map<string, MaybePromise<ClaimedVerdict>>())

/** Gives the verdict on each claim in one log, allowing for what a log cannot show. */
export class LoggedVerdicts {
  readonly #verifier: BatchVerifier
  readonly #trust: Trust
  readonly #masking = new Masking()
  /** Evidence that calls a claim spoofed is always from the last hour. */
  #now = Date.now()
  #verdictsFrom: ReturnType<typeof noVerdicts> | undefined

  constructor(verifier: BatchVerifier, trust: Trust) {
    this.#verifier = verifier
    this.#trust = trust
  }

  learn(sample: Arrival[]): void {
    this.#masking.learn(
      sample.map((arrival) => findClient(this.#trust, loggedConnection(this.#trust, arrival)).address),
    )
  }

  forget(): void {
    this.#verdictsFrom = undefined
    this.#now = Date.now()
  }

  verdictOn(claim: Claim, request: Arrival & { time?: number | undefined }): MaybePromise<ClaimedVerdict> {
    const age = this.#now - (request.time ?? this.#now)
    // Two claims of one crawler may differ in their device and version.
    return andThen(this.#remembered(claim, request), (verdict) =>
      excusedByAge(verdict.crawler === claim ? verdict : { ...verdict, crawler: claim }, age),
    )
  }

  #remembered(claim: Claim, { peer, forwardedFor, headers }: Arrival): MaybePromise<ClaimedVerdict> {
    this.#verdictsFrom ??= noVerdicts()
    const isPlain = forwardedFor === undefined && headers === undefined
    const verdicts = this.#verdictsFrom(isPlain ? (peer ?? '') : `${peer}\n${forwardedFor}\n${JSON.stringify(headers)}`)
    const known = verdicts.get(claim.id)
    if (known) return known
    const verdict = this.#verify(claim, { peer, forwardedFor, headers })
    verdicts.set(claim.id, verdict)
    // Later requests ask again, in case this look-up fails.
    if (isPending(verdict)) verdict.then(() => verdicts.delete(claim.id))
    return verdict
  }

  #verify(claim: Claim, arrival: Arrival): MaybePromise<ClaimedVerdict> {
    const connection = loggedConnection(this.#trust, arrival)
    const client = findClient(this.#trust, connection)
    const prefixLength = client.address && this.#masking.prefixLength(client.address)
    if (client.address && prefixLength) return this.#verifier.verifyNetwork(claim, client.address, prefixLength)
    return guardedVerdict(this.#trust, connection, client, (address, forwards) =>
      this.#verifier.verify(claim, address, forwards),
    )
  }
}

function excusedByAge(verdict: ClaimedVerdict, age: number): ClaimedVerdict {
  if (verdict.status !== 'spoofed' || age <= (verdict.reason === 'not-in-ranges' ? MAX_AGE_FOR_LISTS : MAX_AGE_FOR_DNS))
    return verdict
  return { status: 'unverifiable', crawler: verdict.crawler, ip: verdict.ip, reason: 'too-old' }
}
