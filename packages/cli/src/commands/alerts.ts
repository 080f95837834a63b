import { readMoment } from '../../../analysis/src/index.ts'
import { printable } from '../../../core/src/shared/index.ts'
import { type Alerts, outlookAt, tellWebhook, toAlerts, withHistory } from '../../../history/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import { type HistoryFlags, historyFor } from '../history-flags.ts'
import { zoneFor } from '../log-flags.ts'
import { settingsFor, settingsPath } from '../settings.ts'
import { type WebhookFlags, webhookFor } from '../webhook-flag.ts'

interface AlertsFlags extends HistoryFlags, WebhookFlags {
  at?: string
  timeZone?: string
  json?: boolean
}

export async function alerts(flags: AlertsFlags): Promise<void> {
  const settings = await settingsFor(flags, settingsPath(flags, true))
  const zone = zoneFor(flags, settings)
  const at = flags.at === undefined ? Date.now() : readMoment('--at', flags.at, zone, 'end')
  const webhook = webhookFor(flags)

  await withHistory(historyFor(flags, settings), {}, async (history) => {
    const found = toAlerts(await history.database.read((db) => outlookAt(db, history.dictionary, at, zone)))
    print(flags.json ? toJson(found, 2) : textOf(found))
    if (webhook !== undefined) await tellWebhook(history, webhook, at, zone)
    process.exitCode = found.alerts.length > 0 ? 1 : 0
  })
}

function textOf({ alerts, unwatched }: Alerts): string {
  if (alerts.length + unwatched.length === 0) return 'No alert.'
  return [
    ...(alerts.length === 0 ? ['No alert is open, but not everything can be watched.'] : []),
    ...alerts.map(({ code, message }) => `${code}: ${message}`),
    ...unwatched.map(({ message }) => `Not watched: ${message}`),
  ]
    .map(printable)
    .join('\n')
}
