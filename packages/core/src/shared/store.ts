import { messageOf } from './text.ts'
import { type Deadline, deadlineIn, LATE, SECOND, timeLeft, within } from './time.ts'
import type { Warn } from './warnings.ts'

/** Shares DNS evidence and counts between processes. Whoever can write to it can forge verdicts. */
export interface Store {
  get(key: string): Promise<string | null | undefined>
  set(key: string, value: string, ttlMs: number): Promise<unknown>
  /** Adds 1 to a count atomically, makes it expire, and returns the new count. With it, processes share `perMinute`. */
  increment?(key: string, ttlMs: number): Promise<number>
}

/** The longest that a request waits for the store. It waits less if that is over a quarter of its time. */
const MAX_WAIT_MS = 200
/** A store that hangs is left alone this long, so that calls do not pile up in its client. */
const PAUSE_AFTER_HANG_MS = SECOND

export const storeWaitMs = (timeLeftMs: number): number => Math.min(MAX_WAIT_MS, timeLeftMs / 4)

/** Runs a call to a user's store. If that fails or takes over `ms`, the result is `undefined`. */
export type StoreCaller = <T>(ms: number, call: () => Promise<T>) => Promise<T | undefined>

/** `fallback` is the warning's sentence about what happens instead. */
export function createStoreCaller(warn: Warn, fallback: string): StoreCaller {
  let pausedUntil: Deadline = 0

  return async (ms, call) => {
    if (ms <= 0 || timeLeft(pausedUntil) > 0) return undefined
    try {
      const result = await within(ms, call(), { background: true })
      if (result !== LATE) return result
      pausedUntil = deadlineIn(PAUSE_AFTER_HANG_MS)
      throw new Error(`no answer within ${Math.round(ms)} ms`)
    } catch (cause) {
      const message = `The store failed: ${messageOf(cause)}. ${fallback} Check the store's connection, and that nothing else writes its botvouch: keys.`
      warn('store-failed', message, { subject: fallback, cause })
      return undefined
    }
  }
}
