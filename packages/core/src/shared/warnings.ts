import { isPending } from './maybe-promise.ts'
import { HOUR, isRecent } from './time.ts'

export interface Warning {
  /** Stable, with a section of its own in docs/warnings.md. */
  code: string
  /** What happened, and how to fix it. */
  message: string
  cause?: unknown
}

export interface Health {
  ok: boolean
  /** A problem has the code of its warning. */
  problems: { code: string; message: string }[]
}

export type WarningCode =
  | 'no-client-address'
  | 'untrusted-proxy'
  | 'nothing-verified'
  | 'unknown-crawler'
  | 'search-refused'
  | 'robots-ambiguous'
  | 'robots-unpublished'
  | 'hook-failed'
  | 'wrong-route-setting'
  | 'dns-failing'
  | 'dns-unreliable'
  | 'overloaded'
  | 'list-failed'
  | 'list-stale'
  | 'list-expired'
  | 'directory-failed'
  | 'store-failed'
  | 'config-failed'
  | 'history-failed'

/** `subject` tells apart warnings of one code. It must never come from a request, or it would grow memory. */
export type Warn = (code: WarningCode, message: string, details?: { subject?: string; cause?: unknown }) => void

const toStandardError = ({ code, message }: Warning): void => console.warn(`botvouch [${code}] ${message}`)

export function createWarn(onWarning: (warning: Warning) => unknown = toStandardError): Warn {
  const warnedAt = new Map<string, number>()

  return (code, message, { subject, cause } = {}) => {
    const key = subject ? `${code} ${subject}` : code
    if (isRecent(warnedAt.get(key), HOUR)) return
    warnedAt.set(key, Date.now())
    const warning: Warning = cause === undefined ? { code, message } : { code, message, cause }
    callSafely(
      () => onWarning(warning),
      () => toStandardError(warning),
    )
  }
}

/** Calls a user's function, so that neither a throw nor a rejection can reach the request. */
export function callSafely<T>(hook: () => T, onFailure: (error: unknown) => void): T | undefined {
  try {
    const result = hook()
    return isPending(result) ? (result.then(undefined, onFailure) as T) : result
  } catch (error) {
    onFailure(error)
    return undefined
  }
}
