import { LRUCache } from 'lru-cache'
import {
  type CountingOptions,
  type CountingSettings,
  Coverage,
  countingFrom,
  HeapBudget,
  readSitemaps,
  type Scope,
} from '../../analysis/src/index.ts'
import { MINUTE } from '../../core/src/shared/index.ts'
import {
  focusedRequests,
  type History,
  type HistoryReport,
  historyOpener,
  NoHistoryError,
  outlookAt,
  type ReportOptions,
  readReport,
  toAlerts,
  writesSoFar,
} from '../../history/src/index.ts'
import { depthOf, type Facts, factsOf, focusOf, MAX_FOCUSED, sitemapRowsOf } from '../../report/src/index.ts'
import type { Given } from './parameters.ts'

/** All that a dashboard needs, as plain data, so that it can pass between threads. */
export interface DashboardSettings {
  place: string
  counting: CountingSettings
  warnings: string[]
  /** The ids of the only crawlers to count. */
  crawlers?: Set<string> | undefined
  isInApp: boolean
}

const FACTS_KEPT = 3
/** While new requests come, facts are kept this many times as long as they took, so that counting never takes over. */
const KEPT_TIMES_COST = 5
const MAX_SITEMAP_ROWS = 200_000

interface Entry {
  facts: Promise<Facts | undefined>
  version: string
  /** Until then it serves even if the history has changed. */
  keptUntil: number
}

/** Asks the history, and keeps the latest answers. */
export class Queries {
  readonly #settings: DashboardSettings
  readonly #counting: CountingOptions
  readonly #open: () => Promise<History>
  readonly #entries = new LRUCache<string, Entry>({ max: FACTS_KEPT })
  #sitemaps: Promise<[Coverage, warnings: string[]]> | undefined

  constructor(settings: DashboardSettings) {
    this.#settings = settings
    this.#counting = countingFrom(settings.counting)
    this.#open = historyOpener(settings.place, { creates: settings.isInApp })
  }

  async check(withSitemaps: boolean): Promise<void> {
    await this.#openIfThere()
    if (withSitemaps) await this.#readSitemaps()
  }

  /** The version changes when the history does, and each minute, since time alone can open an alert. */
  async version(now: number): Promise<string> {
    const writes = await (await this.#openIfThere())?.database.read(writesSoFar)
    return `${writes} ${Math.floor(now / MINUTE)}`
  }

  /** As `report --json` gives it. */
  async report(scope: Scope): Promise<HistoryReport> {
    const [history, options] = [await this.#open(), await this.#optionsFor(scope, true)]
    return (await history.database.read((db) => readReport(history, db, options))).report
  }

  /** An empty history has none. With `isPaging`, the facts that the view was made from serve again. */
  async facts(
    given: Given,
    scope: Scope,
    now: number,
    isPaging: boolean,
  ): Promise<[Facts | undefined, version: string]> {
    const { since, until, last, host, site, whole } = given
    const key = JSON.stringify([
      since,
      until,
      last,
      host,
      depthOf(given, whole === 'true'),
      focusOf(given) && [focusOf(given), site],
    ])
    const version = await this.version(now)
    const known = this.#entries.get(key)
    if (known && (isPaging || known.version === version || performance.now() < known.keptUntil))
      return [await known.facts, known.version]

    const start = performance.now()
    const entry: Entry = { facts: this.#gather(given, scope, now), version, keptUntil: Infinity }
    this.#entries.set(key, entry)
    const facts = await entry.facts.catch((error) => {
      this.#entries.delete(key)
      throw error
    })
    entry.keptUntil = performance.now() + KEPT_TIMES_COST * (performance.now() - start)
    return [facts, version]
  }

  async #gather(given: Given, scope: Scope, now: number): Promise<Facts | undefined> {
    const [history, focus, depth] = [await this.#openIfThere(), focusOf(given), depthOf(given, given.whole === 'true')]
    if (!history) return undefined
    const { dictionary, database } = history
    const { zone } = this.#counting
    const ofView = focus && given.site ? { ...scope, host: given.site } : scope
    const options = await this.#optionsFor(ofView, depth === 'all')
    const only =
      depth === 'all'
        ? undefined
        : depth === 'totals'
          ? depth
          : { path: focus && 'path' in focus ? focus.path : undefined }
    return database.read(async (db) => {
      const reading = await readReport(history, db, {
        ...options,
        counting: { ...options.counting, hasAllRows: true },
        only,
      })
      if (!reading.reach) return undefined
      const isOfHost = ({ host }: { host?: string | undefined }): boolean => !scope.host || !host || host === scope.host
      const found = focus ? undefined : toAlerts(await outlookAt(db, dictionary, now, zone))
      return {
        ...factsOf(reading, { ...ofView, until: Math.min(scope.until, now) }, zone),
        isPartial: depth === 'totals',
        alerts: found?.alerts.filter(isOfHost),
        unwatched: found?.unwatched.filter(isOfHost),
        sitemapRows: sitemapRowsOf(options.counting.coverage?.rows(), MAX_SITEMAP_ROWS),
        requests: focus && (await focusedRequests(db, dictionary, ofView, focus, MAX_FOCUSED)),
      }
    })
  }

  async #optionsFor(scope: Scope, withSitemaps: boolean): Promise<ReportOptions> {
    const { warnings, crawlers } = this.#settings
    const [pages, aboutSitemaps = []] =
      (withSitemaps && (await this.#readSitemaps()?.catch(({ message }) => [undefined, [message]] as const))) || []
    const counting = { ...this.#counting, dryRun: this.#counting.dryRun?.anew(), coverage: pages?.anew(scope.host) }
    return { scope, counting, crawlers, warnings: [...warnings, ...aboutSitemaps] }
  }

  #readSitemaps(): Promise<[Coverage, string[]]> | undefined {
    const { sitemaps } = this.#settings.counting
    if (!sitemaps) return undefined
    const pages = new Coverage(new HeapBudget())
    this.#sitemaps ??= readSitemaps(sitemaps, pages).then(
      (warnings): [Coverage, string[]] => [pages, warnings],
      (error) => {
        this.#sitemaps = undefined
        throw error
      },
    )
    return this.#sitemaps
  }

  #openIfThere(): Promise<History | undefined> {
    return this.#open().catch((error) => (error instanceof NoHistoryError ? undefined : Promise.reject(error)))
  }
}
