import { someLogsAt } from '../../../files/src/index.ts'
import { follow, LogRecorder, withHistory } from '../../../history/src/index.ts'
import { count, plural, print, toJson, warn, withProgress } from '../../../terminal/src/index.ts'
import { type HistoryFlags, historyFor, keepMsOf, stopSignal } from '../history-flags.ts'
import { fingerprintOf, judgingFor, type LogFlags, siteFor } from '../log-flags.ts'
import { settingsFor, settingsPath } from '../settings.ts'
import { type WebhookFlags, webhookFor } from '../webhook-flag.ts'

export interface RecordFlags extends LogFlags, HistoryFlags, WebhookFlags {
  follow?: boolean
}

export async function record(patterns: string[], flags: RecordFlags): Promise<void> {
  const signal = flags.follow ? stopSignal() : undefined
  const [site, webhook] = [siteFor(flags), webhookFor(flags, signal !== undefined)]
  const settings = await settingsFor(flags, settingsPath(flags, true))
  const judging = await judgingFor(flags, settings)

  await withHistory(historyFor(flags, settings), { creates: true, keepMs: keepMsOf(settings) }, async (history) => {
    const logs = new LogRecorder(history, judging, fingerprintOf(flags, settings), () => signal?.aborted === false)
    const progress = (): string =>
      `${count(logs.logs.reduce((sum, { counts }) => sum + counts.read, 0))} lines read, ${count(logs.counts.added)} crawlers' requests added`
    await withProgress(progress, async () => {
      if (signal) return follow(logs, { patterns, site, webhook, signal })
      for (const pattern of patterns)
        await logs.attempt(async () => {
          for (const place of await someLogsAt(pattern, site)) await logs.attempt(() => logs.record(place))
        })
      await logs.judge.drain()
      await logs.recorder.flush()
      await history.tidy()
    })
    const { added, known } = logs.counts
    process.exitCode = logs.hasFailed ? 2 : 0
    if (logs.hasFailed && added + known === 0) return
    logs.warnings().forEach(warn)
    print(
      flags.json
        ? toJson({ added, known })
        : `${history.name}: ${plural(added, 'request')} in a crawler's name added, ${count(known)} known already.`,
    )
  })
}
