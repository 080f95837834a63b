// What no source could see is left out and explained. It is never shown as 0.
import type { Report, Unrecorded } from '../../analysis/src/index.ts'
import type { Section } from './section.ts'

const COLUMNS: Record<Unrecorded, string[]> = {
  statuses: ['Errors', 'Errors before', 'Redirects', 'Wasted'],
  bytes: ['Sent'],
  responseTimes: ['Average', 'Took'],
  referrals: ['From search', 'From AI', 'From other', 'Visitors', 'Requests a visitor'],
  otherBots: [],
}

const NOTES: Record<Unrecorded, string> = {
  statuses:
    'No statuses are recorded, so it is not known what crawlers got. An access log has them, and so does an adapter that sees the response.',
  bytes: 'The sizes of the responses are not recorded.',
  responseTimes:
    'Response times are not recorded. To log them, add $request_time in nginx or %D in Apache, and give the format with --log-format.',
  referrals:
    'Visitors from search and AI are not recorded. They need a log with the Referer header, or the option history in your app.',
  otherBots:
    'Bots that botvouch does not know are not recorded. They need an access log, or the option history in your app.',
}

/** Returns a sentence for each of `facts` that the report lacks. An empty report gets none. */
export const notesOnUnknown = ({ unrecorded, requests }: Report, facts: Unrecorded[]): string[] =>
  requests === 0 ? [] : facts.filter((fact) => unrecorded.includes(fact)).map((fact) => NOTES[fact])

export function withoutColumns(section: Section, names: string[]): Section {
  const isKept = (_: unknown, at: number): boolean => !names.includes(section.columns[at] as string)
  if (section.columns.every(isKept)) return section
  return { ...section, columns: section.columns.filter(isKept), rows: section.rows.map((row) => row.filter(isKept)) }
}

export const withoutUnknown = (section: Section, { unrecorded, referrals }: Report): Section =>
  withoutColumns(
    section,
    unrecorded.filter((fact) => fact !== 'referrals' || referrals.length === 0).flatMap((fact) => COLUMNS[fact]),
  )
