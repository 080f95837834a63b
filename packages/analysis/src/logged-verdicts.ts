import type { Claim } from '../../core/src/crawlers/index.ts'
import { judgedRequest } from '../../core/src/gate/index.ts'
import { findClient, guardedVerdict, type Trust } from '../../core/src/proxies/index.ts'
import { andThen, DAY, type MaybePromise } from '../../core/src/shared/index.ts'
import type { BatchVerifier, ClaimedVerdict } from '../../core/src/verify/index.ts'
import { detached } from '../../files/src/index.ts'
import { type LoggedRequest, loggedConnection } from '../../logs/src/index.ts'
import type { Pending } from './backlog.ts'
import { Masking } from './masking.ts'

/** Operators move their crawlers, so today's list says little about a request that is older than this. */
const MAX_AGE_FOR_LISTS = 30 * DAY
/** Crawlers' hosts retire too, and then lose their names. */
const MAX_AGE_FOR_DNS = 365 * DAY
const VERDICTS_REMEMBERED = 20_000
const MAX_KEY_LENGTH = 500

/** The verdict on one crawler's claims from an address, and those on other crawlers'. */
interface Known {
  id: string
  verdict: MaybePromise<ClaimedVerdict> | undefined
  other: Known | undefined
}

/** Gives the verdict on each claim in one log, allowing for what a log cannot show. */
export class LoggedVerdicts {
  readonly #verifier: BatchVerifier
  readonly #trust: Trust
  readonly #masking = new Masking()
  /** Evidence that calls a claim spoofed is always from the last hour. */
  #now = Date.now()
  /** By the addresses that a claim came with. A crawler comes from few addresses, many times. */
  readonly #known = new Map<string, Known>()

  constructor(verifier: BatchVerifier, trust: Trust) {
    this.#verifier = verifier
    this.#trust = trust
  }

  learn(sample: LoggedRequest[]): void {
    this.#masking.learn(
      sample.map((request) => findClient(this.#trust, loggedConnection(this.#trust, request)).address),
    )
  }

  forget(): void {
    this.#known.clear()
    this.#now = Date.now()
  }

  judge(claim: Claim, userAgent: string, request: LoggedRequest): Pending {
    const pending: Pending = judgedRequest(request, userAgent, this.#verdictOn(claim, request))
    if (pending.verdict instanceof Promise && !isPlain(request)) pending.holdsLine = true
    return pending
  }

  #verdictOn(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    const verdict = this.#remembered(claim, request)
    const age = this.#now - (request.time ?? this.#now)
    if (age <= MAX_AGE_FOR_LISTS) return verdict
    return verdict instanceof Promise ? verdict.then((found) => excusedByAge(found, age)) : excusedByAge(verdict, age)
  }

  #remembered(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    const { peer = '', forwardedFor } = request
    const key = forwardedFor === undefined ? peer : `${peer}\n${forwardedFor}`
    if (!isPlain(request)) return this.#verify(claim, request)
    let known = this.#known.get(key)
    while (known && known.id !== claim.id) known = known.other
    known ??= this.#newKnown(key, claim)
    const verdict = known.verdict ?? this.#learn(claim, request, known)
    if (verdict instanceof Promise) return verdict.then((found) => withClaim(found, claim))
    known.verdict = withClaim(verdict, claim)
    return known.verdict
  }

  #newKnown(key: string, { id }: Claim): Known {
    if (this.#known.size >= VERDICTS_REMEMBERED) this.#known.clear()
    const known = { id, verdict: undefined, other: this.#known.get(key) }
    this.#known.set(detached(key), known)
    return known
  }

  #learn(claim: Claim, { peer, forwardedFor }: LoggedRequest, known: Known): MaybePromise<ClaimedVerdict> {
    // From copies, since a remembered slice would keep its whole chunk of the log in memory.
    const verdict = this.#verify(claim, {
      peer: peer && detached(peer),
      forwardedFor: forwardedFor && detached(forwardedFor),
    })
    known.verdict = verdict
    // Later requests ask again, in case this look-up fails.
    if (verdict instanceof Promise) verdict.then(() => Object.assign(known, { verdict: undefined }))
    return verdict
  }

  #verify(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    return andThen(this.#ask(claim, request), (verdict) => evenCopy(verdict, claim))
  }

  #ask(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    const connection = loggedConnection(this.#trust, request)
    const client = findClient(this.#trust, connection)
    const prefixLength = client.address && this.#masking.prefixLength(client.address)
    if (client.address && prefixLength) return this.#verifier.verifyNetwork(claim, client.address, prefixLength)
    return guardedVerdict(this.#trust, connection, client, (address, forwards) =>
      this.#verifier.verify(claim, address, forwards),
    )
  }
}

/** It has all fields, since V8 reads one slowly where it has met more than four shapes of object. */
function evenCopy(verdict: ClaimedVerdict, crawler: Claim): ClaimedVerdict {
  const { status, ip, via, reason, hostname }: Record<string, unknown> = verdict
  return { status, crawler, ip, via, reason, hostname } as ClaimedVerdict
}

/** Two claims of one crawler may differ in their device and version. */
const withClaim = (verdict: ClaimedVerdict, crawler: Claim): ClaimedVerdict =>
  verdict.crawler === crawler ? verdict : evenCopy(verdict, crawler)

/** Other headers can change the verdict too, so a log that keeps them is verified line by line. */
const isPlain = ({ header, peer = '', forwardedFor = '' }: LoggedRequest): boolean =>
  !header && peer.length + forwardedFor.length <= MAX_KEY_LENGTH

function excusedByAge(verdict: ClaimedVerdict, age: number): ClaimedVerdict {
  if (verdict.status !== 'spoofed' || (verdict.reason !== 'not-in-ranges' && age <= MAX_AGE_FOR_DNS)) return verdict
  return { status: 'unverifiable', crawler: verdict.crawler, ip: verdict.ip, reason: 'too-old' }
}
