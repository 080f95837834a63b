import { accessSync, constants } from 'node:fs'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { bytesOf, fileError, nameOf, sizeOf } from '../../files/src/index.ts'
import type { FieldFlags, LogSummary } from '../../logs/src/index.ts'
import { count, withProgress } from '../../terminal/src/index.ts'
import { buildReport } from './build-report.ts'
import { addFilterCounts, checkFilter, noFilterCounts } from './filter.ts'
import { LogJudge } from './log-judge.ts'
import { aboutMissingDays, sourcesOf } from './log-sources.ts'
import { type LogRun, OpenLog } from './open-log.ts'
import type { AuditOptions } from './options.ts'
import { RecordedTime } from './recorded-time.ts'
import { Repeats } from './repeats.ts'
import type { Report } from './report.ts'
import { SiftPool } from './sifting/sift-pool.ts'
import { Tally } from './tally.ts'
import { sumOf } from './timeline.ts'
import { alsoTo } from './traffic.ts'

const MAX_HOSTS = 10_000

/** `onClaim` gets each claimed request too. */
export async function auditLogs(options: AuditOptions, onClaim?: (request: JudgedRequest) => void): Promise<Report> {
  const { paths, judging, scope, counting } = options
  const { denyList } = judging
  const tally = new Tally(counting)
  const repeats = paths.length > 1 ? new Repeats() : undefined
  const recorded = new RecordedTime(MAX_HOSTS)
  const filtered = noFilterCounts()
  // Beside a large sitemap a worker saves little time, and memory is short.
  const threads = counting.coverage?.budget.isLarge ? 0 : judging.threads
  const run: LogRun = {
    options: judging,
    pool: new SiftPool({ ...judging, threads }, { scope, hashes: repeats ? 'all' : 'none', arrivals: !!denyList }),
    judge: new LogJudge(judging, onClaim ? alsoTo(tally, onClaim) : tally),
    idOf: (hash) => (repeats?.has(hash) ? undefined : hash),
    onPiece(piece) {
      recorded.addAll(piece.recorded)
      addFilterCounts(filtered, piece.filterCounts)
      repeats?.addVisitors(piece.visitorHashes)
      for (const [arrival, isClaim] of piece.arrivals) denyList?.addArrival(judging.trust, arrival, isClaim)
    },
  }

  const logs: LogSummary[] = []
  const progress = (): string =>
    `${count(logs.reduce((sum, { counts }) => sum + counts.read, 0))} lines read, ${count(sumOf(tally.totalsOf('requests')))} claims checked`
  await withProgress(progress, async () => {
    for (const path of paths) {
      const log = new OpenLog(nameOf(path), run)
      logs.push(log.summary)
      repeats?.startFile()
      await log.read(bytesOf(path), sizeOf(path))
      await log.end()
    }
    await run.judge.drain()
  })

  checkLogs(logs, judging.reading.fields)
  const sources = sourcesOf(logs, filtered.kept - (repeats?.found ?? 0))
  const warnings = [
    ...options.warnings,
    ...checkFilter(scope, filtered),
    ...(repeats?.warnings() ?? []),
    ...sources.warnings,
    ...aboutMissingDays(recorded.spans(), scope, counting.zone),
  ]
  return buildReport(tally, { ...sources, warnings })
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
function checkLogs(logs: LogSummary[], fields: FieldFlags): void {
  const unseenField = fields.unseenError()
  if (unseenField) throw unseenField
  if (logs.some(({ counts }) => counts.longestUserAgent > 0)) return
  const names = logs.map(({ name }) => name).join(', ')
  throw (
    logs.find(({ counts }) => counts.read > 0)?.noUserAgents() ??
    new Error(`${names}: empty, with no line in any log format`)
  )
}
