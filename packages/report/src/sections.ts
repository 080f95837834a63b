// The report's content, once for the terminal and the page.
import { type ActionCounts, type Report, sumOf } from '../../analysis/src/index.ts'
import { andSent, count, moment, plural, size } from '../../terminal/src/index.ts'
import { CRAWL_SECTIONS } from './crawl-sections.ts'
import { counted, type Section, sized } from './section.ts'

const REASONS: Record<string, string> = {
  'no-ptr': 'no reverse DNS name',
  'wrong-host': "someone else's name",
  'forward-mismatch': 'forged reverse DNS name',
  'not-in-ranges': "outside the operator's list",
  'no-client-address': 'no public address in the log',
  'untrusted-proxy': "a CDN's or a proxy's address",
  'dns-timeout': 'DNS did not answer in time',
  'dns-error': 'DNS failed',
  overloaded: 'too many look-ups at once',
  'no-fresh-ranges': 'no list from the last hour',
  inconclusive: 'not confirmed, but may be real',
  'no-method': 'its operator gives no way to verify it',
  'not-checked': 'refused by a rule, with no look-up',
  'masked-address': 'the log is anonymised',
  'too-old': "too old for today's lists and DNS",
}

const why = (reason: string): string => (Object.hasOwn(REASONS, reason) ? `${reason}: ${REASONS[reason]}` : reason)

export function overview({ files, lines, requests, totals, period }: Report): string[] {
  const formats = [...new Set(files.flatMap((file) => file.formats))].join(', ')
  const source = files.length === 1 ? files[0]?.name : plural(files.length, 'file')
  return [
    `${source} (${formats}): ${plural(lines.read, 'line')} read, ${count(lines.skipped)} skipped.`,
    `${count(sumOf(totals))} of ${plural(requests, 'request')} claim a crawler${period ? `, from ${moment(period.from)} to ${moment(period.to)} UTC` : ''}.`,
  ]
}

export function method({ files, judgedAt }: Report): string {
  const hasVisits = files.some(({ formats }) => formats.includes('visits'))
  const today = `Old lines are checked against today's DNS and lists (${judgedAt.slice(0, 10)}), and addresses change hands.`
  return hasVisits ? `Visit lines keep their recorded verdicts. ${today}` : today
}

function rulesSection({ actions, crawlers, totals }: Report): Section {
  const turnedAway = ({ refuse, limit, block }: ActionCounts): number => refuse + limit + block
  const affected = crawlers.flatMap(({ name, actions }) =>
    actions && turnedAway(actions) > 0 ? { name, ...actions } : [],
  )
  return {
    id: 'rules',
    title: 'What the rules would do',
    sentences: actions
      ? [
          `Of ${plural(sumOf(totals), 'claim')}, block mode would pass ${count(actions.pass)}, refuse ${count(actions.refuse)}, limit ${count(actions.limit)} and block ${count(actions.block)} as spoofed.`,
        ]
      : [],
    columns: ['Crawler', 'Passed', 'Refused', 'Limited', 'Blocked'],
    rows: affected
      .sort((a, b) => turnedAway(b) - turnedAway(a))
      .map(({ name, pass, refuse, limit, block }) => [name, ...[pass, refuse, limit, block].map(counted)]),
  }
}

function crawlersSection({ crawlers, bytes, peak }: Report): Section {
  const busiest = peak
    ? ` Their busiest minute had ${plural(peak.requestsPerMinute, 'request')} (${moment(peak.at)} UTC).`
    : ''
  const sent =
    sumOf(bytes) > 0
      ? `Verified crawlers were sent ${size(bytes.verified)}.`
      : 'The log records no bytes sent to crawlers.'
  return {
    id: 'crawlers',
    title: 'Crawlers',
    sentences: crawlers.length > 0 ? [sent + busiest] : [],
    columns: ['Crawler', 'Verified', 'Spoofed', 'Unverifiable', 'Sent', 'Peak/min'],
    rows: crawlers.map(({ name, verified, spoofed, unverifiable, bytes, peak }) => [
      name,
      ...[verified, spoofed, unverifiable].map(counted),
      sized(bytes),
      counted(peak?.requestsPerMinute ?? 0),
    ]),
  }
}

const impostorsSection = ({ spoofers, totals, bytes }: Report): Section => ({
  id: 'impostors',
  title: 'Top impostors',
  sentences:
    totals.spoofed > 0 ? [`Impostors made ${plural(totals.spoofed, 'request')}${andSent(bytes.spoofed)}.`] : [],
  columns: ['Address', 'Requests', 'Claimed', 'Why'],
  rows: spoofers.map(({ ip, requests, crawler, reason, hostname }) => [
    ip,
    counted(requests),
    crawler,
    hostname ? `${reason}: ${hostname}` : why(reason),
  ]),
})

const unverifiableSection = ({ unverifiableReasons }: Report): Section => ({
  id: 'unverifiable',
  title: 'Unverifiable claims',
  sentences: [],
  columns: ['Why', 'Requests'],
  rows: unverifiableReasons.map(({ reason, requests }) => [why(reason), counted(requests)]),
})

const categoriesSection = ({ categories }: Report): Section => ({
  id: 'categories',
  title: 'Categories',
  sentences: [],
  columns: ['Category', 'Verified', 'Spoofed', 'Unverifiable', 'Sent'],
  rows: categories.map(({ category, verified, spoofed, unverifiable, bytes }) => [
    category,
    ...[verified, spoofed, unverifiable].map(counted),
    sized(bytes),
  ]),
})

export const sectionsOf = (report: Report): Section[] =>
  [rulesSection, crawlersSection, categoriesSection, ...CRAWL_SECTIONS, impostorsSection, unverifiableSection]
    .map((section) => section(report))
    .filter(({ sentences, rows }) => sentences.length + rows.length > 0)
