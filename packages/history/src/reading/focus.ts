// The single requests of one path, one address or one other bot, for the view of it.
import type { Scope } from '../../../analysis/src/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'
import { KINDS } from '../database/schema.ts'
import type { Dictionary } from '../writing/dictionary.ts'
import { isOfPath, latestClaims, type StoredClaim } from './requests.ts'
import { narrowed, requestsOf, select } from './selection.ts'

export type Focus = { path: string } | { ip: string } | { bot: string }

/** Another bot's request has no verdict and no URL. */
export type FocusedRequest = Omit<StoredClaim, 'verdict' | 'blocked' | 'pageId'> & {
  verdict?: ClaimedVerdict
  blocked?: boolean
}

/** The latest come first. */
export async function focusedRequests(
  db: Transaction,
  dictionary: Dictionary,
  scope: Scope,
  focus: Focus,
  limit: number,
): Promise<FocusedRequest[]> {
  const selection = await select(db, dictionary, scope)
  if ('path' in focus) return latestClaims(narrowed(selection, isOfPath(dictionary, focus.path)), limit)
  if ('ip' in focus) {
    const proofs = await db.rows<[number]>('SELECT id FROM botvouch_proofs WHERE ip = ?', [
      focus.ip.replaceAll('\0', ''),
    ])
    return latestClaims(narrowed(selection, `kind = ${KINDS.spoofed} AND ${isAmong('proof_id', proofs.flat())}`), limit)
  }
  const rows = await db.rows<[number, number, number | null, string]>(`SELECT time, requests, bytes,
    (SELECT user_agent FROM botvouch_agents WHERE id = agent_id)
    FROM ${requestsOf(narrowed(selection, `sender_id = ${dictionary.bot(focus.bot).id}`))} ORDER BY time DESC LIMIT ${limit}`)
  return rows.map(([time, requests, bytes, userAgent]) => ({ time, requests, bytes: bytes ?? undefined, userAgent }))
}
