import { withDefaultPeriod } from '../../../analysis/src/index.ts'
import { chosenIds, readReport, withHistory } from '../../../history/src/index.ts'
import { openOutputs, renderSummary } from '../../../report/src/index.ts'
import { print, toJson, warn, withProgress } from '../../../terminal/src/index.ts'
import { type CountingFlags, countingFor, inputsOf } from '../counting.ts'
import { type HistoryFlags, historyFor } from '../history-flags.ts'
import { settingsFor } from '../settings.ts'

interface ReportFlags extends CountingFlags, HistoryFlags {
  json?: boolean
}

export async function report(flags: ReportFlags): Promise<void> {
  const settings = await settingsFor(flags)
  const place = historyFor(flags, settings)
  const options = await countingFor(withDefaultPeriod(flags), settings)
  const outputs = openOutputs(flags, [place, ...inputsOf(flags, settings)])
  const crawlers = chosenIds(settings.crawlers)
  const reading = await withHistory(place, {}, (history) =>
    withProgress(
      () => 'counting',
      () => history.database.read((db) => readReport(history, db, { ...options, crawlers, onClaim: outputs.onClaim })),
    ),
  )
  await outputs.finish(reading, options)
  if (flags.json) reading.report.warnings.forEach(warn)
  print(flags.json ? toJson(reading.report, 2) : renderSummary(reading))
}
