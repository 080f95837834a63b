import { readMoment } from '../../../analysis/src/index.ts'
import { withHistory } from '../../../history/src/index.ts'
import { plural, print, withProgress } from '../../../terminal/src/index.ts'
import { type HistoryFlags, historyFor } from '../history-flags.ts'
import { zoneFor } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'

export async function prune(flags: HistoryFlags & { before: string; timeZone?: string }): Promise<void> {
  const settings = await settingsFor(flags)
  const before = readMoment('--before', flags.before, zoneFor(flags, settings))
  await withHistory(historyFor(flags, settings), {}, async (history) => {
    const deleted = await withProgress(
      () => 'deleting, and giving the space back',
      () => history.prune(before),
    )
    print(`${history.name}: ${plural(deleted, 'request')} deleted.`)
  })
}
