import type { TimeZone } from '../../../logs/src/index.ts'
import type { Transaction } from '../database/database.ts'
import type { Dictionary } from '../writing/dictionary.ts'
import { ALERT_CODES, type OpenAlert, type Outlook, onHost } from './alert.ts'
import { answerAlerts } from './answer-alerts.ts'
import { noDataAlerts, unwatchedIn } from './recording-alerts.ts'
import { surgeAlerts } from './surges.ts'
import { volumeAlerts } from './volume-alerts.ts'
import { crawlsOf, requestsIn, watchAt } from './watch.ts'

/** So many of a crawl's last requests are read one by one. Earlier ones are known by the hour. */
const LATEST_REQUESTS = 600

/** The alerts that are open at a time. They follow from the history alone, whatever ran before. */
export async function outlookAt(db: Transaction, dictionary: Dictionary, at: number, zone: TimeZone): Promise<Outlook> {
  const watch = await watchAt(db, dictionary, at, zone)
  const noData = noDataAlerts(watch)
  const crawls = await crawlsOf(watch)
  const alerts = await surgeAlerts(watch)
  for (const crawl of crawls) {
    const { claim, host } = crawl
    const latest = await requestsIn(watch, crawl, watch.selection.since, at, LATEST_REQUESTS)
    for (const { code, message, since } of [
      ...(await answerAlerts(watch, crawl, latest)),
      ...volumeAlerts(watch, crawl, latest),
    ])
      alerts.push({
        code,
        message,
        since: new Date(since).toISOString(),
        crawler: claim.id,
        host,
        subject: claim.name + onHost(host),
      })
  }
  const urgency = ({ code, crawler }: OpenAlert): number =>
    2 * ALERT_CODES.indexOf(code) + Number(crawler !== 'googlebot')
  return {
    alerts: [...noData, ...alerts.filter((alert) => !isHiddenBy(noData, alert))].sort(
      (a, b) => urgency(a) - urgency(b) || (a.subject < b.subject ? -1 : 1),
    ),
    unwatched: unwatchedIn(watch, crawls),
  }
}

/** With no data for a host, nothing shows whether its other alerts have ended. */
export const isHiddenBy = (alerts: OpenAlert[], { code, subject }: Pick<OpenAlert, 'code' | 'subject'>): boolean =>
  code !== 'no-data' && alerts.some((other) => other.code === 'no-data' && subject.endsWith(onHost(other.host)))
