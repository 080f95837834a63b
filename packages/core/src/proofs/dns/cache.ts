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
  entries: CacheEntries
  isPoolHost: HostTest
  /** A batch remembers failures too, so that each address is asked about once. */
  batch: boolean
}

/** Proven addresses have a cache of their own, so that a flood of impostors cannot evict them. */
type CacheEntries = Record<'proven' | 'others', LRUCache<string, CacheEntry>>

export function createEntries({ max = 10_000 }: CacheOptions): CacheEntries {
  // Not lru-cache's `max`, which allocates room for every entry at once.
  // Entries carry their own expiry: lru-cache's relies on a timer, which Workers may drop.
  const limit = { maxSize: max, sizeCalculation: () => 1 }
  return { proven: new LRUCache(limit), others: new LRUCache(limit) }
}

const FAILURE_TTL_MS = 5 * SECOND

export class EvidenceCache {
  readonly #options: EvidenceCacheOptions
  readonly #proven: LRUCache<string, CacheEntry>
  readonly #others: LRUCache<string, CacheEntry>

  constructor(options: EvidenceCacheOptions) {
    this.#options = options
    this.#proven = options.entries.proven
    this.#others = options.entries.others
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
