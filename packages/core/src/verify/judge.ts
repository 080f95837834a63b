import { type Claim, type Crawler, RELAY_POOL } from '../crawlers/index.ts'
import { createEntries, DnsChecker, ListCatalog } from '../proofs/index.ts'
import {
  type Address,
  Caches,
  deadlineIn,
  isPublic,
  type MaybePromise,
  type TimeLimit,
  type WaitUntil,
  type Warn,
} from '../shared/index.ts'
import { type CrawlerProfile, compileProfile } from './profile.ts'
import type { VerifierSettings } from './settings.ts'
import type { SignatureProof } from './signature-proof.ts'
import type { ClaimedVerdict, VerdictCounts } from './verdict.ts'
import { knownVerdict, resolveVerdict } from './verification.ts'

/** What stands behind a verifier, a gate or a batch. It gives verdicts by its settings, from what its caches hold. */
export class Judge {
  readonly settings: VerifierSettings
  readonly warn: Warn
  /** The signature checks of the adapters that use this judge, so that its stats and health cover them. */
  readonly signatureProofs: Set<SignatureProof> = new Set()
  // useCaches() sets the rest.
  caches!: Caches
  counts!: VerdictCounts
  lists!: ListCatalog
  dns: DnsChecker | undefined
  readonly #profiles = new Map<string, CrawlerProfile>()

  constructor(settings: VerifierSettings, caches: Caches = new Caches()) {
    this.settings = settings
    this.warn = settings.warn
    this.useCaches(caches)
  }

  useCaches(caches: Caches): void {
    const { dns, lists, cache, store, timeoutMs, isBatch, warn } = this.settings
    const counts = caches.part('counts', () => ({
      verified: 0,
      spoofed: 0,
      unverifiable: 0,
      dnsQueries: 0,
      cacheHits: 0,
    }))
    this.caches = caches
    this.counts = counts
    this.lists = new ListCatalog(lists, caches, warn)
    this.#profiles.clear()
    this.dns =
      dns &&
      new DnsChecker({
        ...dns,
        ...cache,
        // Nothing tells whether two resolvers of the user's give the same answers, so they have no id.
        entries: caches.part(dns.id && `dns ${dns.id} ${cache.max}`, () => createEntries(cache)),
        batch: isBatch,
        timeoutMs,
        store,
        warn,
        onQuery: () => counts.dnsQueries++,
        onCacheHit: () => counts.cacheHits++,
      })
    for (const proof of this.signatureProofs) proof.useCaches(caches)
  }

  /** Starts the clock for one request. */
  timeLimit(waitUntil?: WaitUntil): TimeLimit {
    const { isBatch, timeoutMs } = this.settings
    return { deadline: deadlineIn(isBatch ? Infinity : timeoutMs), waitUntil }
  }

  /** A profile is compiled on first use, since most crawlers never visit. */
  profileOf({ id }: Pick<Claim, 'id'>): CrawlerProfile {
    const known = this.#profiles.get(id)
    if (known) return known
    const { table } = this.settings.crawlers
    const crawler = table.get(id) as Crawler
    const profile = compileProfile(crawler, table.poolsOf(crawler.operator), this.lists)
    this.#profiles.set(id, profile)
    return profile
  }

  /** Answers with no promise if the lists or the cache can. `forwards` means that the address is a proxy for someone. */
  verify(claim: Claim, address: Address | undefined, limit: TimeLimit, forwards = false): MaybePromise<ClaimedVerdict> {
    const profile = this.profileOf(claim)
    if (!profile.hasMethod || !address || !isPublic(address)) {
      const reason = profile.hasMethod ? 'no-client-address' : 'no-method'
      return { status: 'unverifiable', crawler: claim, ...(address && { ip: address.text }), reason }
    }
    const relayLists = forwards ? this.lists.of(RELAY_POOL) : undefined
    const given = { claim, profile, address, relayLists, dns: this.dns, limit }
    return limit.noLookUp ? knownVerdict(given) : resolveVerdict(given)
  }
}
