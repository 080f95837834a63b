import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { bytesOf, nameOf, sizeOf } from '../../files/src/index.ts'
import type { FieldFlags, LogSummary } from '../../logs/src/index.ts'
import { count, withProgress } from '../../terminal/src/index.ts'
import { buildReport } from './build-report.ts'
import { addFilterCounts, checkFilter, noFilterCounts } from './filter.ts'
import { LogJudge } from './log-judge.ts'
import { aboutMixedSites, sourcesOf } from './log-sources.ts'
import { type LogRun, OpenLog } from './open-log.ts'
import type { AuditOptions } from './options.ts'
import { RecordedTime } from './recorded-time.ts'
import { aboutGaps, type Recording, recordingOf } from './recording.ts'
import { Repeats } from './repeats.ts'
import type { Report } from './report.ts'
import { SiftPool } from './sifting/sift-pool.ts'
import { Tally } from './tally.ts'
import { sumOf } from './timeline.ts'
import { alsoTo } from './traffic.ts'

const MAX_HOSTS = 10_000

/** `onClaim` gets each claimed request too. */
export async function auditLogs(
  options: AuditOptions,
  onClaim?: (request: JudgedRequest) => void,
): Promise<{ report: Report; recording: Recording }> {
  const { logs: places, judging, scope, counting } = options
  const { denyList } = judging
  const tally = new Tally(counting)
  const repeats = places.length > 1 ? new Repeats() : undefined
  const recorded = new RecordedTime(MAX_HOSTS)
  let seesUndated = 0
  const withoutHost: string[] = []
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
      seesUndated |= piece.seesUndated
      addFilterCounts(filtered, piece.filterCounts)
      repeats?.addVisitors(piece.visitorHashes)
      for (const [arrival, isClaim] of piece.arrivals) denyList?.addArrival(judging.trust, arrival, isClaim)
    },
  }

  const logs: LogSummary[] = []
  const progress = (): string =>
    `${count(logs.reduce((sum, { counts }) => sum + counts.read, 0))} lines read, ${count(sumOf(tally.totalsOf('requests')))} crawlers' requests checked`
  await withProgress(progress, async () => {
    for (const { path, site } of places) {
      const log = new OpenLog(nameOf(path), site, run)
      logs.push(log.summary)
      repeats?.startFile(site)
      await log.read(bytesOf(path), sizeOf(path))
      await log.end()
      if (log.lacksHosts) withoutHost.push(path)
    }
    await run.judge.drain()
  })

  checkLogs(logs, judging.reading.fields)
  const sources = sourcesOf(logs, filtered.kept - (repeats?.found ?? 0))
  const recording = recordingOf(recorded.spans(), tally.ownHosts, scope, seesUndated)
  const { gaps, unrecorded } = recording
  const warnings = [
    ...options.warnings,
    ...checkFilter(scope, filtered),
    ...(repeats?.warnings() ?? []),
    ...sources.warnings,
    ...aboutMixedSites(withoutHost),
    ...aboutGaps(gaps, counting.zone),
  ]
  return { report: buildReport(tally, { ...sources, warnings, gaps, unrecorded }), recording }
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
