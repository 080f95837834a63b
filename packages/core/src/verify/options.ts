import type { CrawlerSelection } from '../crawlers/index.ts'
import type { CacheOptions, RangesOptions, Resolver } from '../proofs/index.ts'
import {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkKeys,
  checkMethods,
  DAY,
  type KeysOf,
  MINUTE,
  numberFromText,
  type Store,
  type Warning,
} from '../shared/index.ts'

export interface VerifierOptions {
  /** `'all'`, or operators, categories, crawler ids and definitions of your own. A string may list names with commas. Default `['google']`. */
  crawlers?: CrawlerSelection | (string & {}) | undefined
  /** Default: the system's servers, or `dohResolver()` on edge runtimes and Deno. `false` leaves it to the lists. */
  dns?: { servers?: string[] | undefined } | Resolver | false | undefined
  /** The operators' published lists. `false` turns them off. */
  ranges?: RangesOptions | false | undefined
  /** The longest that one verdict may take. Default 1500. */
  timeoutMs?: number | string | undefined
  cache?: CacheOptions | undefined
  /** Shares DNS evidence, and the counts of `perMinute`, between processes. */
  store?: Store | undefined
  /** Default: a line on standard error. */
  onWarning?: ((warning: Warning) => void) | undefined
}

export const VERIFIER_KEYS: KeysOf<VerifierOptions> = {
  crawlers: true,
  dns: true,
  ranges: true,
  timeoutMs: true,
  cache: true,
  store: true,
  onWarning: true,
}
const RANGES_KEYS: KeysOf<RangesOptions> = { snapshot: true, refresh: true, fetch: true }
const CACHE_KEYS: KeysOf<CacheOptions> = { max: true, verifiedTtlMs: true, spoofedTtlMs: true }

export const DEFAULT_TIMEOUT_MS = 1500
export const MAX_TIMEOUT_MS: number = 10 * MINUTE
const MAX_TTL_MS = 365 * DAY

/** `crawlers`, `dns` and the snapshot are checked where they are compiled. */
export function checkVerifierOptions(options: VerifierOptions): void {
  checkKeys('the options', options, VERIFIER_KEYS)
  const { ranges = {}, cache = {}, store } = options
  checkInteger('timeoutMs', numberFromText(options.timeoutMs), 1, MAX_TIMEOUT_MS)
  checkFunction('onWarning', options.onWarning)
  if (store !== undefined) checkMethods('store', store, ['get', 'set'])
  checkFunction('store.increment', store?.increment)

  checkKeys('cache', cache, CACHE_KEYS)
  checkInteger('cache.max', cache.max, 1, 10_000_000)
  checkInteger('cache.verifiedTtlMs', cache.verifiedTtlMs, 1, MAX_TTL_MS)
  checkInteger('cache.spoofedTtlMs', cache.spoofedTtlMs, 1, MAX_TTL_MS)

  if (ranges === false) return
  checkKeys('ranges', ranges, RANGES_KEYS)
  checkFunction('ranges.fetch', ranges.fetch)
  checkBoolean('ranges.refresh', ranges.refresh)
}
