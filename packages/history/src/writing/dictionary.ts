// Most requests repeat their texts, so each text is stored once, and rows name it by an id that is its hash.
import { hash } from 'node:crypto'
import { type Referral, shownPath } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { canonicalUrl, pathOf, queryOf } from '../../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../../core/src/verify/index.ts'
import type { Cell, Transaction } from '../database/database.ts'
import { NO_HOST } from '../database/schema.ts'

/** One row of a table of texts. */
export interface Entry {
  table: keyof typeof ON_CONFLICT
  id: number
  cells: Cell[]
  /** How often the history had been pruned when this process stored it. A later prune may have deleted it. */
  storedAt: number | undefined
}

const CRAWLER_COLUMNS = ['name', 'operator', 'category', 'purpose', 'robots_tokens']

const ON_CONFLICT = {
  hosts: 'DO UPDATE SET is_own = 1 WHERE excluded.is_own > botvouch_hosts.is_own',
  urls: 'DO NOTHING',
  // A new release may know a crawler better.
  senders: `DO UPDATE SET ${CRAWLER_COLUMNS.map((column) => `${column} = excluded.${column}`)}`,
  agents: 'DO NOTHING',
  proofs: 'DO NOTHING',
}

/** In characters. An entry counts as 100 more than its key. */
const MAX_REMEMBERED = 20e6
const MAX_HOST_LENGTH = 100

export const saltOf = async (db: Transaction): Promise<string> =>
  (await db.rows<[string]>('SELECT salt FROM botvouch_schema'))[0]?.[0] as string

/** Gives the entry for each text. With the history's own salt, no visitor can find a text that has another's id. */
export class Dictionary {
  readonly #salt: string
  readonly #entries = new Map<string, Map<string, Entry>>()
  readonly #maxRemembered: number
  #remembered = 0

  constructor(salt: string, maxRemembered: number = MAX_REMEMBERED) {
    this.#salt = salt
    this.#maxRemembered = maxRemembered
  }

  /** A host is the owner's own once a verified crawler has asked for it. Anyone can name any other. */
  host(written: string | undefined, isOwn = false): Entry {
    const name = written?.slice(0, MAX_HOST_LENGTH)
    return this.#entry('hosts', isOwn ? 'H' : 'h', name ?? '', () => [
      name ? this.#idOf(`h${name}`) : NO_HOST,
      name,
      Number(isOwn),
    ])
  }

  /** All spellings of a URL are one, and the first is kept. */
  url(host: string | undefined, scheme: string | undefined, target: string): Entry {
    const origin = `u${scheme} ${host}\n`
    return this.#entry('urls', origin, target, () => {
      const [path, query] = [pathOf(target), queryOf(target)]
      const spelled = canonicalUrl(query === undefined ? path : `${path}?${query}`)
      return [this.#idOf(origin + spelled), this.pageId(path), scheme, path, query]
    })
  }

  /** URLs that a report shows under one path have one page, on any host. */
  pageId(path: string): number {
    return this.#idOf(`p${shownPath(path)}`)
  }

  crawler({ id, name, operator, category, purpose, robotsTokens }: Claim): Entry {
    return this.#entry('senders', 'c', id, (key) => [
      this.#idOf(key),
      id,
      name,
      operator,
      category,
      purpose,
      robotsTokens.join('\n'),
      null,
    ])
  }

  bot(name: string): Entry {
    return this.#entry('senders', 'b', name, (key) => [this.#idOf(key), null, name, null, null, null, null, null])
  }

  referrer({ operator, source }: Pick<Referral, 'operator' | 'source'>): Entry {
    return this.#entry('senders', `r${operator} `, source, (key) => [
      this.#idOf(key),
      null,
      null,
      operator,
      null,
      null,
      null,
      source,
    ])
  }

  agent(userAgent: string, method?: string, { device, chromeVersion }: Partial<Claim> = {}): Entry {
    return this.#entry('agents', `a${method} ${device} ${chromeVersion}\n`, userAgent, (key) => [
      this.#idOf(key),
      userAgent,
      method,
      device,
      chromeVersion,
    ])
  }

  proof(verdict: ClaimedVerdict, hostname: string | undefined): Entry {
    const [via, reason] = verdict.status === 'verified' ? [verdict.via, undefined] : [undefined, verdict.reason]
    return this.#entry('proofs', `v${via} ${reason} `, `${verdict.ip} ${hostname}`, (key) => [
      this.#idOf(key),
      verdict.ip,
      via,
      reason,
      hostname,
    ])
  }

  /** The key comes in two parts, since joining a long text to it for each request would cost more than all else here. */
  #entry(table: Entry['table'], prefix: string, text: string, make: (key: string) => (Cell | undefined)[]): Entry {
    const known = this.#entries.get(prefix)?.get(text)
    if (known) return known
    if (this.#remembered > this.#maxRemembered) {
      this.#entries.clear()
      this.#remembered = 0
    }
    const cells = make(prefix + text).map(storable)
    const entry = { table, id: cells[0] as number, cells, storedAt: undefined }
    this.#entries.set(prefix, (this.#entries.get(prefix) ?? new Map()).set(text, entry))
    this.#remembered += 100 + text.length
    return entry
  }

  #idOf(text: string): number {
    return Number.parseInt(hash('sha256', this.#salt + text).slice(0, 13), 16) || 1
  }
}

/** PostgreSQL's text cannot hold a NUL. */
const storable = (cell: Cell | undefined): Cell =>
  typeof cell === 'string' ? cell.replaceAll('\0', '%00') : (cell ?? null)

export async function storeEntries(db: Transaction, entries: Entry[]): Promise<void> {
  for (const [table, onConflict] of Object.entries(ON_CONFLICT)) {
    const ofTable = entries.filter((entry) => entry.table === table)
    // One statement may name an id only once. Of a host's two entries, the owner's must win.
    if (table === 'hosts') ofTable.sort((a, b) => Number(a.cells[2]) - Number(b.cells[2]))
    const rows = new Map(ofTable.map(({ id, cells }) => [id, cells]))
    await db.insert(`botvouch_${table}`, [...rows.values()], `ON CONFLICT (id) ${onConflict}`)
  }
}
