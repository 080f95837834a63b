import {
  type AuditOptions,
  type CountingSettings,
  Coverage,
  countingFrom,
  HeapBudget,
  readScope,
  readSitemaps,
  type ScopeFlags,
  UrlTable,
} from '../../analysis/src/index.ts'
import { readRobotsFile } from '../../files/src/index.ts'
import type { OutputFlags } from '../../report/src/index.ts'
import { zoneFor } from './log-flags.ts'
import type { CommandSettings, SettingsFlags } from './settings.ts'

export interface CountingFlags extends ScopeFlags, OutputFlags, SettingsFlags {
  timeZone?: string | undefined
  verifiedOnly?: boolean
  robots?: string
  sitemap?: string[]
}

/** The flags that say what a report counts, as plain data, with the warnings about them. */
export async function countingSettingsFor(
  flags: CountingFlags,
  settings: CommandSettings,
): Promise<[CountingSettings, warnings: string[]]> {
  const {
    file,
    guarded,
    options: { rules, sites, robots, allow },
  } = settings
  const robotsFile = flags.robots === undefined ? undefined : await readRobotsFile(flags.robots)
  const counting = {
    timeZone: zoneFor(flags, settings).name,
    verifiedOnly: flags.verifiedOnly ?? file?.logs.verifiedOnly,
    sitemaps: flags.sitemap ?? (file?.logs.sitemap as string[] | undefined),
    robotsText: robotsFile?.text,
    policy: { rules, sites, robots, allow },
    guarded: file || flags.rules !== undefined ? { rows: guarded.table.rows, enabled: guarded.enabled } : undefined,
  }
  return [counting, [...settings.warnings, ...(robotsFile?.warnings ?? [])]]
}

/** Returns what one report counts, with its files read. */
export async function countingFor(
  flags: CountingFlags,
  settings: CommandSettings,
): Promise<Pick<AuditOptions, 'scope' | 'counting' | 'warnings'>> {
  const [plain, warnings] = await countingSettingsFor(flags, settings)
  if (flags.coverage !== undefined && !plain.sitemaps) throw new Error('--coverage needs a --sitemap')
  const counting = countingFrom(plain)
  const scope = readScope(flags, counting.zone)
  const budget = new HeapBudget()
  const coverage = plain.sitemaps && new Coverage(budget, scope.host)
  const aboutSitemaps = coverage ? await readSitemaps(plain.sitemaps ?? [], coverage) : []
  const urls = flags.urls === undefined ? undefined : new UrlTable(budget)
  return { scope, counting: { ...counting, urls, coverage }, warnings: [...warnings, ...aboutSitemaps] }
}

/** The files that no output may replace. */
export const inputsOf = (flags: CountingFlags, { file }: CommandSettings): (string | undefined)[] =>
  [flags.robots, flags.rules, flags.sitemap ?? file?.logs.sitemap, file?.inputs].flat()
