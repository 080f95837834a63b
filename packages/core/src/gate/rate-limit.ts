import type { Allowance } from '../policy/index.ts'
import {
  createStoreCaller,
  type MaybePromise,
  MINUTE,
  type StoreCaller,
  show,
  siteName,
  storeWaitMs,
  timeLeft,
} from '../shared/index.ts'
import type { Judge } from '../verify/index.ts'
import type { Mode } from './request-facts.ts'

/** Long enough for a process whose clock is a minute behind. */
const COUNT_TTL_MS = 2 * MINUTE
/** Claims can come from any number of networks. In a minute with more, the later ones are not counted. */
const MAX_COUNTS = 100_000

/** Counts requests in each minute of the clock. */
export class RateLimit {
  readonly #judge: Judge
  readonly #callStore: StoreCaller
  readonly #current: { minute: number; counts: Map<string, number> }

  /** A new limit goes on with the counts of `earlier`, so that a reload gives no fresh allowance. */
  constructor(judge: Judge, earlier?: RateLimit) {
    this.#current = earlier ? earlier.#current : { minute: 0, counts: new Map() }
    this.#judge = judge
    this.#callStore = createStoreCaller(judge.warn, 'Each process counts perMinute alone.')
  }

  /** Counts one request, and tells whether it is over its allowance. */
  isOver(allowance: Allowance, mode: Mode, host = ''): MaybePromise<boolean> {
    const { perMinute } = allowance
    // A request that is only watched must not spend what a blocking site or route allows.
    const key = `${mode}:${allowance.key}`
    const minute = Math.floor(Date.now() / MINUTE)
    const { counts } = this.#current
    if (minute !== this.#current.minute) counts.clear()
    this.#current.minute = minute
    // The process always counts too, so it has the number if the store fails.
    const own = (counts.get(key) ?? 0) + 1
    if (own === 1 && counts.size >= MAX_COUNTS) return false
    counts.set(key, own)

    const { store } = this.#judge.settings
    if (own > perMinute || !store?.increment) return own > perMinute
    const waitMs = storeWaitMs(timeLeft(this.#judge.timeLimit().deadline))
    const site = siteName(host).replace(/[^\w.[\]-]/g, '_')
    const counting = this.#callStore(waitMs, async () => {
      const count = await store.increment?.(`botvouch:v1:count:${site}:${key}:${minute}`, COUNT_TTL_MS)
      if (!Number.isInteger(count)) throw new Error(`increment() returned ${show(count)}`)
      return count
    })
    return counting.then((shared = own) => shared > perMinute)
  }
}
