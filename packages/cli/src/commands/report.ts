import { withDefaultPeriod } from '../../../analysis/src/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { chosenIds, reportFrom, withHistory } from '../../../history/src/index.ts'
import { openOutputs, renderSummary } from '../../../report/src/index.ts'
import { count, print, toJson, warn, withProgress } from '../../../terminal/src/index.ts'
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
  let claims = 0
  const onClaim = (claim: JudgedRequest): void => {
    claims++
    outputs.onClaim?.(claim)
  }
  const result = await withHistory(place, {}, (history) =>
    withProgress(
      () => `${count(claims)} claims counted`,
      () => reportFrom(history, { ...options, crawlers: chosenIds(settings.crawlers), onClaim }),
    ),
  )
  await outputs.finish(result, options)
  if (flags.json) result.warnings.forEach(warn)
  print(flags.json ? toJson(result, 2) : renderSummary(result))
}
