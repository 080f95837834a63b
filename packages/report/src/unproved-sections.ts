// The requests that were not proved: impostors, unverifiable claims, and bots with no name.
import type { Report } from '../../analysis/src/index.ts'
import { andSent, count, plural, requestsIn } from '../../terminal/src/index.ts'
import { crawlerNames } from './names.ts'
import { type Cell, counted, type Section, sized } from './section.ts'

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

export const why = (reason: string): string =>
  Object.hasOwn(REASONS, reason) ? `${REASONS[reason]} (${reason})` : reason

export function impostorsSection(report: Report): Section {
  const { spoofers, totals, bytes } = report
  const nameOf = crawlerNames(report)
  return {
    id: 'impostors',
    title: 'Top impostors',
    sentences:
      totals.spoofed > 0 ? [`Impostors made ${plural(totals.spoofed, 'request')}${andSent(bytes.spoofed)}.`] : [],
    columns: ['Address', 'Requests', 'Posed as', 'Why'],
    rows: spoofers.map(({ ip, requests, claims, reason, hostname }) => [
      { text: ip, link: { view: 'impostor', ip } },
      counted(requests),
      claims
        .map(({ crawler, requests }) => `${nameOf(crawler)}${claims.length > 1 ? ` ${count(requests)}` : ''}`)
        .join(', '),
      hostname ? `${why(reason)}: ${hostname}` : why(reason),
    ]),
  }
}

export const botCell = (name: string): Cell => ({ text: name, link: { view: 'bot', bot: name } })

export const unverifiableSection = ({ unverifiableReasons }: Report): Section => ({
  id: 'unverifiable',
  title: 'Requests that could not be verified',
  sentences: [],
  columns: ['Why', 'Requests'],
  rows: unverifiableReasons.map(({ reason, requests }) => [why(reason), counted(requests)]),
})

export const otherBotsSection = ({ otherBots }: Report): Section => ({
  id: 'other-bots',
  title: 'Other bots',
  sentences:
    otherBots.length > 0 ? [`Bots that botvouch does not know made ${plural(requestsIn(otherBots), 'request')}.`] : [],
  columns: ['Name', 'Requests', 'Sent', 'User agent'],
  rows: otherBots.map(({ name, requests, bytes, userAgent }) => [
    botCell(name),
    counted(requests),
    sized(bytes),
    userAgent,
  ]),
})
