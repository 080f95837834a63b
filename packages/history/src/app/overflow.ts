import { LRUCache } from 'lru-cache'
import { MINUTE } from '../../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import { type Sighting, stamped } from './sighting.ts'

const KEPT_PER_MINUTE = 1000
/** A stranger chooses hosts and bots' names. Beyond this many rows in a minute, those are left out too. */
const ROWS_PER_MINUTE = 200
const MANY_BOTS = '(many names)'

interface Minute {
  /** By kind. */
  kept: Map<string, number>
  rows: Map<string, Sighting>
}

/** Bounds what strangers can make an app store. In a flood, their requests are only counted. */
export class Overflow {
  readonly #minutes = new LRUCache<number, Minute>({
    max: 10,
    memoMethod: () => ({ kept: new Map(), rows: new Map() }),
  })
  readonly #changed = new Set<Sighting>()

  /** Returns whether it took the request, which is then not to be stored by itself. */
  takes(sighting: Sighting): boolean {
    const kind = 'verdict' in sighting ? sighting.verdict.status : 'source' in sighting ? 'referral' : 'bot'
    if (kind === 'verified') return false
    const minute = this.#minutes.memo(Math.floor(sighting.time / MINUTE))
    const kept = minute.kept.get(kind) ?? 0
    minute.kept.set(kind, kept + 1)
    if (kept < KEPT_PER_MINUTE) return false

    const isFull = minute.rows.size >= ROWS_PER_MINUTE && !minute.rows.has(keyOf(sighting))
    const alike = isFull ? { ...sighting, host: undefined, ...('name' in sighting && { name: MANY_BOTS }) } : sighting
    const key = keyOf(alike)
    const row = minute.rows.get(key) ?? rowFor(alike)
    minute.rows.set(key, row)
    row.overflow = (row.overflow ?? 0) + 1
    if ('bytes' in sighting && sighting.bytes !== undefined)
      Object.assign(row, { bytes: ((row as typeof sighting).bytes ?? 0) + sighting.bytes })
    this.#changed.add(row)
    return true
  }

  /** The rows that have grown since the last call, each with its whole count so far. */
  takeChanged(): Sighting[] {
    const rows = [...this.#changed].map((row) => ({ ...row }))
    this.#changed.clear()
    return rows
  }
}

function keyOf(sighting: Sighting): string {
  if ('source' in sighting) return `${sighting.host} ${sighting.operator} ${sighting.source}`
  if ('name' in sighting) return `${sighting.host}\n${sighting.name}`
  const { host, verdict, status, blocked } = sighting
  return `${host} ${verdict.crawler.id} ${(verdict as { reason: string }).reason} ${status} ${blocked}`
}

/** A row of overflow keeps what the totals need, and no address or URL. */
function rowFor(sighting: Sighting): Sighting {
  const common = stamped({ host: sighting.host }, sighting.time)
  if ('source' in sighting) return { ...common, path: '/', operator: sighting.operator, source: sighting.source }
  if ('name' in sighting) return { ...common, name: sighting.name, userAgent: '', bytes: undefined }
  const verdict = { ...sighting.verdict, ip: undefined, hostname: undefined } as object as ClaimedVerdict
  return { ...common, verdict, userAgent: '', status: sighting.status, blocked: sighting.blocked }
}
