import { hash } from 'node:crypto'
import { type OtherBotRequest, type Referral, shownPath } from '../../analysis/src/index.ts'
import { type JudgedRequest, schemeOf, siteOf } from '../../core/src/gate/index.ts'
import type { Statement } from './database/database.ts'
import { ABSENT, NO_VERDICT, type StoredSender, type StoredUrl, type StoredVerdict } from './stored.ts'

/** Longer than any server takes by default. */
const MAX_TEXT_LENGTH = 16_384
const TEXTS_PER_STATEMENT = 5000

/** What DNS or a download may still settle. */
export const UNSETTLED = ['dns-timeout', 'dns-error', 'overloaded', 'no-fresh-ranges']
/** What another `--trust-proxy` may settle. */
const WITHOUT_CLIENT = ['no-client-address', 'untrusted-proxy']

const whole = (value: number | undefined, max: number): number =>
  value !== undefined && value >= 0 && value <= max ? Math.round(value) : ABSENT
const cut = (text: string): string => text.slice(0, MAX_TEXT_LENGTH)

/** Requests on their way into the history, as SQL. Only numbers stand in the statements; every text is a parameter. */
export class Batch {
  readonly claims: string[] = []
  readonly others: string[] = []
  /** Each is a crawler's id and an address, with a line end between. */
  readonly unsettled: Set<string> = new Set()
  /** Of its texts, in characters. */
  length = 0
  readonly #salt: string
  /** By a key that is quicker to make than the JSON. */
  readonly #ids = new Map<string, number>()
  readonly #texts = new Map<number, string>()

  /** With the history's own salt, no visitor can find a text that has another's id. */
  constructor(salt: string) {
    this.#salt = salt
  }

  get size(): number {
    return this.claims.length + this.others.length
  }

  addClaim(time: number, id: number, request: JudgedRequest): void {
    const { verdict, userAgent, method, blocked, target, status, bytes, durationMs } = request
    const { crawler } = verdict
    const how = verdict.status === 'verified' ? verdict.via : verdict.reason
    const url = this.#urlId(schemeOf(request), siteOf(request), target)
    const sender = this.#idOf(
      `c${crawler.id}\n${crawler.category}\n${method}\n${userAgent}`,
      (): StoredSender => ({ crawler, userAgent: cut(userAgent), method: method && cut(method) }),
    )
    const proof = this.#idOf(
      `v${how} ${verdict.ip} ${blocked} ${'hostname' in verdict && verdict.hostname}`,
      (): StoredVerdict => {
        const { crawler: _, ...rest } = verdict
        return blocked ? { ...rest, blocked } : rest
      },
    )
    const isUnsettled = UNSETTLED.includes(how)
    const tenths = whole(durationMs && durationMs * 10, 2 ** 31 - 1)
    if (isUnsettled) this.unsettled.add(`${crawler.id}\n${verdict.ip}`)
    this.claims.push(
      `(${time},${id},${url},${sender},${proof},${whole(bytes, 2 ** 53)},${tenths},${whole(status, 999)},${Number(isUnsettled || WITHOUT_CLIENT.includes(how))})`,
    )
  }

  /** It is open, since the table may learn its name. */
  addOtherBot(time: number, id: number, { host, name, userAgent, bytes }: OtherBotRequest): void {
    const sender = this.#idOf(`b${userAgent}\n${name}`, (): StoredSender => ({ bot: name, userAgent }))
    this.#addOther(time, id, this.#urlId(undefined, host, undefined), sender, whole(bytes, 2 ** 53), 1)
  }

  addReferral(time: number, id: number, { host, path, operator, source }: Referral): void {
    const sender = this.#idOf(`r${operator} ${source}`, (): StoredSender => ({ operator, source }))
    this.#addOther(time, id, this.#urlId(undefined, host, shownPath(path)), sender, ABSENT, 0)
  }

  /** All that its rows use, and not only the new ones, since `prune` may have deleted any. */
  textStatements(): Statement[] {
    const texts = [...this.#texts]
    return Array.from({ length: Math.ceil(texts.length / TEXTS_PER_STATEMENT) }, (_, n) => {
      const some = texts.slice(n * TEXTS_PER_STATEMENT, (n + 1) * TEXTS_PER_STATEMENT)
      return {
        sql: `INSERT INTO texts VALUES ${some.map(([id]) => `(${id},?)`)} ON CONFLICT DO NOTHING`,
        params: some.map(([, json]) => json),
      }
    })
  }

  #addOther(time: number, id: number, url: number, sender: number, bytes: number, isOpen: number): void {
    this.others.push(`(${time},${id},${url},${sender},${NO_VERDICT},${bytes},${ABSENT},${ABSENT},${isOpen})`)
  }

  #urlId(scheme: string | undefined, host: string | undefined, target: string | undefined): number {
    return this.#idOf(
      `u${scheme} ${host}\n${target}`,
      (): StoredUrl => [scheme ?? null, host ?? null, target === undefined ? null : cut(target)],
    )
  }

  #idOf(key: string, make: () => unknown): number {
    const known = this.#ids.get(key)
    if (known) return known
    const json = JSON.stringify(make())
    const id = Number.parseInt(hash('sha256', this.#salt + json).slice(0, 13), 16) || 1
    this.#ids.set(key, id)
    this.#texts.set(id, json)
    this.length += key.length
    return id
  }
}
