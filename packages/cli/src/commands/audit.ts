import {
  type AuditOptions,
  auditLogs,
  checkInputs,
  DenyList,
  type DenyListStyle,
  type JudgingOptions,
} from '../../../analysis/src/index.ts'
import { builtInTable } from '../../../core/src/crawlers/index.ts'
import { compileTrust } from '../../../core/src/proxies/index.ts'
import { encodingNamed, readRulesFile } from '../../../files/src/index.ts'
import { compileLogFormat, FieldFlags } from '../../../logs/src/index.ts'
import { openOutputs, renderSummary } from '../../../report/src/index.ts'
import { print, toJson, warn } from '../../../terminal/src/index.ts'
import { type CountingFlags, countingFor } from '../counting.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'
import { verifierFor } from '../verifier.ts'

interface AuditFlags extends CommonFlags, CountingFlags {
  trustProxy?: string
  strictProxy?: boolean
  format?: string
  logFormat?: string
  field?: string[]
  encoding?: string
  denyList?: DenyListStyle
}

export async function audit(paths: string[], flags: AuditFlags): Promise<void> {
  const options = await auditOptions(paths, flags)
  const outputs = openOutputs(flags, [...paths, flags.robots, flags.rules, flags.ranges, ...(flags.sitemap ?? [])])
  const report = await auditLogs(options, outputs.onClaim)
  const denied = await options.judging.denyList?.render(options.judging.verifier)
  await outputs.finish(report, options.counting)
  if (denied || flags.json) report.warnings.forEach(warn)
  print(denied ?? (flags.json ? toJson(report, 2) : renderSummary(report)))
}

async function auditOptions(paths: string[], flags: AuditFlags): Promise<AuditOptions> {
  checkInputs(paths)
  const rules = flags.rules === undefined ? undefined : await readRulesFile(flags.rules, builtInTable())
  const crawlers = crawlersIn({
    ...flags,
    crawlers: flags.crawlers && [...flags.crawlers, ...(rules?.rules.keys() ?? [])],
  })
  const { scope, counting, warnings } = await countingFor(flags, rules, crawlers)
  const judging: JudgingOptions = {
    reading: {
      format: flags.format,
      template: flags.logFormat === undefined ? undefined : compileLogFormat(flags.logFormat),
      fields: new FieldFlags(flags.field),
      encoding: encodingNamed(flags.encoding),
      zone: counting.zone,
    },
    trust: compileTrust(flags.trustProxy, flags.strictProxy, '--trust-proxy'),
    crawlers,
    keepsAllVisits: !flags.crawlers || flags.crawlers.includes('all'),
    verifier: await verifierFor(flags),
    denyList: flags.denyList && new DenyList(flags.denyList, { exemptsProxies: !flags.strictProxy }),
  }
  return { paths, judging, scope, counting, warnings }
}
