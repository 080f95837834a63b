import {
  type AuditOptions,
  Coverage,
  compileRobots,
  DryRun,
  HeapBudget,
  readScope,
  readSitemaps,
  robotsOfSites,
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

/** The flags that say what a report covers and counts, parsed. */
export async function countingFor(
  flags: CountingFlags,
  settings: CommandSettings,
): Promise<Pick<AuditOptions, 'scope' | 'counting' | 'warnings'>> {
  const { file, policy, guarded } = settings
  const sitemaps = flags.sitemap ?? (file?.logs.sitemap as string[] | undefined)
  if (flags.coverage !== undefined && !sitemaps) throw new Error('--coverage needs a --sitemap')
  const zone = zoneFor(flags, settings)
  const scope = readScope(flags, zone)
  const robots = flags.robots === undefined ? undefined : await readRobotsFile(flags.robots)
  const budget = new HeapBudget()
  const coverage = sitemaps && new Coverage(budget, scope.host)
  const aboutSitemaps = coverage ? await readSitemaps(sitemaps ?? [], coverage) : []
  return {
    scope,
    counting: {
      zone,
      verifiedOnly: flags.verifiedOnly ?? file?.logs.verifiedOnly,
      robots: robots ? compileRobots(robots.text) : robotsOfSites(policy),
      dryRun: file || flags.rules !== undefined ? new DryRun(policy, guarded) : undefined,
      urls: flags.urls === undefined ? undefined : new UrlTable(budget),
      coverage,
    },
    warnings: [settings.warnings, robots?.warnings, aboutSitemaps].flatMap((some) => some ?? []),
  }
}

/** The files that no output may replace. */
export const inputsOf = (flags: CountingFlags, { file }: CommandSettings): (string | undefined)[] =>
  [flags.robots, flags.rules, flags.sitemap ?? file?.logs.sitemap, file?.inputs].flat()
