// The thread in which an app's history talks to its database, so that the app's requests never wait for it.
import { workerData } from 'node:worker_threads'
import { EVERYTHING, type Scope, type Span } from '../../../analysis/src/index.ts'
import { deadlineIn, HOUR, timeLeft } from '../../../core/src/shared/index.ts'
import { answerCalls } from '../../../files/src/index.ts'
import { TimeZone } from '../../../logs/src/index.ts'
import { type Alerts, toAlerts } from '../alerts/alert.ts'
import { outlookAt } from '../alerts/alerts.ts'
import { type News, tellNews } from '../alerts/news.ts'
import { tellWebhook } from '../alerts/webhook.ts'
import { historyOpener } from '../history.ts'
import { readReport } from '../reading/history-report.ts'
import { isOfPath, latestClaims } from '../reading/requests.ts'
import { narrowed, select } from '../reading/selection.ts'
import { Batch } from '../writing/batch.ts'
import type { Sighting } from './sighting.ts'
import type { UrlCrawl } from './types.ts'

export interface WorkerSettings {
  place: string
  keepMs: number | undefined
  timeZone: string | undefined
}

/** An app shares its memory with this thread, and a stranger can send new texts without end. */
const MAX_REMEMBERED = 500_000

const { place, keepMs, timeZone }: WorkerSettings = workerData
const open = historyOpener(place, { creates: true, keepMs, maxRemembered: MAX_REMEMBERED })
const zone = new TimeZone(timeZone)
let tidyAt = deadlineIn(0)

const calls = {
  async write(sightings: Sighting[], spans: Span[]): Promise<void> {
    const history = await open()
    const batch = new Batch(history.dictionary)
    batch.recorded.addAll(spans)
    for (const sighting of sightings) {
      if ('verdict' in sighting) batch.addClaim(sighting)
      else if ('source' in sighting) batch.addReferral(sighting)
      else batch.addOtherBot(sighting)
    }
    await history.write(batch)
    if (timeLeft(tidyAt) > 0) return
    tidyAt = deadlineIn(HOUR)
    await history.tidy()
  },

  tellWebhook: async (url: string, at: number): Promise<void> => tellWebhook(await open(), url, at, zone),

  async takeNews(at: number): Promise<News | undefined> {
    let taken: News | undefined
    const telling = tellNews(await open(), 'onAlert', at, zone, async (news) => {
      taken = news
    })
    await telling.catch((error) => (taken ? undefined : Promise.reject(error)))
    return taken
  },

  async alerts(at: number): Promise<Alerts> {
    const { database, dictionary } = await open()
    return JSON.parse(JSON.stringify(toAlerts(await database.read((db) => outlookAt(db, dictionary, at, zone)))))
  },

  /** As text, which the app's thread takes in quicker than so many objects. */
  async report(scope: Scope): Promise<string> {
    const history = await open()
    const { report } = await history.database.read((db) =>
      readReport(history, db, { scope, counting: { zone }, warnings: [] }),
    )
    return JSON.stringify(report)
  },

  async crawls(
    path: string,
    host: string | undefined,
    crawler: string | undefined,
    limit: number,
  ): Promise<UrlCrawl[]> {
    const { database, dictionary } = await open()
    const claims = await database.read(async (db) => {
      const selection = await select(db, dictionary, { ...EVERYTHING, host }, crawler ? new Set([crawler]) : undefined)
      return latestClaims(narrowed(selection, isOfPath(dictionary, path)), limit)
    })
    return claims.map(({ time, verdict, status, durationMs }) => ({
      time: new Date(time).toISOString(),
      crawler: verdict.crawler.id,
      verdict: verdict.status,
      status,
      durationMs,
    }))
  },

  close: async (): Promise<void> => (await open()).close(),
}

export type HistoryCalls = typeof calls

answerCalls(calls)
