// Schema 1 had a table of numbers, which named texts in JSON by their ids.
import { type Referral, SEES, sightOf } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import { Batch } from '../writing/batch.ts'
import { Dictionary, saltOf } from '../writing/dictionary.ts'
import { settleDay, unsettledDays } from '../writing/spreads.ts'
import { writeBatch } from '../writing/write-batch.ts'
import type { Transaction } from './database.ts'

type OldRow = [
  time: number,
  id: number,
  bytes: number,
  tenths: number,
  status: number,
  url: string,
  sender: string,
  verdict: string | null,
]
type OldUrl = [scheme: string | null, host: string | null, target: string | null]
type OldSender =
  | { crawler: Claim; userAgent: string; method?: string }
  | { bot: string; userAgent: string }
  | Pick<Referral, 'operator' | 'source'>
type OldVerdict = ClaimedVerdict & { blocked?: boolean }

const BATCH_ROWS = 10_000

const known = (value: number): number | undefined => (value === -1 ? undefined : value)

/** Moves all that a history of schema 1 holds into the new tables, and drops the old ones. */
export async function migrateV1(db: Transaction): Promise<void> {
  const dictionary = new Dictionary(await saltOf(db))
  // Only a log gave other bots and referrals.
  const hasLogs = (await db.rows('SELECT 1 FROM requests WHERE verdict = 0 LIMIT 1')).length > 0
  const newBatch = (): Batch => new Batch(dictionary, { keepsWholeTexts: true })
  let batch = newBatch()
  for await (const page of db.pages<OldRow>(
    `SELECT r.time, r.id, r.bytes, r.tenths, r.status, u.json, s.json, v.json
    FROM requests r JOIN texts u ON u.id = r.url JOIN texts s ON s.id = r.sender LEFT JOIN texts v ON v.id = r.verdict
    ORDER BY r.time`,
  )) {
    for (const row of page) addOldRow(batch, row, hasLogs ? SEES.otherBots | SEES.referrals : 0)
    if (batch.size < BATCH_ROWS) continue
    ;(await writeBatch(db, batch)).remember()
    batch = newBatch()
  }
  await writeBatch(db, batch)
  for (const day of await unsettledDays(db)) await settleDay(db, day)
  // With no checkpoints, the next run reads each log again, and so learns when that log was recording.
  await db.run("INSERT INTO botvouch_notes SELECT name, json FROM notes WHERE name NOT LIKE 'file %'")
  // A process of 0.3.0 that still runs then fails to write, and a new one refuses the database.
  for (const table of ['requests', 'texts', 'notes', 'botvouch']) await db.run(`DROP TABLE ${table}`)
}

function addOldRow(batch: Batch, row: OldRow, seenInLogs: number): void {
  const [time, lineId, bytes, tenths, status, urlJson, senderJson, verdictJson] = row
  const [scheme, host, target] = (JSON.parse(urlJson) as OldUrl).map((part) => part ?? undefined)
  const sender: OldSender = JSON.parse(senderJson)
  const common = { time, lineId, host, bytes: known(bytes) }
  if (!('crawler' in sender)) {
    if ('bot' in sender) batch.addOtherBot({ ...common, name: sender.bot, userAgent: sender.userAgent })
    else batch.addReferral({ ...common, ...sender, path: target ?? '/' })
    batch.recorded.add(host, seenInLogs, time)
    return
  }
  const { crawler, userAgent, method } = sender
  const { blocked = false, ...verdict }: OldVerdict = JSON.parse(verdictJson as string)
  const answer = { status: known(status), bytes: known(bytes), durationMs: tenths === -1 ? undefined : tenths / 10 }
  // `serve` and Next.js never saw the answer, and only a gate knew that it had blocked.
  const isVisit = answer.status === undefined || blocked
  const request = { ...common, ...answer, method, scheme, target, userAgent, blocked }
  batch.addClaim({ ...request, verdict: { ...verdict, crawler }, visitId: isVisit ? lineId : undefined })
  batch.recorded.add(host, sightOf(answer) | (isVisit ? SEES.visits : seenInLogs), time)
}
