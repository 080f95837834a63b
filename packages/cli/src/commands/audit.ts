import {
  type AuditOptions,
  auditLogs,
  checkInputs,
  compileRobots,
  DenyList,
  type DenyListStyle,
  DryRun,
  type FilterFlags,
  RequestFilter,
} from '../../../analysis/src/index.ts'
import { builtInTable, createClassifier } from '../../../core/src/crawlers/index.ts'
import { compilePolicy } from '../../../core/src/policy/index.ts'
import { compileTrust } from '../../../core/src/proxies/index.ts'
import { encodingNamed, readRobotsFile, readRulesFile } from '../../../files/src/index.ts'
import { compileLogFormat, FieldFlags } from '../../../logs/src/index.ts'
import { type OutputFlags, openOutputs, renderSummary } from '../../../report/src/index.ts'
import { print, toJson, warn } from '../../../terminal/src/index.ts'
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
  const options = await auditOptions(paths, flags)
  const outputs = await openOutputs(flags, [...paths, flags.robots, flags.rules, flags.ranges])
  const report = await auditLogs(options, (batch) => {
    for (const output of outputs) output.add?.(batch)
  })
  const denied = await options.denyList?.render(options.verifier)
  for (const output of outputs) output.finish(report)
  if (denied || flags.json) report.warnings.forEach(warn)
  print(denied ?? (flags.json ? toJson(report, 2) : renderSummary(report)))
}

async function auditOptions(paths: string[], flags: AuditFlags): Promise<AuditOptions> {
  const rules = flags.rules === undefined ? undefined : await readRulesFile(flags.rules, builtInTable())
  const robots = flags.robots === undefined ? undefined : await readRobotsFile(flags.robots)
  const crawlers = crawlersIn({
    ...flags,
    crawlers: flags.crawlers && [...flags.crawlers, ...(rules?.rules.keys() ?? [])],
  })
  const reading = {
    format: flags.format,
    template: flags.logFormat === undefined ? undefined : compileLogFormat(flags.logFormat),
    fields: new FieldFlags(flags.field),
    encoding: encodingNamed(flags.encoding),
  }
  const trust = compileTrust(flags.trustProxy, flags.strictProxy, '--trust-proxy')
  const filter = RequestFilter.from(flags)
  checkInputs(paths)
  return {
    paths,
    reading,
    trust,
    filter,
    crawlers,
    keepsAllVisits: !flags.crawlers || flags.crawlers.includes('all'),
    verifier: await verifierFor(flags),
    robots: robots && compileRobots(robots.text),
    dryRun: rules && new DryRun(compilePolicy(rules.rules), createClassifier(crawlers)),
    denyList: flags.denyList && new DenyList(flags.denyList, { exemptsProxies: !flags.strictProxy }),
    warnings: [rules, robots].flatMap((file) => file?.warnings ?? []),
  }
}
