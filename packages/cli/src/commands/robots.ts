import { builtInTable } from '../../../core/src/crawlers/index.ts'
import { robotsTxt } from '../../../core/src/policy/index.ts'
import { readRobotsFile, readRulesFile } from '../../../files/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'

export async function robots(flags: { rules: string; base?: string }): Promise<void> {
  const { rules, warnings } = await readRulesFile(flags.rules, builtInTable())
  const base = flags.base === undefined ? { text: '', warnings: [] } : await readRobotsFile(flags.base)
  const text = robotsTxt(Object.fromEntries(rules), base.text)
  for (const warning of [...warnings, ...base.warnings]) warn(warning)
  // The base's own bytes go out unchanged, whatever their encoding.
  process.stdout.write(Buffer.from(text, 'latin1'))
}
