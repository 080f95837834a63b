import { once } from 'node:events'
import { startDashboard } from '../../../dashboard/src/index.ts'
import { checkReadable, isPattern } from '../../../files/src/index.ts'
import { chosenIds, follow, LogRecorder, withHistory } from '../../../history/src/index.ts'
import { type CountingFlags, countingSettingsFor } from '../counting.ts'
import { type HistoryFlags, historyFor, keepMsOf, stopSignal } from '../history-flags.ts'
import { fingerprintOf, judgingFor, type LogFlags, siteFor } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'
import { type WebhookFlags, webhookFor } from '../webhook-flag.ts'

interface DashboardFlags
  extends LogFlags,
    HistoryFlags,
    WebhookFlags,
    Pick<CountingFlags, 'sitemap' | 'robots' | 'verifiedOnly'> {
  listen: string
  follow?: string[]
}

export async function dashboard(flags: DashboardFlags): Promise<void> {
  const signal = stopSignal()
  const { follow: patterns } = flags
  const [site, webhook] = [siteFor(flags), webhookFor(flags, patterns !== undefined)]
  for (const path of patterns ?? []) if (!isPattern(path)) checkReadable({ path, site })
  const settings = await settingsFor(flags)
  const [counting, warnings] = await countingSettingsFor(flags, settings)
  const place = historyFor(flags, settings)
  const token = process.env.BOTVOUCH_DASHBOARD_TOKEN || undefined
  const listen = (): Promise<void> =>
    startDashboard(flags.listen, token, {
      place,
      counting,
      warnings,
      crawlers: chosenIds(settings.crawlers),
      isInApp: false,
    })

  if (patterns) {
    const judging = await judgingFor(flags, settings)
    await withHistory(place, { creates: true, keepMs: keepMsOf(settings) }, async (history) => {
      await listen()
      const logs = new LogRecorder(history, judging, fingerprintOf(flags, settings), () => !signal.aborted)
      await follow(logs, { patterns, site, webhook, signal })
      if (logs.hasFailed && !signal.aborted) process.exit(2)
    })
  } else await listen()
  if (!signal.aborted) await once(signal, 'abort')
  // Without waiting for the queries that are still running.
  process.exit(0)
}
