// The report's content, once for the terminal and the page.
import { type ActionCounts, type Report, sumOf } from '../../analysis/src/index.ts'
import { count, percent, plural, requestsIn, size } from '../../terminal/src/index.ts'
import { crawlSections } from './crawl-sections.ts'
import { categoryName, crawlerNames, operatorName } from './names.ts'
import { operatorsIn, ownRequests } from './operators.ts'
import { counted, crawlerCell, hasContent, momentIn, type Section, shareOf, sized } from './section.ts'
import { withoutColumns } from './unknowns.ts'
import { impostorsSection, otherBotsSection, unverifiableSection } from './unproved-sections.ts'

export function overview({ files, lines, requests, totals, period, timeZone }: Report): string[] {
  const formats = [...new Set(files.flatMap((file) => file.formats))].join(', ')
  const source = files.length === 1 ? files[0]?.name : plural(files.length, 'file')
  const when = period ? `, from ${momentIn(timeZone, period.from)} to ${momentIn(timeZone, period.to)} ${timeZone}` : ''
  if (formats === 'history') return [`${source} holds ${plural(sumOf(totals), 'request')} in a crawler's name${when}.`]
  return [
    `${source} (${formats}): ${plural(lines.read, 'line')} read, ${count(lines.skipped)} skipped.`,
    `${count(sumOf(totals))} of ${plural(requests, 'request')} came in a crawler's name${when}.`,
  ]
}

export function method({ files, judgedAt }: Report): string {
  if (files[0]?.formats.includes('history')) return 'Each verdict is kept as it was judged.'
  const hasVisits = files.some(({ formats }) => formats.includes('visits'))
  const today = `Old lines are checked against today's DNS and lists (${judgedAt.slice(0, 10)}), and addresses change hands.`
  return hasVisits ? `Visit lines keep their recorded verdicts. ${today}` : today
}

const RULES_NAMED = 20

function describeRules(rules: Report['rules'] = {}): string {
  const all = Object.entries(rules).map(
    ([name, rule]) => `${name}: ${typeof rule === 'string' ? rule : `${rule.perMinute} a minute`}`,
  )
  const more = all.length > RULES_NAMED ? `; and ${count(all.length - RULES_NAMED)} more` : ''
  return `${all.slice(0, RULES_NAMED).join('; ') || 'none'}${more}.`
}

export function rulesSection({ rules, actions, crawlers, totals }: Report): Section {
  const turnedAway = ({ refuse, limit, block }: ActionCounts): number => refuse + limit + block
  const affected = crawlers.flatMap(({ id, name, actions }) =>
    actions && turnedAway(actions) > 0 ? { id, name, ...actions } : [],
  )
  const notBlocked = totals.spoofed - (actions?.block ?? 0)
  const sentences = actions && [
    `The rules: ${describeRules(rules)}`,
    `Of ${plural(sumOf(totals), 'request')}, block mode would pass ${count(actions.pass)}, refuse ${count(actions.refuse)}, limit ${count(actions.limit)} and block ${count(actions.block)} as spoofed.`,
    notBlocked > 0 &&
      `Of impostors' requests, ${count(notBlocked)} would not count as blocked: a rule refuses the crawler first, its crawler is not checked, or it is exempt, as /robots.txt is.`,
  ]
  return {
    id: 'rules',
    title: 'What the rules would do',
    sentences: sentences?.filter((text) => text !== false) ?? [],
    columns: ['Crawler', 'Passed', 'Refused', 'Limited', 'Blocked'],
    rows: affected
      .sort((a, b) => turnedAway(b) - turnedAway(a))
      .map(({ id, name, pass, refuse, limit, block }) => [
        crawlerCell(id, name),
        ...[pass, refuse, limit, block].map(counted),
      ]),
  }
}

