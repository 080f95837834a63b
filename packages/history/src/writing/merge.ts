// Decides which rows of a batch are new, and which are requests that the history holds already.
import { type Cell, isAmong, type Transaction } from '../database/database.ts'
import { KINDS, NO_HOST } from '../database/schema.ts'
import type { Incoming } from './batch.ts'
import type { Entry } from './dictionary.ts'
import { isSameRow, ROW_COLUMNS, type Row, rowOf } from './row.ts'

/** What DNS or a download may still settle. */
export const UNSETTLED = ['dns-timeout', 'dns-error', 'overloaded', 'no-fresh-ranges']
/** Another `--trust-proxy` may settle the last two. */
const OPEN_REASONS = [...UNSETTLED, 'no-client-address', 'untrusted-proxy']

/** One request, as it is stored and as it will be. */
export interface Slot {
  before: Row | undefined
  row: Row
  /** A later run may give it another verdict. */
  isOpen: boolean
  entries: (Entry | undefined)[]
}

/** Gives the slots that must be written. */
export async function merge(db: Transaction, incoming: Incoming[]): Promise<Slot[]> {
  const slots = await storedAround(db, incoming)
  const changed = new Set<Slot>()
  for (const given of incoming) {
    const slot = slotFor(given, slots)
    if (!slot) {
      changed.add(addSlot(slots, { before: undefined, row: given.row, isOpen: false, entries: given.entries }))
      continue
    }
    const row = improved(slot, given.row)
    if (isSameRow(row, slot.row)) continue
    changed.add(Object.assign(slot, { row, entries: [...slot.entries, ...given.entries] }))
  }
  return [...changed]
}

/** By the id of the line. */
type Slots = Map<number, Slot[]>

function addSlot(slots: Slots, slot: Slot): Slot {
  if (!slots.get(slot.row.lineId)?.push(slot)) slots.set(slot.row.lineId, [slot])
  return slot
}

async function storedAround(db: Transaction, incoming: Incoming[]): Promise<Slots> {
  const times = new Set<number>()
  for (const { row, otherTime } of incoming) times.add(row.time).add(otherTime ?? row.time)
  const slots: Slots = new Map()
  const sql = `SELECT ${ROW_COLUMNS}, (SELECT reason FROM botvouch_proofs WHERE id = proof_id)
    FROM botvouch_requests WHERE ${isAmong('time', times)}`
  for (const cells of await db.rows<Cell[]>(sql)) {
    const row = rowOf(cells)
    // The crawler table may learn another bot's name.
    const isOpen = row.kind === KINDS.bot || OPEN_REASONS.includes(cells.at(-1) as string)
    addSlot(slots, { before: row, row, isOpen, entries: [] })
  }
  return slots
}

/** A line is its id and its host. One that has no host is the same as that line of any site. */
function slotFor({ row, formerId, otherTime }: Incoming, slots: Slots): Slot | undefined {
  const find = (id: number | undefined): Slot | undefined => {
    const alike = slots.get(id as number)?.filter(({ row: { time } }) => time === row.time || time === otherTime)
    return (
      alike?.find((slot) => slot.row.hostId === row.hostId) ??
      alike?.find((slot) => slot.row.hostId === NO_HOST || row.hostId === NO_HOST)
    )
  }
  // Equal visits take the next ids, as equal lines do.
  for (; ; row.lineId++) {
    const slot = find(row.lineId)
    const token = slot?.row.visitToken ?? null
    if (token === null || row.visitToken === null || token === row.visitToken) return slot ?? find(formerId)
  }
}

/** A request that is given again gains what it lacked, and keeps a verdict that is settled. */
function improved({ row: stored, isOpen }: Slot, given: Row): Row {
  const gainsHost = stored.hostId === NO_HOST && given.hostId !== NO_HOST
  const isJudgedAgain = isOpen && given.kind <= KINDS.spoofed && given.proofId !== stored.proofId
  const hasSameHost = gainsHost || stored.hostId === given.hostId
  const { kind, senderId, agentId, proofId, isPage, isSigned } = isJudgedAgain ? given : stored
  const [first, second] = hasSameHost && (gainsHost || isJudgedAgain) ? [given, stored] : [stored, given]
  const { urlId, isRobotsTxt } = first.urlId === null ? second : first
  const hasGrown = given.requests > stored.requests
  return {
    ...stored,
    hostId: gainsHost ? given.hostId : stored.hostId,
    kind,
    senderId,
    agentId,
    proofId,
    isPage,
    isSigned,
    urlId,
    isRobotsTxt,
    status: stored.status ?? given.status,
    bytes: hasGrown ? given.bytes : (stored.bytes ?? given.bytes),
    durationTenths: stored.durationTenths ?? given.durationTenths,
    requests: hasGrown ? given.requests : stored.requests,
    visitToken: stored.visitToken ?? given.visitToken,
  }
}
