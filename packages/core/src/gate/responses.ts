import type { Action } from '../policy/index.ts'
import { MINUTE, SECOND } from '../shared/index.ts'

/** An answer that the gate gives in place of the app. */
export interface GateResponse {
  status: number
  headers: Readonly<Record<string, string>>
  body: string
}

/** A response that turns a request away must not be cached, since the next request may be another client's. */
export const UNCACHED_TEXT = { 'cache-control': 'no-store', 'content-type': 'text/plain; charset=utf-8' } as const

/** None of these repeats anything from the request. */
export function responseFor(action: Exclude<Action, 'pass'>): GateResponse {
  switch (action) {
    case 'block':
      return {
        status: 403,
        headers: UNCACHED_TEXT,
        body: 'Forbidden: this request names a crawler, but does not come from it.\n',
      }
    case 'refuse':
      return {
        status: 403,
        headers: UNCACHED_TEXT,
        body: 'Forbidden: this site does not admit this crawler. See /robots.txt.\n',
      }
    case 'limit': {
      const secondsLeft = Math.ceil((MINUTE - (Date.now() % MINUTE)) / SECOND)
      const headers = { ...UNCACHED_TEXT, 'retry-after': String(secondsLeft) }
      return { status: 429, headers, body: 'Too many requests: this crawler has used its allowance for this minute.\n' }
    }
  }
}
