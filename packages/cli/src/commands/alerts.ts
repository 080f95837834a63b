import { readMoment } from '../../../analysis/src/index.ts'
import { printable } from '../../../core/src/shared/index.ts'
import { alertsAt, checkWebhook, tellWebhook, withHistory, withoutSubject } from '../../../history/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import { type HistoryFlags, historyFor } from '../history-flags.ts'
import { zoneFor } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'

interface AlertsFlags extends HistoryFlags {
  at?: string
  webhook?: string
  timeZone?: string
  json?: boolean
}

export async function alerts(flags: AlertsFlags): Promise<void> {
  const settings = await settingsFor(flags)
  const at = flags.at === undefined ? Date.now() : readMoment('--at', flags.at, zoneFor(flags, settings), 'end')
  const webhook = flags.webhook ?? (process.env.BOTVOUCH_WEBHOOK || undefined)
  if (webhook !== undefined) checkWebhook(webhook)

  await withHistory(historyFor(flags, settings), {}, async (history) => {
    const open = await alertsAt(history, at)
    const lines = open.map(({ code, message }) => printable(`${code}: ${message}`))
    print(flags.json ? toJson({ v: 1, alerts: open.map(withoutSubject) }, 2) : lines.join('\n') || 'No alert.')
    if (webhook !== undefined) await tellWebhook(history, webhook, open)
    process.exitCode = open.length > 0 ? 1 : 0
  })
}
