import { callSafely, messageOf, type WaitUntil, type Warn } from '../shared/index.ts'
import type { RequestFacts } from './request-facts.ts'

/** Calls a function of the user's. If it throws or rejects, there is a warning and the result is `undefined`. */
export function callHook<T>(warn: Warn, name: string, hook: () => T): T | undefined {
  return callSafely(hook, (cause) => {
    const message = `Your ${name} function failed: ${messageOf(cause)}. The request went on without it. Catch the error inside it.`
    warn('hook-failed', message, { subject: name, cause })
  })
}

export const safeWaitUntil = (warn: Warn, { waitUntil }: RequestFacts): WaitUntil | undefined =>
  waitUntil && ((work) => callHook(warn, 'waitUntil', () => waitUntil(work)))
