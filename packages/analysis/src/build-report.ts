import type { Activity } from './activity.ts'
import { adviceFor } from './advice.ts'
import type { ActivityFigures, CrawlerFigures, Report, Sources } from './report.ts'
import { shownUserAgent } from './shown-url.ts'
import { Sum } from './sum.ts'
import type { Tally } from './tally.ts'
import { noCounts, STATUSES, sumOf } from './timeline.ts'
import { warningsAbout } from './warnings.ts'

/** Call it once, after the last group. */
export function buildReport(tally: Tally, sources: Sources): Report {
  const { zone, verifiedOnly = false, dryRun, coverage } = tally.options
  tally.urls.closePaths()
  const figuresOf = (activity: Activity, crawler?: string): ActivityFigures => ({
    peak: activity.rate.peak(),
    responseTimes: activity.responseTimes.figures(),
    statusCodes: [...activity.statusCodes].sort(([a], [b]) => a - b).map(([code, requests]) => ({ code, requests })),
    crawlBudget: activity.losses,
    ...tally.urls.tables(crawler),
    timeline: activity.timeline.figures(zone, tally.all.timeline),
    days: activity.days.rows(),
  })
  const crawlers = tally.crawlers.rows().map(({ claim, verdicts, actions, activity }): CrawlerFigures => {
    const { id, name, operator, purpose, category } = claim
    const counts = { ...verdicts, bytes: activity.bytes, actions: dryRun && actions }
    return { id, name, operator, purpose, category, ...counts, ...figuresOf(activity, id) }
  })
  const all = figuresOf(tally.all)
  const whole = new Sum()
  for (const sum of Object.values(tally.byVerdict)) whole.add(sum)
  const [from, to] = [whole.firstTime, whole.lastTime].map((time) => time && new Date(time).toISOString())

  const report: Report = {
    v: 1,
    judgedAt: new Date(Date.now()).toISOString(),
    timeZone: zone.name,
    verifiedOnly,
    ...sources,
    warnings: [...sources.warnings, ...warningsAbout(tally)],
    period: from && to ? { from, to } : undefined,
    advice: [],
    totals: tally.totalsOf('requests'),
    bytes: tally.totalsOf('bytes'),
    rules: dryRun?.rules,
    actions: dryRun && tally.actions,
    categories: categoriesOf(crawlers),
    referrals: tally.referrals.rows(),
    sitemap: coverage?.figures(),
    googlebot: { ...tally.googlebotDevices, chromeVersions: tally.chromeVersions.rows() },
    unverifiableReasons: tally.unverifiableReasons.rows(),
    ...all,
    truncated: { ...all.truncated, spoofers: tally.spoofers.wasCut, otherBots: tally.otherBots.wasCut },
    crawlers,
    spoofers: tally.spoofers.rows(),
    otherBots: tally.otherBots.rows().map((row) => ({ ...row, userAgent: shownUserAgent(row.userAgent) })),
  }
  report.advice = adviceFor(report, tally)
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
