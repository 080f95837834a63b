import { accessSync, constants } from 'node:fs'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { fileError } from '../../files/src/index.ts'
import type { FieldFlags, LogReader } from '../../logs/src/index.ts'
import { count, withProgress } from '../../terminal/src/index.ts'
import { judgeLogs } from './judge-logs.ts'
import type { AuditOptions } from './options.ts'
import { buildReport, type Report } from './report.ts'
import { Tally } from './tally.ts'
import { sumOf } from './timeline.ts'

/** `onJudged` gets each claimed request too, in batches. */
export async function auditLogs(options: AuditOptions, onJudged: (batch: JudgedRequest[]) => void): Promise<Report> {
  const { denyList, filter } = options
  const tally = new Tally(options.robots, options.dryRun)
  const logs: LogReader[] = []
  const progress = (): string =>
    `${count(logs.reduce((sum, { read }) => sum + read, 0))} lines read, ${count(sumOf(tally.totals))} claims checked`

  await withProgress(progress, () =>
    judgeLogs(options, logs, (batch) => {
      for (const request of batch) {
        tally.add(request)
        denyList?.addClaim(request.verdict)
      }
      onJudged(batch)
    }),
  )
  checkLogs(logs, options.reading.fields)
  return buildReport(logs, tally, [...options.warnings, ...(filter?.finish() ?? [])])
}

/** Runs before any log is read, so that a typo in the last name is reported at once. */
export function checkInputs(paths: string[]): void {
  for (const path of paths.filter((path) => path !== '-')) {
    try {
      accessSync(path, constants.R_OK)
    } catch (error) {
      throw fileError('read', path, error)
    }
  }
}

/** One empty file among rotated logs is normal. If all are empty, a report of "no crawlers" would mislead. */
function checkLogs(logs: LogReader[], fields: FieldFlags): void {
  const unseenField = fields.unseenError()
  if (unseenField) throw unseenField
  if (logs.some(({ longestUserAgent }) => longestUserAgent > 0)) return
  const names = logs.map(({ name }) => name).join(', ')
  throw (
    logs.find(({ read }) => read > 0)?.noUserAgents() ?? new Error(`${names}: empty, with no line in any log format`)
  )
}
