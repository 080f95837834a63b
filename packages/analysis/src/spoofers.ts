import type { JudgedRequest } from '../../core/src/gate/index.ts'
import type { Verdict } from '../../core/src/verify/index.ts'
import { NO_BYTES } from './byte-sums.ts'
import { MAX_ROWS, type Table, TopTable } from './top-table.ts'

export interface Spoofer {
  ip: string
  requests: number
  /** `reason`, `crawler` and `hostname` are those of its first request. */
  reason: string
  crawler: string
  hostname?: string | undefined
  bytes: number
  claims: { crawler: string; requests: number }[]
}

type Spoofed = Extract<Verdict, { status: 'spoofed' }>

/** The impostors, by address. */
export class Spoofers {
  readonly #table: Table<Omit<Spoofer, 'claims' | 'requests'> & { firstTime: number; claims: Record<string, number> }> =
    new TopTable(MAX_ROWS)

  get wasCut(): boolean {
    return this.#table.wasCut
  }

  add({ ip, reason, crawler: { id }, hostname }: Spoofed, { time = Infinity, bytes = 0 }: JudgedRequest): void {
    const row = this.#table.count(ip, (ownIp) => ({
      ip: ownIp,
      requests: 0,
      reason,
      crawler: id,
      hostname,
      bytes: NO_BYTES,
      firstTime: time,
      claims: {},
    }))
    row.bytes += bytes
    row.claims[id] = (Object.hasOwn(row.claims, id) ? (row.claims[id] as number) : 0) + 1
    if (time < row.firstTime || (time === row.firstTime && id < row.crawler)) {
      Object.assign(row, { reason, crawler: id, hostname, firstTime: time })
    }
  }

  rows(): Spoofer[] {
    return this.#table.rows().map(({ firstTime, claims, ...row }) => ({
      ...row,
      claims: Object.entries(claims)
        .sort(([aId, a], [bId, b]) => b - a || (aId < bId ? -1 : 1))
        .map(([crawler, requests]) => ({ crawler, requests })),
    }))
  }
}