export function crawlersSection({ crawlers, bytes, peak, timeZone, verifiedOnly, unrecorded }: Report): Section {
  const ownBytes = bytes.verified + (verifiedOnly ? 0 : bytes.unverifiable)
  const sent = unrecorded.includes('bytes') ? '' : `They were sent ${size(ownBytes)}. `
  const busiest = peak
    ? `Their busiest minute had ${plural(peak.requestsPerMinute, 'request')} (${momentIn(timeZone, peak.at)}).`
    : ''
  const basis = `These figures ${verifiedOnly ? 'leave out' : 'include'} requests that could not be verified. Impostors are counted apart.${unrecorded.includes('statuses') ? '' : ' Wasted requests got an error or a redirect.'}`
  const section = {
    id: 'crawlers',
    title: 'Crawlers',
    sentences: crawlers.length > 0 ? [basis, (sent + busiest).trim()].filter(Boolean) : [],
    columns: ['Crawler', 'Operator', 'Category', 'Requests', 'Verified', 'Wasted', 'Sent', 'Peak/min', 'Spoofed'],
    rows: crawlers.map((crawler) => {
      const { verified, crawlBudget } = crawler
      const requests = ownRequests(crawler, verifiedOnly)
      return [
        crawlerCell(crawler.id, crawler.name),
        operatorName(crawler.operator),
        categoryName(crawler.category),
        counted(requests),
        shareOf(verified, verified + crawler.unverifiable),
        shareOf(crawlBudget.errors + crawlBudget.redirects, requestsIn(crawler.statusCodes)),
        sized(crawler.bytes),
        counted(crawler.peak?.requestsPerMinute ?? 0),
        counted(crawler.spoofed),
      ]
    }),
  }
  return withoutColumns(section, peak ? [] : ['Peak/min'])
}

export const categoriesSection = ({ categories }: Report): Section => ({
  id: 'categories',
  title: 'Categories',
  sentences: [],
  columns: ['Category', 'Verified', 'Spoofed', 'Unverifiable', 'Sent'],
  rows: categories.map(({ category, verified, spoofed, unverifiable, bytes }) => [
    categoryName(category),
    ...[verified, spoofed, unverifiable].map(counted),
    sized(bytes),
  ]),
})

export const operatorsSection = (report: Report): Section => ({
  id: 'operators',
  title: 'What each operator takes, and the visitors that it sends',
  sentences: [],
  columns: ['Operator', 'Requests', 'Sent', 'From search', 'From AI', 'From other'],
  rows: operatorsIn(report).map(({ operator, requests, bytes, search, ai, other }) => [
    operatorName(operator),
    counted(requests),
    sized(bytes),
    counted(search),
    counted(ai),
    counted(other),
  ]),
})

export function googlebotSection({ googlebot: { smartphone, desktop, chromeVersions } }: Report): Section {
  const requests = smartphone + desktop
  const unnamed = requests - requestsIn(chromeVersions)
  return {
    id: 'googlebot',
    title: 'Googlebot',
    sentences:
      requests > 0
        ? [
            `${percent(smartphone, requests)} of its ${plural(requests, 'verified request')} came from the smartphone crawler.`,
          ]
        : [],
    columns: ['Chrome version', 'Requests'],
    rows: [...chromeVersions, ...(unnamed > 0 ? [{ version: 'none given', requests: unnamed }] : [])].map(
      ({ version, requests }) => [version, counted(requests)],
    ),
  }
}

const sitemapSection = ({ sitemap }: Report): Section => ({
  id: 'sitemap',
  title: 'The sitemap, and what Googlebot fetched',
  sentences: [],
  columns: ['Pages', 'Count'],
  // With no page crawled, a warning gives the cause.
  rows: sitemap?.crawled
    ? [
        ['in the sitemap', counted(sitemap.pages)],
        ['never crawled', counted(sitemap.neverCrawled)],
        ['crawled', counted(sitemap.crawled)],
        ['crawled, but changed since', counted(sitemap.stale)],
        ['crawled, with an error or a redirect', counted(sitemap.failing)],
        ['crawled, and in no sitemap', counted(sitemap.orphans)],
      ]
    : [],
})

export const sectionsOf = (report: Report): Section[] =>
  [
    ...[rulesSection, crawlersSection, categoriesSection, operatorsSection, sitemapSection, googlebotSection].map(
      (section) => section(report),
    ),
    ...crawlSections(report, crawlerNames(report)),
    ...[impostorsSection, unverifiableSection, otherBotsSection].map((section) => section(report)),
  ].filter(hasContent)
