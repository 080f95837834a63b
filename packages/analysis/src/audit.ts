import { accessSync, constants } from 'node:fs'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { fileError } from '../../files/src/index.ts'
import type { FieldFlags, LogReader } from '../../logs/src/index.ts'
import { count, withProgress } from '../../terminal/src/index.ts'
import { buildReport } from './build-report.ts'
import { RequestFilter } from './filter.ts'
import { LogJudge } from './log-judge.ts'
import { sourcesOf } from './log-sources.ts'
import type { AuditOptions } from './options.ts'
import { Repeats } from './repeats.ts'
import type { Report } from './report.ts'
import { coversDay } from './scope.ts'
import { Tally } from './tally.ts'
import { sumOf } from './timeline.ts'
import { alsoTo } from './traffic.ts'

/** `onClaim` gets each claimed request too. */
export async function auditLogs(options: AuditOptions, onClaim?: (request: JudgedRequest) => void): Promise<Report> {
  const { paths, judging, scope, counting } = options
  const tally = new Tally(counting)
  const filter = RequestFilter.for(scope)
  const repeats = paths.length > 1 ? new Repeats() : undefined
  // Beside a large sitemap a worker saves little time, and memory is short.
  const threads = counting.coverage?.budget.isLarge ? 0 : judging.threads
  const judge = new LogJudge({ ...judging, threads }, onClaim ? alsoTo(tally, onClaim) : tally, { filter, repeats })
  const { logs } = judge
  const progress = (): string =>
    `${count(logs.reduce((sum, { read }) => sum + read, 0))} lines read, ${count(sumOf(tally.totals))} claims checked`

  await withProgress(progress, async () => {
    for (const path of paths) await judge.readFile(path)
    await judge.drain()
  })
  checkLogs(logs, judging.reading.fields)
  const sources = sourcesOf(logs, (day) => coversDay(scope, counting.zone, day))
  sources.warnings.unshift(...options.warnings, ...(filter?.finish() ?? []), ...(repeats?.warnings() ?? []))
  return buildReport(tally, sources)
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
