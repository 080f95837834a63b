import type { Action } from '../policy/index.ts'
import { andThen, isPending, maskedQuery, pathOf, queryOf, type Warn } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import { callHook, safeWaitUntil } from './hooks.ts'
import type { RequestFacts, ResponseFacts } from './request-facts.ts'

/** A judged request in its stored form. As a line of JSON, `botvouch audit` reads it. */
export interface Visit extends ResponseFacts {
  v: 1
  /** When the request arrived, in ISO 8601. */
  time: string
  method: string
  host?: string
  /** The whole path, without the query. */
  path: string
  /** With `*` for each value, since that may be a secret. */
  query?: string
  userAgent: string
  verdict: ClaimedVerdict
  /** What block mode does, in either mode. */
  action: Action
  /** The key of the settings that decided, if one did. */
  rule?: string
  /** The request was really turned away. */
  blocked: boolean
}

type VisitOutcome = Pick<Visit, 'verdict' | 'action' | 'rule' | 'blocked'>

/**
 * Starts to record a visit, and returns the function that reports it. Call this before the verdict
 * is known, because the client may leave during a DNS look-up.
 */
export function startVisit(
  facts: RequestFacts,
  onVisit: (visit: Visit) => unknown,
  warn: Warn,
): (outcome: VisitOutcome) => void {
  const { method, host, target } = facts
  const time = new Date().toISOString()
  const userAgent = facts.header('user-agent') ?? ''
  const query = target.includes('?') && queryOf(target)
  const request = {
    v: 1,
    time,
    method,
    ...(host && { host }),
    path: pathOf(target),
    ...(query && { query: maskedQuery(query) }),
    userAgent,
  } as const
  const response = facts.watchResponse?.()

  return (outcome) => {
    const reporting = andThen(response, (sent) =>
      callHook(warn, 'onVisit', () => onVisit({ ...request, ...outcome, ...sent })),
    )
    if (isPending(reporting)) safeWaitUntil(warn, facts)?.(reporting)
  }
}
