import { adviceFor } from './advice.ts'
import type { ActivityFigures, CrawlerFigures, Report, Sources } from './report.ts'
import type { Activity, Tally } from './tally.ts'
import { noCounts, STATUSES, sumOf } from './timeline.ts'
import { warningsAbout } from './warnings.ts'

const ROWS_REPORTED = 100

export function buildReport(tally: Tally, sources: Sources): Report {
  const { zone, verifiedOnly = false, robots, dryRun, coverage, hasAllRows } = tally.options
  tally.finish()
  const figuresOf = ({ timeline, days, rate, responseTimes, crawl }: Activity): ActivityFigures => ({
    peak: rate.peak(),
    responseTimes: responseTimes.figures(),
    ...crawl.tables(hasAllRows ? Infinity : ROWS_REPORTED, robots !== undefined),
    timeline: timeline.figures(zone, tally.all.timeline),
    days: days.rows(),
  })
  const crawlers = tally.crawlers
    .rows()
    .map(({ claim, verified, spoofed, unverifiable, actions, activity }): CrawlerFigures => {
      const { id, name, operator, purpose, category } = claim
      const counts = { verified, spoofed, unverifiable, bytes: activity.bytes, actions: dryRun && actions }
      return { id, name, operator, purpose, category, ...counts, ...figuresOf(activity) }
    })
  const all = figuresOf(tally.all)
  const { first, last } = tally

  const report: Report = {
    v: 1,
    judgedAt: new Date(Date.now()).toISOString(),
    timeZone: zone.name,
    verifiedOnly,
    ...sources,
    warnings: [...sources.warnings, ...warningsAbout(tally)],
    period: first <= last ? { from: new Date(first).toISOString(), to: new Date(last).toISOString() } : undefined,
    advice: [],
    totals: tally.totals,
    bytes: tally.bytes,
    rules: dryRun?.rules,
    actions: dryRun?.totals,
    categories: categoriesOf(crawlers),
    referrals: tally.referrals.rows(),
    sitemap: coverage?.figures(),
    googlebot: { ...tally.googlebotDevices, chromeVersions: tally.chromeVersions.rows() },
    unverifiableReasons: tally.unverifiableReasons.rows(),
    ...all,
    truncated: { ...all.truncated, spoofers: tally.spoofers.wasCut, otherBots: tally.otherBots.wasCut },
    crawlers,
    spoofers: tally.spoofers.rows(),
    otherBots: tally.otherBots.rows(),
  }
  report.advice = adviceFor(report, tally.robotsAnswers.rows())
  return report
}

function categoriesOf(crawlers: CrawlerFigures[]): Report['categories'] {
  const rows = new Map<string, Report['categories'][number]>()
  for (const crawler of crawlers) {
    const { category } = crawler
    const row = rows.get(category) ?? { category, ...noCounts(), bytes: 0 }
    for (const key of [...STATUSES, 'bytes'] as const) row[key] += crawler[key]
    rows.set(category, row)
  }
  return [...rows.values()].sort((a, b) => sumOf(b) - sumOf(a))
}
