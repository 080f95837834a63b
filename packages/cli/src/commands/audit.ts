import { auditLogs, DenyList, type DenyListStyle } from '../../../analysis/src/index.ts'
import { checkReadable, someLogsAt } from '../../../files/src/index.ts'
import { openOutputs, renderSummary } from '../../../report/src/index.ts'
import { print, toJson, warn } from '../../../terminal/src/index.ts'
import { type CountingFlags, countingFor, inputsOf } from '../counting.ts'
import { judgingFor, type LogFlags, siteFor } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'

interface AuditFlags extends Omit<LogFlags, 'timeZone'>, CountingFlags {
  denyList?: DenyListStyle
}

export async function audit(patterns: string[], flags: AuditFlags): Promise<void> {
  const logs = (await Promise.all(patterns.map((pattern) => someLogsAt(pattern, siteFor(flags))))).flat()
  // A typo in the last name is reported before any log is read.
  logs.forEach(checkReadable)
  const settings = await settingsFor(flags)
  const judging = await judgingFor(flags, settings)
  const exemptsProxies = !(flags.strictProxy ?? settings.file?.logs.strictProxy)
  const denyList = flags.denyList && new DenyList(flags.denyList, { exemptsProxies, allowed: settings.policy.allowed })
  const options = { logs, judging: { ...judging, denyList }, ...(await countingFor(flags, settings)) }
  const outputs = openOutputs(flags, [...logs.map(({ path }) => path), flags.ranges, ...inputsOf(flags, settings)])

  const counted = await auditLogs(options, outputs.onClaim)
  const { report } = counted
  const denied = await denyList?.render(judging.verifier)
  await outputs.finish(counted, options)
  if (denied || flags.json) report.warnings.forEach(warn)
  print(denied ?? (flags.json ? toJson(report, 2) : renderSummary(counted)))
}
