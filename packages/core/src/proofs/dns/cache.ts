import { LRUCache } from 'lru-cache'
import type { HostTest } from '../../crawlers/index.ts'
import { DAY, isRecent, MINUTE, SECOND } from '../../shared/index.ts'
import { type DnsEvidence, isConfirmed, isSettled } from './evidence.ts'

export interface CacheOptions {
  /** How many proven addresses to remember, and as many others. Default 10,000. */
  max?: number | undefined
  /** Default 24 hours. */
  verifiedTtlMs?: number | undefined
  /** Default 10 minutes. */
  spoofedTtlMs?: number | undefined
}

export interface CacheEntry {
  evidence: DnsEvidence
  checkedAt: number
  expiresAt: number
}

export interface EvidenceCacheOptions extends CacheOptions {
  isPoolHost: HostTest
  /** A batch remembers failures too, so that each address is asked about once. */
  batch: boolean
}

const FAILURE_TTL_MS = 5 * SECOND

/** Proven addresses have a cache of their own, so that a flood of impostors cannot evict them. */
export class EvidenceCache {
  readonly #options: EvidenceCacheOptions
  // Entries carry their own expiry: lru-cache's relies on a timer, which Workers may drop.
  readonly #proven: LRUCache<string, CacheEntry>
  readonly #others: LRUCache<string, CacheEntry>

  constructor(options: EvidenceCacheOptions) {
    const { max = 10_000 } = options
    this.#options = options
    // Not lru-cache's `max`, which allocates room for every entry at once.
    const limit = { maxSize: max, sizeCalculation: () => 1 }
    this.#proven = new LRUCache(limit)
    this.#others = new LRUCache(limit)
  }

  get(ip: string): DnsEvidence | undefined {
    const entry = this.#proven.get(ip) ?? this.#others.get(ip)
    return entry && isRecent(entry.checkedAt, entry.expiresAt - entry.checkedAt) ? entry.evidence : undefined
  }

  set(ip: string, entry: CacheEntry): void {
    const [home, other] = this.#isProof(entry.evidence) ? [this.#proven, this.#others] : [this.#others, this.#proven]
    other.delete(ip)
    home.set(ip, entry)
  }

  ttlOf(evidence: DnsEvidence): number {
    const { verifiedTtlMs = DAY, spoofedTtlMs = 10 * MINUTE, batch } = this.#options
    const ttlMs = this.#isProof(evidence) ? verifiedTtlMs : spoofedTtlMs
    return batch || isSettled(evidence) ? ttlMs : Math.min(ttlMs, FAILURE_TTL_MS)
  }

  #isProof({ hosts }: DnsEvidence): boolean {
    return hosts.some((host) => isConfirmed(host) && this.#options.isPoolHost(host.name))
  }
}
