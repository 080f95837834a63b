// Counts what needs more than the sums: the spreads, the impostors and the URLs.
import { isIntendedRefusal, Sum, type Tally, type UrlGroup } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { DAY, MINUTE } from '../../../core/src/shared/index.ts'
import { isAmong } from '../database/database.ts'
import { KINDS } from '../database/schema.ts'
import { countSpreads, type Spread, storedSpreads } from '../writing/spreads.ts'
import { startOf } from '../writing/sums.ts'
import { REFUSALS, type Totals } from './count-totals.ts'
import { TARGET } from './requests.ts'
import { narrowed, requestsOf, type Selection, VERDICT_OF_KIND } from './selection.ts'
import { HOST_NAME } from './sums.ts'

/** In the order of the arguments of `Sum`. */
const ROWS_ADDED_UP = `sum(requests) AS requests, coalesce(sum(bytes), 0) AS bytes, count(duration_tenths) AS timed,
  coalesce(sum(duration_tenths), 0) AS tenths, min(time) AS first_time, max(time) AS last_time`
const ADDED_UP_NAMES = 'requests, bytes, timed, tenths, first_time, last_time'
/** So many groups wait before their paths become rows of the report. */
const GROUPS_AT_ONCE = 2000

export async function countDetails(selection: Selection, tally: Tally, totals: Totals): Promise<void> {
  await countDays(selection, tally)
  if (tally.byVerdict.spoofed.requests > 0) await countImpostors(narrowed(selection, `kind = ${KINDS.spoofed}`), tally)
  await countUrls(selection, tally, totals)
}

async function countDays(selection: Selection, tally: Tally): Promise<void> {
  const { db, since, until, where } = selection
  const agentsOfBots = new Set<string>()
  const days = await db.rows<[number, number, number]>(`SELECT start, min(first_time), max(last_time) FROM botvouch_sums
    WHERE width = ${DAY} AND start >= ${startOf(DAY, since)} AND start <= ${until} AND is_covered = 0 AND ${where} GROUP BY start`)
  for (const [day, first, last] of days) {
    const isWhole = first >= since && last <= until
    const stored = isWhole ? await storedSpreads(db, day, where) : []
    const spreads =
      stored.length > 0 ? stored : await countSpreads(db, Math.max(day, since), Math.min(day + DAY, until + 1), where)
    for (const [, senderId, kind, spread] of spreads) {
      const claim = selection.crawlers.get(senderId)
      if (claim) addSpread(tally, day, claim, kind, spread)
      else if (spread.agentId) agentsOfBots.add(`(${senderId}, ${spread.agentId})`)
    }
  }
  if (agentsOfBots.size === 0) return
  const sql = `WITH sample (sender_id, agent_id) AS (VALUES ${[...agentsOfBots]}) SELECT name, user_agent
    FROM sample JOIN botvouch_senders s ON s.id = sender_id JOIN botvouch_agents a ON a.id = agent_id`
  for (const [name, userAgent] of await db.rows<[string, string]>(sql))
    tally.addOtherBot({ name, userAgent, bytes: 0 }, 0)
}

function addSpread(tally: Tally, day: number, claim: Claim, kind: number, spread: Spread): void {
  const { minutes, durations, slowestMs, devices, reasons } = spread
  for (const [device, chromeVersion, requests] of devices)
    tally.addDevice({ id: claim.id, device, chromeVersion } as Claim, requests)
  for (const [reason, requests] of reasons) tally.addReason(reason, requests)
  if (!tally.isOwn(VERDICT_OF_KIND[kind] as UrlGroup['verdict'])) return
  for (const { rate, responseTimes } of tally.activitiesOf(claim)) {
    for (let at = 0; at < minutes.length; at += 2)
      rate.add(day + (minutes[at] as number) * MINUTE, minutes[at + 1] as number)
    for (const bucket in durations) responseTimes.addBucket(Number(bucket), durations[bucket] as number, slowestMs)
  }
}

async function countImpostors(selection: Selection, tally: Tally): Promise<void> {
  type Row = [ip: string, reason: string, hostname: string | null, senderId: number, ...sum: number[]]
  const sql = `SELECT ip, reason, hostname, sender_id, ${ADDED_UP_NAMES} FROM (
      SELECT proof_id, sender_id, ${ROWS_ADDED_UP} FROM ${requestsOf(selection)} AND is_overflow = 0 GROUP BY 1, 2
    ) AS part JOIN botvouch_proofs ON id = proof_id`
  for await (const page of selection.db.pages<Row>(sql))
    for (const [ip, reason, hostname, senderId, ...sum] of page) {
      const crawler = (selection.crawlers.get(senderId) as Claim).id
      tally.spoofers.add({ ip, reason, hostname: hostname ?? undefined, crawler, sum: new Sum(...sum) })
    }
}

/** The groups come page by page, so no more than a few paths are in memory at once. */
async function countUrls(selection: Selection, tally: Tally, { isJudgedSingly, refusals }: Totals): Promise<void> {
  const { dryRun, verifiedOnly } = tally.options
  const own = narrowed(selection, `kind <= ${verifiedOnly ? KINDS.verified : KINDS.unverifiable}`)
  const rest = narrowed(own, `NOT (${isJudgedSingly} AND ${isAmong('coalesce(status, 0)', REFUSALS)})`)
  type Row = [
    pageId: number,
    host: string | null,
    scheme: string | null,
    target: string,
    senderId: number,
    kind: number,
    status: number | null,
    isBlocked: number,
    ...sum: number[],
  ]
  const sql = `SELECT page_id, ${HOST_NAME}, scheme, ${TARGET}, sender_id, kind, status, is_blocked, ${ADDED_UP_NAMES} FROM (
      SELECT url_id, host_id, sender_id, kind, status, is_blocked, ${ROWS_ADDED_UP} FROM ${requestsOf(rest)} GROUP BY 1, 2, 3, 4, 5, 6
    ) AS part JOIN botvouch_urls ON id = url_id ORDER BY page_id`
  let [openPage, waiting] = [0, 0]
  function beginPage(pageId: number): void {
    if (waiting >= GROUPS_AT_ONCE) {
      tally.urls.closePaths()
      waiting = 0
    }
    openPage = pageId
    for (const group of refusals.get(pageId)?.values() ?? []) add(group)
    refusals.delete(pageId)
  }
  function add(group: UrlGroup): void {
    tally.addUrls(group)
    waiting++
  }

  for await (const page of selection.db.pages<Row>(sql)) {
    for (const [pageId, hostName, scheme, target, senderId, kind, answer, isBlocked, ...sum] of page) {
      if (pageId !== openPage) beginPage(pageId)
      const [claim, verdict] = [selection.crawlers.get(senderId) as Claim, VERDICT_OF_KIND[kind] as UrlGroup['verdict']]
      const [host, status] = [hostName ?? undefined, answer ?? undefined]
      const action = REFUSALS.includes(status ?? 0)
        ? dryRun?.decideGroup(claim, verdict, host, target).action
        : undefined
      const isIntended = isIntendedRefusal(status, isBlocked === 1, action)
      add({ claim, verdict, status, isIntended, sum: new Sum(...sum), scheme: scheme ?? undefined, host, target })
    }
  }
  for (const pageId of refusals.keys()) beginPage(pageId)
}
