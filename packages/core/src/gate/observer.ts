// How a history watches a gate's requests. The history brings all the code, so an app without one loads none of it.
import { wrongOption } from '../shared/index.ts'
import type { ClaimedVerdict, Judge } from '../verify/index.ts'
import type { AdapterOptions } from './options.ts'
import type { RequestFacts, RequestReader } from './request-facts.ts'

// A registered symbol, because one process may load this package as ESM and as CommonJS.
export const OBSERVE: unique symbol = Symbol.for('botvouch.observe')

export interface GateParts<Request, Context> {
  reader: RequestReader<Request, Context>
  judge: Judge
  options: AdapterOptions<Request>
}

/** None of these throws or rejects. */
export interface Observer<Request, Context> {
  /** For each request that claims none of the gate's crawlers. */
  unclaimed(request: Request, context: Context): void
  /** Is called before the verdict is known, and gives the function that takes it. */
  claimed(request: Request, facts: RequestFacts): (outcome: { verdict: ClaimedVerdict; blocked: boolean }) => void
  /** Waits for open verdicts, and writes what is left. */
  flush(): Promise<void>
}

export function observerFor<Request, Context>(
  parts: GateParts<Request, Context>,
): Observer<Request, Context> | undefined {
  const { history } = parts.options
  if (history === undefined) return undefined
  const observe = (history as { [OBSERVE]?: (given: typeof parts) => Observer<Request, Context> } | null)?.[OBSERVE]
  // Text may be a URL with a password, so it is not shown.
  if (!observe)
    throw wrongOption(
      'history',
      typeof history === 'string' ? 'text' : history,
      "Give what openHistory() of 'botvouch/history' returned.",
    )
  return observe(parts)
}
