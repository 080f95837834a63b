import type { ImpostorGroup } from './groups.ts'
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

/** The impostors, by address. */
export class Spoofers {
  readonly #table: Table<Omit<Spoofer, 'claims' | 'requests'> & { firstTime: number; claims: Record<string, number> }> =
    new TopTable(MAX_ROWS)

  get wasCut(): boolean {
    return this.#table.wasCut
  }

  add({ ip, reason, crawler: id, hostname, sum }: ImpostorGroup): void {
    const { requests, firstTime: time = Infinity } = sum
    const create = () => ({
      ip,
      requests: 0,
      reason,
      crawler: id,
      hostname,
      bytes: 0,
      firstTime: time,
      claims: {},
    })
    const row = this.#table.count(ip, create, requests)
    row.bytes += sum.bytes
    row.claims[id] = (Object.hasOwn(row.claims, id) ? (row.claims[id] as number) : 0) + requests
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
