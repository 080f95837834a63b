// Reads a `Visit` of any release. This is the one place that fills in what an old one lacks.
import type { CrawlerTable } from '../crawlers/index.ts'
import { isRecord, parseAddress } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import { type JudgedRequest, judgedRequest } from './judged-request.ts'

const MAX_ROBOTS_TOKENS = 20

const isLabel = (value: unknown): value is string => typeof value === 'string' && value.length <= 256
const amount = (value: unknown): number | undefined =>
  typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined

/** Returns nothing for anything but a visit. `toTime` reads its time, which a logger may have rewritten. */
export function fromVisit(
  visit: unknown,
  table: CrawlerTable,
  toTime: (time: unknown) => number | undefined,
): JudgedRequest | undefined {
  if (!isRecord(visit)) return undefined
  const { v, verdict, userAgent, time, method, host, path, query, statusCode, bytes, durationMs, blocked } = visit
  if (v !== 1 || typeof userAgent !== 'string' || !isVerdict(verdict)) return undefined
  const request = {
    time: toTime(time),
    method: isLabel(method) ? method : undefined,
    host: isLabel(host) ? host : undefined,
    target: typeof path === 'string' ? path + (typeof query === 'string' ? `?${query}` : '') : undefined,
    status: amount(statusCode),
    bytes: amount(bytes),
    durationMs: amount(durationMs),
  }
  return judgedRequest(request, userAgent, withCategory(verdict, table), blocked === true)
}

/** Release 0.1 logged no category. */
function withCategory(verdict: ClaimedVerdict, table: CrawlerTable): ClaimedVerdict {
  const { crawler } = verdict
  if (crawler.category) return verdict
  return { ...verdict, crawler: { ...crawler, category: table.get(crawler.id)?.category ?? crawler.purpose } }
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
