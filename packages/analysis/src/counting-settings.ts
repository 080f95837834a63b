import { type Crawler, CrawlerTable } from '../../core/src/crawlers/index.ts'
import { compilePolicy, type PolicyOptions } from '../../core/src/policy/index.ts'
import { TimeZone } from '../../logs/src/index.ts'
import { DryRun } from './dry-run.ts'
import type { CountingOptions } from './options.ts'
import { compileRobots, robotsOfSites } from './robots.ts'

/** What a report counts, as plain data, so that it can pass between threads. */
export interface CountingSettings {
  timeZone?: string | undefined
  verifiedOnly?: boolean | undefined
  sitemaps?: string[] | undefined
  /** A robots.txt to use instead of the files that the policy names. */
  robotsText?: string | undefined
  policy: PolicyOptions
  /** The crawlers that the middleware checks. With them, the report tries the policy's rules. */
  guarded?: { rows: readonly Crawler[]; enabled: readonly Crawler[] } | undefined
}

/** All but the sitemaps, which take time to read. */
export function countingFrom({
  timeZone,
  verifiedOnly,
  robotsText,
  policy: options,
  guarded,
}: CountingSettings): CountingOptions {
  const policy = compilePolicy(options)
  return {
    zone: new TimeZone(timeZone),
    verifiedOnly,
    robots: robotsText === undefined ? robotsOfSites(policy) : compileRobots(robotsText),
    dryRun: guarded && new DryRun(policy, { table: new CrawlerTable(guarded.rows), enabled: guarded.enabled }),
  }
}
