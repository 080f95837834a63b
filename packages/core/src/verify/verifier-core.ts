import {
  type Claim,
  type Classifier,
  type Crawler,
  createClassifier,
  type OperatorPools,
  poolsOfOperator,
  RELAY_POOL,
  selectCrawlers,
} from '../crawlers/index.ts'
import { type AddressList, DnsChecker, ListCatalog, nameServersFor, resolverId } from '../proofs/index.ts'
import {
  type Address,
  createWarn,
  deadlineIn,
  isPublic,
  type MaybePromise,
  type Store,
  type TimeLimit,
  type WaitUntil,
  type Warn,
} from '../shared/index.ts'
import { checkVerifierOptions, DEFAULT_TIMEOUT_MS, type VerifierOptions } from './options.ts'
import { type CrawlerProfile, compileProfile, hostTestFor } from './profile.ts'
import type { SharePart, SignatureProof } from './signature-proof.ts'
import type { ClaimedVerdict, VerdictCounts } from './verdict.ts'
import { knownVerdict, resolveVerdict } from './verification.ts'

/** What stands behind a verifier, a gate or a batch: the enabled crawlers, their lists, DNS and the counts. */
export class VerifierCore {
  readonly crawlers: readonly Crawler[]
  readonly classify: Classifier
  readonly warn: Warn
  readonly lists: ListCatalog
  readonly dns: DnsChecker | undefined
  readonly store: Store | undefined
  /** Of the adapters that use this verifier, so that its stats and health cover them. */
  readonly signatureProofs: Set<SignatureProof> = new Set()
  counts: VerdictCounts = { verified: 0, spoofed: 0, unverifiable: 0, dnsQueries: 0, cacheHits: 0 }
  readonly #options: VerifierOptions
  readonly #verdictTimeoutMs: number
  readonly #relayLists: AddressList[]
  readonly #profiles = new Map<string, CrawlerProfile>()

  /** In a `batch` no visitor waits: a verdict has no deadline, and `timeoutMs` limits each look-up instead. */
  constructor(options: VerifierOptions, { batch = false } = {}) {
    checkVerifierOptions(options)
    const timeoutMs = Number(options.timeoutMs ?? DEFAULT_TIMEOUT_MS)
    const crawlers = selectCrawlers(options.crawlers)
    const operators = new Map(
      [...new Set(crawlers.map(({ operator }) => operator))].map((name) => [name, poolsOfOperator(name, crawlers)]),
    )

    this.#options = { ...options }
    this.#verdictTimeoutMs = batch ? Infinity : timeoutMs
    this.crawlers = crawlers
    this.store = options.store
    this.classify = createClassifier(crawlers)
    this.warn = createWarn(options.onWarning)
    this.lists = new ListCatalog(options.ranges, this.warn)
    this.#relayLists = this.lists.of(RELAY_POOL)
    for (const crawler of crawlers) {
      const operator = operators.get(crawler.operator) as OperatorPools
      this.#profiles.set(crawler.id, compileProfile(crawler, operator, this.lists))
    }
    if (options.dns === false) return
    this.dns = new DnsChecker({
      ...options.cache,
      batch,
      timeoutMs,
      servers: nameServersFor(options.dns),
      isPoolHost: hostTestFor([...operators.values()].flatMap(({ pools }) => pools)),
      store: options.store,
      warn: this.warn,
      onQuery: () => this.counts.dnsQueries++,
      onCacheHit: () => this.counts.cacheHits++,
    })
  }

  /** Starts the clock for one request. */
  timeLimit(waitUntil?: WaitUntil): TimeLimit {
    return { deadline: deadlineIn(this.#verdictTimeoutMs), waitUntil }
  }

  profileOf({ id }: Pick<Claim, 'id'>): CrawlerProfile {
    return this.#profiles.get(id) as CrawlerProfile
  }

  /** Answers with no promise if the lists or the cache can. `forwards` means that the address is a proxy for someone. */
  verify(claim: Claim, address: Address | undefined, limit: TimeLimit, forwards = false): MaybePromise<ClaimedVerdict> {
    const profile = this.profileOf(claim)
    if (!profile.hasMethod || !address || !isPublic(address)) {
      const reason = profile.hasMethod ? 'no-client-address' : 'no-method'
      return { status: 'unverifiable', crawler: claim, ...(address && { ip: address.text }), reason }
    }
    const relayLists = forwards ? this.#relayLists : undefined
    const given = { claim, profile, address, relayLists, dns: this.dns, limit }
    return limit.noLookUp ? knownVerdict(given) : resolveVerdict(given)
  }

  /** Equal for two verifiers whose options differ at most in their functions. */
  fingerprint(): string {
    const { crawlers, dns, ranges, timeoutMs, cache, store } = this.#options
    return JSON.stringify([crawlers, resolverId(dns), ranges, ranges && !ranges.fetch, timeoutMs, cache, !store])
  }

  /**
   * Shares state with verifiers of the same fingerprint. Evidence that came through a function of
   * the user's is not shared, because nothing tells whether two such functions give the same answers.
   */
  shareState(share: SharePart): void {
    const { dns, ranges } = this.#options
    this.counts = share('counts', this.counts)
    for (const proof of this.signatureProofs) proof.shareState(share)
    if (this.dns && resolverId(dns)) this.dns.cache = share('dns', this.dns.cache)
    if (ranges !== false && ranges?.fetch) return
    for (const list of this.lists.published.values()) list.state = share(list.url, list.state)
  }
}
