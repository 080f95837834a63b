import { accessSync, constants } from 'node:fs'
import {
  buildReport,
  compileRobots,
  DenyList,
  type DenyListStyle,
  DryRun,
  type FilterFlags,
  RequestFilter,
  sumOf,
  Tally,
  verifyLogs,
} from '../../../analysis/src/index.ts'
import { builtInTable, createClassifier } from '../../../core/src/crawlers/index.ts'
import { compilePolicy } from '../../../core/src/policy/index.ts'
import { compileTrust } from '../../../core/src/proxies/index.ts'
import { encodingNamed, fileError, readRobotsFile, readRulesFile } from '../../../files/src/index.ts'
import { compileLogFormat, FieldFlags, type LogReader } from '../../../logs/src/index.ts'
import { type OutputFlags, openOutputs, renderSummary } from '../../../report/src/index.ts'
import { count, print, toJson, warn, withProgress } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'
import { verifierFor } from '../verifier.ts'

interface AuditFlags extends CommonFlags, FilterFlags, OutputFlags {
  trustProxy?: string
  strictProxy?: boolean
  format?: string
  logFormat?: string
  field?: string[]
  encoding?: string
  robots?: string
  rules?: string
  denyList?: DenyListStyle
}

export async function audit(paths: string[], flags: AuditFlags): Promise<void> {
  const rules = flags.rules === undefined ? undefined : await readRulesFile(flags.rules, builtInTable())
  const robots = flags.robots === undefined ? undefined : await readRobotsFile(flags.robots)
  const crawlers = crawlersIn({
    ...flags,
    crawlers: flags.crawlers && [...flags.crawlers, ...(rules?.rules.keys() ?? [])],
  })
  const reading = {
    trust: compileTrust(flags.trustProxy, flags.strictProxy, '--trust-proxy'),
    format: flags.format,
    template: flags.logFormat === undefined ? undefined : compileLogFormat(flags.logFormat),
    fields: new FieldFlags(flags.field),
    encoding: encodingNamed(flags.encoding),
    filter: RequestFilter.from(flags),
  }
  checkInputs(paths)
  const verifier = await verifierFor(flags)
  const outputs = await openOutputs(flags, [...paths, flags.robots, flags.rules, flags.ranges])
  const tally = new Tally(
    robots && compileRobots(robots.text),
    rules && new DryRun(compilePolicy(rules.rules), createClassifier(crawlers)),
  )
  const denyList = flags.denyList && new DenyList({ exemptsProxies: !flags.strictProxy })

  const logs: LogReader[] = []
  const progress = (): string =>
    `${count(logs.reduce((sum, { read }) => sum + read, 0))} lines read, ${count(sumOf(tally.totals))} claims checked`
  const keepsAll = !flags.crawlers || flags.crawlers.includes('all')
  await withProgress(progress, () =>
    verifyLogs(paths, {
      ...reading,
      verifier,
      classify: createClassifier(crawlers),
      // Without --crawlers, visits of crawlers that the site defined itself are kept too.
      keeps: ({ crawler }) => keepsAll || crawlers.enabled.some(({ id }) => id === crawler.id),
      onLog: (log) => logs.push(log),
      denyList,
      onChecked(batch) {
        for (const checked of batch) {
          tally.add(checked)
          denyList?.addClaim(checked.verdict)
        }
        for (const output of outputs) output.add?.(batch)
      },
    }),
  )
  checkLogs(logs, reading.fields)

  const warnings = [rules?.warnings, robots?.warnings, reading.filter?.finish()].flatMap((some) => some ?? [])
  const report = buildReport(logs, tally, warnings)
  const denied = flags.denyList && (await denyList?.render(flags.denyList, verifier))
  for (const output of outputs) output.finish(report)
  if (denied || flags.json) report.warnings.forEach(warn)
  print(denied ?? (flags.json ? toJson(report, 2) : renderSummary(report)))
}

/** Runs before any log is read, so that a typo in the last name is reported at once. */
function checkInputs(paths: string[]): void {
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
