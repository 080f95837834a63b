import type { Claim } from '../../core/src/crawlers/index.ts'
import { judgedRequest } from '../../core/src/gate/index.ts'
import { findClient, guardedVerdict, type Trust } from '../../core/src/proxies/index.ts'
import { andThen, DAY, isPending, type MaybePromise } from '../../core/src/shared/index.ts'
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

/** Gives the verdict on each claim in one log, allowing for what a log cannot show. */
export class LoggedVerdicts {
  readonly #verifier: BatchVerifier
  readonly #trust: Trust
  readonly #masking = new Masking()
  /** Evidence that calls a claim spoofed is always from the last hour. */
  #now = Date.now()
  /** By the addresses that a claim came with. A crawler comes from few addresses, many times. */
  readonly #known = new Map<string, ClaimedVerdict[]>()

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
    if (isPending(pending.verdict) && !isPlain(request)) pending.holdsLine = true
    return pending
  }

  #verdictOn(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    const verdict = this.#remembered(claim, request)
    const age = this.#now - (request.time ?? this.#now)
    return age > MAX_AGE_FOR_LISTS ? andThen(verdict, (found) => excusedByAge(found, age)) : verdict
  }

  #remembered(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    const { peer = '', forwardedFor } = request
    const key = forwardedFor === undefined ? peer : `${peer}\n${forwardedFor}`
    if (!isPlain(request)) return this.#verify(claim, request)
    const known = this.#known.get(key) ?? []
    const earlier = known.find(({ crawler }) => crawler.id === claim.id)
    if (earlier) return earlier.crawler === claim ? earlier : { ...earlier, crawler: claim }

    // From copies, since a remembered slice would keep its whole chunk of the log in memory.
    const verdict = this.#verify(claim, {
      peer: request.peer && detached(peer),
      forwardedFor: forwardedFor && detached(forwardedFor),
    })
    if (this.#known.size >= VERDICTS_REMEMBERED) this.#known.clear()
    if (!isPending(verdict)) this.#known.set(detached(key), [...known, verdict])
    return verdict
  }

  #verify(claim: Claim, request: LoggedRequest): MaybePromise<ClaimedVerdict> {
    const connection = loggedConnection(this.#trust, request)
    const client = findClient(this.#trust, connection)
    const prefixLength = client.address && this.#masking.prefixLength(client.address)
    if (client.address && prefixLength) return this.#verifier.verifyNetwork(claim, client.address, prefixLength)
    return guardedVerdict(this.#trust, connection, client, (address, forwards) =>
      this.#verifier.verify(claim, address, forwards),
    )
  }
}

/** Other headers can change the verdict too, so a log that keeps them is verified line by line. */
const isPlain = ({ header, peer = '', forwardedFor = '' }: LoggedRequest): boolean =>
  !header && peer.length + forwardedFor.length <= MAX_KEY_LENGTH

function excusedByAge(verdict: ClaimedVerdict, age: number): ClaimedVerdict {
  if (verdict.status !== 'spoofed' || (verdict.reason !== 'not-in-ranges' && age <= MAX_AGE_FOR_DNS)) return verdict
  return { status: 'unverifiable', crawler: verdict.crawler, ip: verdict.ip, reason: 'too-old' }
}
