import type { Counts, Report } from '../../analysis/src/index.ts'

export interface OperatorFigures {
  operator: string
  /** What its crawlers took. */
  requests: number
  bytes: number
  /** The visitors that it sent. */
  search: number
  ai: number
  other: number
}

/** The requests that count as the crawler's own. */
export const ownRequests = ({ verified, unverifiable }: Counts, verifiedOnly: boolean): number =>
  verified + (verifiedOnly ? 0 : unverifiable)

/** Each operator's crawls beside its referrals, the busiest first. */
export function operatorsIn({
  crawlers,
  referrals,
  verifiedOnly,
}: Pick<Report, 'crawlers' | 'referrals' | 'verifiedOnly'>): OperatorFigures[] {
  const rows = new Map<string, OperatorFigures>()
  const rowOf = (operator: string): OperatorFigures =>
    rows.get(operator) ??
    (rows
      .set(operator, { operator, requests: 0, bytes: 0, search: 0, ai: 0, other: 0 })
      .get(operator) as OperatorFigures)
  for (const crawler of crawlers) {
    rowOf(crawler.operator).requests += ownRequests(crawler, verifiedOnly)
    rowOf(crawler.operator).bytes += crawler.bytes
  }
  for (const { operator, source, requests } of referrals) rowOf(operator)[source] += requests
  return [...rows.values()]
    .filter(({ requests, search, ai, other }) => requests + search + ai + other > 0)
    .sort((a, b) => b.requests - a.requests || b.search + b.ai - a.search - a.ai)
}
