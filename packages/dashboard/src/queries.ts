import { LRUCache } from 'lru-cache'
import { type CountingOptions, type Scope, shownPath, TopTable } from '../../analysis/src/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { MINUTE, memoize, pathOf } from '../../core/src/shared/index.ts'
import {
  alertsAt,
  type History,
  type HistoryReport,
  type ReportOptions,
  reportFrom,
  withHistory,
  withoutSubject,
} from '../../history/src/index.ts'
import { dateOf, type TimeZone } from '../../logs/src/index.ts'
import { datesOf, type Facts, MAX_CRAWLS, type Route, sitemapRowsOf } from '../../report/src/index.ts'
import { scopeIn } from './parameters.ts'
import { Refusal } from './refusal.ts'

const KEPT = 4
const MAX_AGE_MS = MINUTE
/** While new requests come, facts are kept this many times as long as they took, so that counting never takes over. */
const REST = 5
const MAX_HOSTS = 200
const MAX_SITEMAP_ROWS = 200_000

interface Entry {
  facts: Promise<Facts>
  version: string
  /** Until then it serves even if the history has grown. */
  restsUntil: number
  endsAt: number
  stop: AbortController
}

/** Asks the history. Each query has a connection of its own and yields after every page, so a slow one holds up no other. */
export class Queries {
  readonly zone: TimeZone
  readonly #history: History
  readonly #place: string
  readonly #options: Omit<ReportOptions, 'scope'>
  readonly #added: () => number
  readonly #entries = new LRUCache<string, Entry>({
    max: KEPT,
    dispose: ({ stop }, _, reason) =>
      reason === 'evict' && stop.abort(new Refusal(503, 'Newer queries took the place of this one. Try again.')),
  })

  /** `added` counts what this process has recorded. */
  constructor(history: History, place: string, options: Omit<ReportOptions, 'scope'>, added: () => number) {
    this.zone = options.counting.zone
    this.#history = history
    this.#place = place
    this.#options = options
    this.#added = added
  }

  /** It changes when the history does. It is empty for an empty history. */
  async version(): Promise<string> {
    const span = await this.#history.span()
    return span ? `${span.first} ${span.last} ${this.#added()}` : ''
  }

  /** As `report --json` gives it. */
  report(scope: Scope, signal: AbortSignal): Promise<HistoryReport> {
    const counting = this.#countingFor(scope, true)
    return withHistory(this.#place, {}, (history) => reportFrom(history, { ...this.#options, scope, counting, signal }))
  }

  /** With `isPaging`, the facts that the view was made from serve again. */
  async facts(route: Route, isPaging: boolean): Promise<[Facts, version: string]> {
    const scope = scopeIn(route, this.zone)
    const { since, until, last, host, view, path = '/' } = route
    const key = JSON.stringify([since, until, last, host, view === 'sitemap', view === 'url' && path])
    const version = await this.version()
    const known = this.#entries.get(key)
    const now = Date.now()
    const isGood = known && (now < known.restsUntil || (now < known.endsAt && (isPaging || known.version === version)))
    const entry = isGood ? known : this.#start(key, version, (signal) => this.#gather(scope, route, signal))
    return [await entry.facts, entry.version]
  }

  #start(key: string, version: string, gather: (signal: AbortSignal) => Promise<Facts>): Entry {
    const [start, stop] = [Date.now(), new AbortController()]
    const entry: Entry = { facts: gather(stop.signal), version, restsUntil: Infinity, endsAt: Infinity, stop }
    this.#entries.set(key, entry)
    entry.facts.then(
      () =>
        Object.assign(entry, { restsUntil: Date.now() + REST * (Date.now() - start), endsAt: Date.now() + MAX_AGE_MS }),
      () => Object.assign(entry, { restsUntil: 0, endsAt: 0 }),
    )
    return entry
  }

  #countingFor({ host }: Scope, withSitemap: boolean): CountingOptions {
    const { counting } = this.#options
    return {
      ...counting,
      dryRun: counting.dryRun?.anew(),
      coverage: withSitemap ? counting.coverage?.anew(host) : undefined,
    }
  }

  #gather(scope: Scope, { view, path = '/' }: Route, signal: AbortSignal): Promise<Facts> {
    const { zone } = this
    const counting = { ...this.#countingFor(scope, view === 'sitemap'), hasAllRows: true }
    const hosts = new TopTable<{ host: string; requests: number; byDay: Map<number, number> }>(MAX_HOSTS)
    const crawls: JudgedRequest[] = []
    const isThePath = memoize((target) => shownPath(pathOf(target)) === path)

    function onRecord(time: number, host = ''): void {
      const { byDay } = hosts.count(host, () => ({ host, requests: 0, byDay: new Map() }))
      const day = zone.dayOf(time)
      byDay.set(day, (byDay.get(day) ?? 0) + 1)
    }
    function onClaim(claim: JudgedRequest): void {
      if (claim.target !== undefined && isThePath(claim.target) && crawls.push(claim) >= 2 * MAX_CRAWLS)
        crawls.splice(0, MAX_CRAWLS)
    }

    return withHistory(this.#place, {}, async (history) => {
      const report = await reportFrom(history, {
        ...this.#options,
        scope,
        counting,
        signal,
        onRecord,
        onClaim: view === 'url' ? onClaim : undefined,
      })
      const until = Math.min(scope.until, Date.now())
      const since = scope.since > -Infinity ? scope.since : ((await history.span())?.first ?? until)
      const alerts = view === 'url' || view === 'sitemap' ? [] : await alertsAt(history, Date.now())
      return {
        report,
        ...datesOf({ since, until }, zone),
        alerts: alerts.filter(({ host }) => !scope.host || !host || host === scope.host).map(withoutSubject),
        recorded: hosts.rows().map(({ host, byDay }) => ({
          host,
          byDate: Object.fromEntries([...byDay].map(([day, requests]) => [dateOf(day), requests])),
        })),
        sitemapRows: sitemapRowsOf(counting.coverage?.rows(), MAX_SITEMAP_ROWS),
        crawls: view === 'url' ? crawls.slice(-MAX_CRAWLS).reverse() : undefined,
      }
    })
  }
}
