import type { Claim } from '../../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import { IS_CLAIM } from '../database/schema.ts'
import type { Dictionary } from '../writing/dictionary.ts'
import { narrowed, requestsOf, type Selection, VERDICT_OF_KIND } from './selection.ts'
import { HOST_NAME } from './sums.ts'

/** `requests` is 1, but for an overflow. */
export type StoredClaim = JudgedRequest & { time: number; requests: number; pageId: number | undefined }

export const TARGET = "path || coalesce('?' || query, '')"

type Text = string | null
type Row = [
  time: number,
  senderId: number,
  kind: number,
  isBlocked: number,
  requests: number,
  status: number | null,
  bytes: number | null,
  tenths: number | null,
  pageId: number | null,
  host: Text,
  scheme: Text,
  target: Text,
  userAgent: string,
  method: Text,
  device: Text,
  chromeVersion: Text,
  ip: Text,
  via: Text,
  reason: Text,
  hostname: Text,
]

/** Gives the selected claims one by one, the oldest first. With `latest`, it gives that many, the newest first. */
export async function eachClaim(
  selection: Selection,
  take: (claim: StoredClaim) => void,
  latest?: number,
): Promise<void> {
  const order = latest ? 'ORDER BY time DESC' : 'ORDER BY time'
  const sql = `SELECT time, sender_id, kind, is_blocked, requests, status, bytes, duration_tenths, page_id,
      ${HOST_NAME}, scheme, ${TARGET}, user_agent, method, device, chrome_version, ip, via, reason, hostname
    FROM (SELECT * FROM ${requestsOf(narrowed(selection, IS_CLAIM))} ${latest ? `${order} LIMIT ${latest}` : ''}) AS r
      LEFT JOIN botvouch_urls u ON u.id = url_id LEFT JOIN botvouch_agents a ON a.id = agent_id
      LEFT JOIN botvouch_proofs p ON p.id = proof_id ${order}`
  for await (const page of selection.db.pages<Row>(sql)) for (const row of page) take(claimOf(row, selection.crawlers))
}

export async function latestClaims(selection: Selection, limit: number): Promise<StoredClaim[]> {
  const claims: StoredClaim[] = []
  await eachClaim(selection, (claim) => claims.push(claim), limit)
  return claims
}

/** A condition for the requests of one path, with any query. */
export const isOfPath = (dictionary: Dictionary, path: string): string =>
  `url_id IN (SELECT id FROM botvouch_urls WHERE page_id = ${dictionary.pageId(path)})`

type Known<Cells> = { [At in keyof Cells]: null extends Cells[At] ? NonNullable<Cells[At]> | undefined : Cells[At] }

function claimOf(row: Row, crawlers: Map<number, Claim>): StoredClaim {
  const [
    time,
    senderId,
    kind,
    isBlocked,
    requests,
    status,
    bytes,
    tenths,
    pageId,
    host,
    scheme,
    target,
    userAgent,
    method,
    device,
    chromeVersion,
    ip,
    via,
    reason,
    hostname,
  ] = row.map((cell) => cell ?? undefined) as Known<Row>
  const known = crawlers.get(senderId)
  const crawler = device || chromeVersion ? { ...known, device, chromeVersion } : known
  const verdict = { status: VERDICT_OF_KIND[kind], crawler, ip, via, reason, hostname } as ClaimedVerdict
  const durationMs = tenths && tenths / 10
  return {
    time,
    method,
    scheme,
    host,
    target,
    status,
    bytes,
    durationMs,
    userAgent,
    verdict,
    blocked: isBlocked === 1,
    requests,
    pageId,
  }
}
