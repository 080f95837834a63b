// Some figures do not add up, such as the busiest minute and the median response time. A spread holds what they need
// of one day. A write deletes the spreads of its days, and a day that has none is counted from its rows.
import { durationBucket } from '../../../analysis/src/index.ts'
import { DAY, MINUTE } from '../../../core/src/shared/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'
import { KINDS } from '../database/schema.ts'
import { startOf } from './sums.ts'

/** How the requests of one sender, of one kind and on one host, were spread within a UTC day. */
export interface Spread {
  /** Pairs of a minute of the day and its requests. */
  minutes: number[]
  /** Requests by the bucket of their duration. */
  durations: Record<number, number>
  slowestMs: number
  /** Devices count the verified requests, and reasons the unverifiable ones. */
  devices: [device: string | null, chromeVersion: string | null, requests: number][]
  reasons: [reason: string, requests: number][]
  /** The user agent that a report shows for another bot, which is the last in the order of the alphabet. */
  agentId: number | null
}

export type SpreadRow = [hostId: number, senderId: number, kind: number, spread: Spread]

type Key = [hostId: number, senderId: number, kind: number]
const KEY = 'host_id, sender_id, kind'

/** Counts the spreads of a day, or of a part of one, from its rows. `end` is past the last time. */
export async function countSpreads(db: Transaction, start: number, end: number, where = 'TRUE'): Promise<SpreadRow[]> {
  const spreads = new Map<string, SpreadRow>()
  function spreadOf(hostId: number, senderId: number, kind: number): Spread {
    const key = `${hostId} ${senderId} ${kind}`
    const known = spreads.get(key)?.[3]
    if (known) return known
    const spread = { minutes: [], durations: {}, slowestMs: 0, devices: [], reasons: [], agentId: null }
    spreads.set(key, [hostId, senderId, kind, spread])
    return spread
  }
  const rows = `botvouch_requests WHERE time >= ${start} AND time < ${end} AND is_covered = 0 AND ${where}`
  /** Pairs of a value and its requests. They come as text, since most values come only once or twice. */
  const pairsOf = async (value: string) => {
    const joined = db.engine === 'sqlite' ? 'group_concat' : 'string_agg'
    const found = await db.rows<[...Key, string]>(`SELECT ${KEY}, ${joined}(value || ',' || requests, ',') FROM (
      SELECT ${KEY}, ${value} AS value, sum(requests) AS requests FROM ${rows}
      AND kind <= ${KINDS.unverifiable} AND ${value} IS NOT NULL GROUP BY 1, 2, 3, 4) AS part GROUP BY 1, 2, 3`)
    return found.map(
      ([hostId, senderId, kind, text]) =>
        [spreadOf(hostId, senderId, kind), JSON.parse(`[${text}]`)] as [Spread, number[]],
    )
  }

  for (const [spread, pairs] of await pairsOf(`time % ${DAY} / ${MINUTE}`)) spread.minutes = pairs
  for (const [spread, pairs] of await pairsOf('duration_tenths')) {
    for (let at = 0; at < pairs.length; at += 2) {
      const ms = (pairs[at] as number) / 10
      const bucket = durationBucket(ms)
      spread.durations[bucket] = (spread.durations[bucket] ?? 0) + (pairs[at + 1] as number)
      spread.slowestMs = Math.max(spread.slowestMs, ms)
    }
  }
  const userAgents = new Map<Spread, string>()
  type Labels = [
    ...Key,
    requests: number,
    device: string | null,
    chromeVersion: string | null,
    agentId: number,
    userAgent: string,
    reason: string,
  ]
  for (const [
    hostId,
    senderId,
    kind,
    requests,
    device,
    chromeVersion,
    agentId,
    userAgent,
    reason,
  ] of await db.rows<Labels>(
    `SELECT ${KEY}, requests, device, chrome_version, agent_id, user_agent, reason FROM (
      SELECT ${KEY}, CASE WHEN kind IN (${KINDS.verified}, ${KINDS.bot}) THEN agent_id END AS agent_id,
        CASE WHEN kind = ${KINDS.unverifiable} THEN proof_id END AS proof_id, sum(requests) AS requests
      FROM ${rows} GROUP BY 1, 2, 3, 4, 5) AS part
    LEFT JOIN botvouch_agents a ON a.id = agent_id LEFT JOIN botvouch_proofs p ON p.id = proof_id`,
  )) {
    const spread = spreadOf(hostId, senderId, kind)
    const sameReason = spread.reasons.find(([known]) => known === reason)
    if (kind === KINDS.verified) spread.devices.push([device, chromeVersion, requests])
    else if (kind === KINDS.bot && userAgent > (userAgents.get(spread) ?? '')) {
      userAgents.set(spread, userAgent)
      spread.agentId = agentId
    } else if (sameReason) sameReason[1] += requests
    else if (kind === KINDS.unverifiable) spread.reasons.push([reason, requests])
  }
  return [...spreads.values()]
}

export async function storedSpreads(db: Transaction, day: number, where: string): Promise<SpreadRow[]> {
  const rows = await db.rows<[...Key, string]>(
    `SELECT ${KEY}, json FROM botvouch_spreads WHERE day = ${day} AND ${where}`,
  )
  return rows.map(([hostId, senderId, kind, json]) => {
    const [minutes, durations, slowestMs, devices, reasons, agentId] = JSON.parse(json)
    return [hostId, senderId, kind, { minutes, durations, slowestMs, devices, reasons, agentId }]
  })
}

export const forgetSpreads = (db: Transaction, times: number[]): Promise<void> =>
  db.run(`DELETE FROM botvouch_spreads WHERE ${isAmong('day', new Set(times.map((time) => startOf(DAY, time))))}`)

/** The days that are over and have no spreads. */
export async function unsettledDays(db: Transaction): Promise<number[]> {
  const sql = `SELECT start FROM botvouch_sums WHERE width = ${DAY} AND start < ${startOf(DAY, Date.now())} AND is_covered = 0
    EXCEPT SELECT day FROM botvouch_spreads`
  return (await db.rows<[number]>(sql)).flat()
}

export async function settleDay(db: Transaction, day: number): Promise<void> {
  const spreads = await countSpreads(db, day, day + DAY)
  await forgetSpreads(db, [day])
  await db.insert(
    'botvouch_spreads',
    spreads.map(([hostId, senderId, kind, { minutes, durations, slowestMs, devices, reasons, agentId }]) => [
      day,
      hostId,
      senderId,
      kind,
      JSON.stringify([minutes, durations, slowestMs, devices, reasons, agentId]),
    ]),
  )
}
