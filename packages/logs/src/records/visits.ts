// botvouch's own `Visit` lines. Version 1 must stay readable in every release.

import { builtInTable } from '../../../core/src/crawlers/index.ts'
import { isRecord, parseAddress } from '../../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import type { LogEntry, LogFormat } from '../entry.ts'
import { toCount } from '../fields.ts'
import { toTime } from '../time.ts'

export const VISITS: LogFormat = { name: 'visits' }

const MAX_ROBOTS_TOKENS = 20

const isLabel = (value: unknown): value is string => typeof value === 'string' && value.length <= 256

export function visitEntry(json: Record<string, unknown>): LogEntry | undefined {
  const { v, verdict, userAgent, time, method, path, statusCode, bytes, host, durationMs } = json
  if (v !== 1 || typeof userAgent !== 'string' || !isVerdict(verdict)) return undefined
  return {
    format: VISITS,
    userAgent,
    verdict: withCategory(verdict),
    request: () => ({
      time: toTime(time),
      method: isLabel(method) ? method : undefined,
      target: typeof path === 'string' ? path : undefined,
      status: toCount(statusCode),
      bytes: toCount(bytes),
      host: isLabel(host) ? host : undefined,
      durationMs: typeof durationMs === 'number' && durationMs >= 0 ? durationMs : undefined,
    }),
  }
}

/** A reason or a purpose of a later release is fine. */
function isVerdict(verdict: unknown): verdict is ClaimedVerdict {
  if (!isRecord(verdict) || !isRecord(verdict.crawler)) return false
  const { status, ip, via, reason, hostname = '' } = verdict
  const { id, name, operator, purpose, category = '', robotsTokens, chromeVersion = '' } = verdict.crawler
  return (
    (status === 'verified' || status === 'spoofed' || status === 'unverifiable') &&
    (parseAddress(ip) !== undefined ||
      (status === 'unverifiable' ? ip === undefined : ip === '' && via === 'signature')) &&
    Array.isArray(robotsTokens) &&
    robotsTokens.length <= MAX_ROBOTS_TOKENS &&
    [
      status === 'verified' ? via : reason,
      hostname,
      id,
      name,
      operator,
      purpose,
      category,
      chromeVersion,
      ...robotsTokens,
    ].every(isLabel)
  )
}

/** The earliest visits have no category. */
function withCategory(verdict: ClaimedVerdict): ClaimedVerdict {
  const { crawler } = verdict
  if (crawler.category) return verdict
  return { ...verdict, crawler: { ...crawler, category: builtInTable().get(crawler.id)?.category ?? crawler.purpose } }
}
