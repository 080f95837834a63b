import {
  type AuditOptions,
  Coverage,
  compileRobots,
  DryRun,
  HeapBudget,
  readScope,
  readSitemaps,
  type ScopeFlags,
  UrlTable,
} from '../../analysis/src/index.ts'
import { createClassifier, type SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import { compilePolicy } from '../../core/src/policy/index.ts'
import { type RulesFile, readRobotsFile } from '../../files/src/index.ts'
import { TimeZone } from '../../logs/src/index.ts'
import type { OutputFlags } from '../../report/src/index.ts'

export interface CountingFlags extends ScopeFlags, OutputFlags {
  timeZone?: string
  verifiedOnly?: boolean
  robots?: string
  rules?: string
  sitemap?: string[]
}

/** The flags that say what a report covers and counts, parsed. */
export async function countingFor(
  flags: CountingFlags,
  rules: RulesFile | undefined,
  crawlers: SelectedCrawlers,
): Promise<Pick<AuditOptions, 'scope' | 'counting' | 'warnings'>> {
  if (flags.coverage !== undefined && !flags.sitemap) throw new Error('--coverage needs a --sitemap')
  const zone = new TimeZone(flags.timeZone)
  const scope = readScope(flags, zone)
  const robots = flags.robots === undefined ? undefined : await readRobotsFile(flags.robots)
  const budget = new HeapBudget()
  const coverage = flags.sitemap && new Coverage(budget, scope.host)
  const aboutSitemaps = coverage ? await readSitemaps(flags.sitemap ?? [], coverage) : []
  return {
    scope,
    counting: {
      zone,
      verifiedOnly: flags.verifiedOnly,
      robots: robots && compileRobots(robots.text),
      dryRun: rules && new DryRun(compilePolicy(rules.rules), createClassifier(crawlers)),
      urls: flags.urls === undefined ? undefined : new UrlTable(budget),
      coverage,
    },
    warnings: [rules?.warnings, robots?.warnings, aboutSitemaps].flatMap((some) => some ?? []),
  }
}
