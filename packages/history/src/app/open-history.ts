import { resolve } from 'node:path'
import { readHost, readLength, readMoment, readScope, sightOf, withDefaultPeriod } from '../../../analysis/src/index.ts'
import { builtInTable } from '../../../core/src/crawlers/index.ts'
import { fromVisit, type GateParts, OBSERVE, siteOf, type Visit } from '../../../core/src/gate/index.ts'
import {
  checkFunction,
  checkInteger,
  checkKeys,
  createWarn,
  type KeysOf,
  pathOf,
  wrongOption,
} from '../../../core/src/shared/index.ts'
import { TimeZone } from '../../../logs/src/index.ts'
import { checkWebhook } from '../alerts/webhook.ts'
import { checkPlace, DEFAULT_HISTORY } from '../database/place.ts'
import { visitHash } from '../recording/line-ids.ts'
import { AppHistory } from './app-history.ts'
import { AppObserver } from './observer.ts'
import { stamped } from './sighting.ts'
import type { HistoryOptions, VisitHistory } from './types.ts'

const KEYS: KeysOf<HistoryOptions> = { webhook: true, onAlert: true, keep: true, timeZone: true, onWarning: true }
const MAX_CRAWLS = 10_000

// A registered symbol, because one process may load this package as ESM and as CommonJS.
const BEHIND = Symbol.for('botvouch.history')

/**
 * Keeps what crawlers did in a SQLite file, or in PostgreSQL. It opens nothing before it is first used.
 *
 * @example
 * const history = openHistory(process.env.DATABASE_URL, { webhook: process.env.SLACK_URL })
 * app.use(botvouch({ trustProxy: 1, history }))
 */
export function openHistory(
  place: string = process.env.BOTVOUCH_HISTORY || DEFAULT_HISTORY,
  options: HistoryOptions = {},
): VisitHistory {
  checkPlace(place)
  checkKeys('the options of openHistory', options, KEYS)
  const { onAlert, onWarning, keep, timeZone } = options
  // A container's configuration gives an empty value for a variable that is not set.
  const webhook = options.webhook || undefined
  if (webhook !== undefined) checkWebhook('webhook', webhook)
  checkFunction('onAlert', onAlert)
  checkFunction('onWarning', onWarning)
  const zone = inOwnWords(() => new TimeZone(timeZone))
  const keepMs = keep === undefined ? undefined : inOwnWords(() => readLength('keep', String(keep)))
  const settings = { place: place.includes('://') ? place : resolve(place), keepMs, timeZone }
  const app = new AppHistory(settings, { webhook, onAlert }, createWarn(onWarning))

  const history: VisitHistory = {
    record: (visit) => record(app, visit),
    async report(query = {}) {
      checkKeys('the query of report()', query, { since: true, until: true, last: true, host: true })
      const flags = { ...query, since: textOf(query.since), until: textOf(query.until) }
      const scope = inOwnWords(() => readScope(withDefaultPeriod(flags), zone))
      await app.flushForReading()
      return JSON.parse(await app.reader.call('report', scope))
    },
    async alerts(query = {}) {
      checkKeys('the query of alerts()', query, { at: true })
      const at =
        query.at === undefined ? undefined : inOwnWords(() => readMoment('at', textOf(query.at) as string, zone, 'end'))
      await app.flushForReading()
      return app.writer.call('alerts', at ?? Date.now())
    },
    async crawls(path, query = {}) {
      if (typeof path !== 'string') throw wrongOption('the path of crawls()', path, "Give one such as '/pricing'.")
      checkKeys('the query of crawls()', query, { host: true, crawler: true, limit: true })
      const { host, crawler, limit = 100 } = query
      checkInteger('limit', limit, 1, MAX_CRAWLS)
      await app.flushForReading()
      return app.writer.call('crawls', pathOf(path), host && readHost(host, 'host'), crawler?.toLowerCase(), limit)
    },
    close: () => app.close(),
  }
  return Object.defineProperties(history, {
    [BEHIND]: { value: app },
    [OBSERVE]: { value: (parts: GateParts<unknown, unknown>) => new AppObserver(app, parts) },
  })
}

export function appHistoryOf(history: unknown): AppHistory {
  const app = (history as { [BEHIND]?: AppHistory } | null)?.[BEHIND]
  if (!app)
    throw wrongOption('history', typeof history === 'string' ? 'text' : history, 'Give what openHistory() returned.')
  return app
}

function record(app: AppHistory, visit: Visit): void {
  const request = fromVisit(visit, builtInTable(), (time) => Date.parse(time as string) || undefined)
  if (request?.time === undefined)
    app.warn('history-failed', 'history.record() got something that is no visit. Give it to onVisit.', {
      subject: 'wrong',
    })
  else if (!app.observed.has(visit.verdict))
    app.add(stamped({ ...request, host: siteOf(request) }, request.time, visitHash(request)), sightOf(request))
}

const textOf = (time: string | Date | undefined): string | undefined =>
  time instanceof Date ? time.toISOString() : time

/** The commands share these checks, so their errors name flags. */
export function inOwnWords<Result>(read: () => Result): Result {
  try {
    return read()
  } catch (error) {
    throw new TypeError(
      `botvouch: ${(error as Error).message.replace('--time-zone', 'timeZone').replace(/--(?=since|until|last|host)/g, '')}.`,
    )
  }
}
