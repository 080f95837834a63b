import { readHost } from '../../../analysis/src/index.ts'
import { readLicense } from '../../../core/src/gate/index.ts'
import { ambiguityWarning, siteFor, writeRobots } from '../../../core/src/policy/index.ts'
import { readRobotsFile } from '../../../files/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import { type SettingsFlags, settingsFor } from '../settings.ts'

export async function robots(flags: SettingsFlags & { base?: string; host?: string }): Promise<void> {
  const { file, options, policy, crawlers, warnings } = await settingsFor(flags)
  if (!file && flags.rules === undefined)
    throw new Error('there is no ./botvouch.yaml. Give --config or --rules, or run "botvouch init"')
  const site = siteFor(policy, flags.host && readHost(flags.host))
  const base =
    flags.base === undefined ? { text: site.robots.base ?? '', warnings: [] } : await readRobotsFile(flags.base)
  const bytes = writeRobots(site.rules, crawlers.table, base.text, readLicense(options.license))
  for (const warning of [...warnings, ...base.warnings, ambiguityWarning(base.text)]) if (warning) warn(warning)
  // The base's own bytes go out unchanged, whatever their encoding.
  process.stdout.write(Buffer.from(bytes, 'latin1'))
}
