import {
  createStoreCaller,
  type Deadline,
  SECOND,
  type Store,
  type StoreCaller,
  storeWaitMs,
  timeLeft,
  type Warn,
} from '../../shared/index.ts'
import type { CacheEntry } from './cache.ts'
import { decodeEntry, encodeEntry, keyFor } from './store-format.ts'

const MAX_WRITE_MS = 2 * SECOND

/** DNS evidence in a user's store. Each fault of the store becomes a cache miss and a warning. */
export class EvidenceStore {
  readonly #store: Store
  readonly #call: StoreCaller

  constructor(store: Store, warn: Warn) {
    this.#store = store
    this.#call = createStoreCaller(warn, 'DNS is asked instead, so verdicts are unaffected.')
  }

  read(ip: string, deadline: Deadline): Promise<CacheEntry | undefined> {
    return this.#call(storeWaitMs(timeLeft(deadline)), async () => {
      const value = await this.#store.get(keyFor(ip))
      return value === null || value === undefined ? undefined : decodeEntry(ip, value)
    })
  }

  write(ip: string, entry: CacheEntry): Promise<unknown> {
    const ttlMs = entry.expiresAt - entry.checkedAt
    return this.#call(MAX_WRITE_MS, async () => this.#store.set(keyFor(ip), encodeEntry(ip, entry), ttlMs))
  }
}
