import { auditLogs, checkInputs, DenyList, type DenyListStyle } from '../../../analysis/src/index.ts'
import { openOutputs, renderSummary } from '../../../report/src/index.ts'
import { print, toJson, warn } from '../../../terminal/src/index.ts'
import { type CountingFlags, countingFor, inputsOf } from '../counting.ts'
import { judgingFor, type LogFlags } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'

interface AuditFlags extends Omit<LogFlags, 'timeZone'>, CountingFlags {
  denyList?: DenyListStyle
}

export async function audit(paths: string[], flags: AuditFlags): Promise<void> {
  checkInputs(paths)
  const settings = await settingsFor(flags)
  const judging = await judgingFor(flags, settings)
  const exemptsProxies = !(flags.strictProxy ?? settings.file?.logs.strictProxy)
  const denyList = flags.denyList && new DenyList(flags.denyList, { exemptsProxies, allowed: settings.policy.allowed })
  const options = { paths, judging: { ...judging, denyList }, ...(await countingFor(flags, settings)) }
  const outputs = openOutputs(flags, [...paths, flags.ranges, ...inputsOf(flags, settings)])

  const report = await auditLogs(options, outputs.onClaim)
  const denied = await denyList?.render(judging.verifier)
  await outputs.finish(report, options)
  if (denied || flags.json) report.warnings.forEach(warn)
  print(denied ?? (flags.json ? toJson(report, 2) : renderSummary(report)))
}
