// The one record of a request that claimed a crawler, whether it comes from a log, from the gate or from the history.

import { type MaybePromise, siteName } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'

/** What is known of any request. A log may lack each part. */
export interface RequestRecord {
  time?: number | undefined
  method?: string | undefined
  scheme?: string | undefined
  host?: string | undefined
  /** The path and query, or the whole URL. */
  target?: string | undefined
  status?: number | undefined
  bytes?: number | undefined
  durationMs?: number | undefined
}

export interface JudgedRequest extends RequestRecord {
  userAgent: string
  verdict: ClaimedVerdict
  /** The gate itself turned it away, so its status is one that the owner intends. */
  blocked: boolean
}

export function judgedRequest<Verdict extends MaybePromise<ClaimedVerdict>>(
  { time, method, scheme, host, target, status, bytes, durationMs }: RequestRecord,
  userAgent: string,
  verdict: Verdict,
  blocked = false,
): Omit<JudgedRequest, 'verdict'> & { verdict: Verdict } {
  return { time, method, scheme, host, target, status, bytes, durationMs, userAgent, verdict, blocked }
}

/** The site that a request was for: in lower case, and without a port. */
export function siteOf({ host, target }: RequestRecord): string | undefined {
  const written =
    host ?? (target?.startsWith('/') ? undefined : /^\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/.exec(target ?? '')?.[1])
  return (written && siteName(written)) || undefined
}

/** Where the record tells it. */
export function schemeOf({ scheme, target, host }: RequestRecord): 'http' | 'https' | undefined {
  const written = (scheme ?? /^(\w+):\/\//.exec(target ?? '')?.[1] ?? /:(80|443)$/.exec(host ?? '')?.[1])?.toLowerCase()
  if (written === 'https' || written === '443') return 'https'
  return written === 'http' || written === '80' ? 'http' : undefined
}
