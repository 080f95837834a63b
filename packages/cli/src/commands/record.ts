import { checkInputs } from '../../../analysis/src/index.ts'
import { follow, LogRecorder, withHistory } from '../../../history/src/index.ts'
import { count, plural, print, toJson, warn, withProgress } from '../../../terminal/src/index.ts'
import { type HistoryFlags, historyFor, stopSignal } from '../history-flags.ts'
import { fingerprintOf, judgingFor, type LogFlags } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'

export interface RecordFlags extends LogFlags, HistoryFlags {
  follow?: boolean
}

export async function record(paths: string[], flags: RecordFlags): Promise<void> {
  const signal = flags.follow ? stopSignal() : undefined
  checkInputs(paths)
  const settings = await settingsFor(flags)
  const judging = await judgingFor(flags, settings)

  await withHistory(historyFor(flags, settings), { creates: true }, async (history) => {
    const logs = new LogRecorder(history, judging, fingerprintOf(flags, settings), () => signal?.aborted === false)
    const progress = (): string =>
      `${count(logs.logs.reduce((sum, { counts }) => sum + counts.read, 0))} lines read, ${count(logs.counts.added)} claims added`
    await withProgress(progress, async () => {
      if (signal) await follow(paths, logs, judging.reading.encoding, signal)
      else for (const path of paths) await logs.record(path)
    })
    logs.warnings().forEach(warn)
    const { added, known } = logs.counts
    print(
      flags.json
        ? toJson({ added, known })
        : `${history.name}: ${plural(added, 'claim')} added, ${count(known)} known already.`,
    )
  })
}
