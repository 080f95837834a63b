import type { Day, Report, TimelineFigures, Unrecorded } from '../../../analysis/src/index.ts'
import { count } from '../../../terminal/src/index.ts'
import { growth } from '../change-sections.ts'
import { momentIn, type Section, textOf } from '../section.ts'
import { type Block, type Facts, previousOf, type Series, type Tile, type Tone } from './view.ts'

const byDate = (
  dates: string[],
  days: Day[],
  figure: (day: Day) => number | undefined,
  otherwise: 0 | null,
): (number | null)[] => {
  const known = new Map(days.map((day) => [day.date, figure(day)]))
  return dates.map((date) => known.get(date) ?? otherwise)
}

function earlierLine(
  { dates, earlierDates }: Facts,
  days: Day[] | undefined,
  figure: (day: Day) => number | undefined,
  otherwise: 0 | null,
): Series[] {
  if (!days || !earlierDates) return []
  return [
    {
      name: 'Period before',
      tone: 'earlier',
      isLine: true,
      values: byDate(earlierDates.slice(0, dates.length), days, figure, otherwise),
    },
  ]
}

export function requestsChart(
  title: string,
  facts: Facts,
  days: Day[],
  earlier: Day[] | undefined,
): Block<Section> | false {
  // A day that was not recorded has no number, and is no day with 0 requests.
  const recorded = new Set(facts.recorded.flatMap(({ dates }) => dates))
  const lacksStatuses = days.some(({ withoutStatus }) => withoutStatus)
  const bars = (name: string, tone: Tone, figure: (day: Day) => number): Series => ({
    name,
    tone,
    values: byDate(facts.dates, days, figure, 0).map((value, at) =>
      value || recorded.has(facts.dates[at] as string) ? value : null,
    ),
  })
  const series = [
    ...(facts.report.unrecorded.includes('statuses')
      ? []
      : [
          bars(
            'Served',
            'good',
            (day) => day.requests - day.redirects - day.clientErrors - day.serverErrors - (day.withoutStatus ?? 0),
          ),
          bars('Redirects', 'neutral', (day) => day.redirects),
          bars('4xx', 'warning', (day) => day.clientErrors),
          bars('5xx', 'bad', (day) => day.serverErrors),
        ]),
    ...(lacksStatuses ? [bars('Status not known', 'unknown', (day) => day.withoutStatus ?? 0)] : []),
    ...earlierLine(facts, earlier, (day) => day.requests, previousOf(facts)?.gaps.length ? null : 0),
  ]
  return (
    days.length + (earlier?.length ?? 0) > 0 && { kind: 'chart', title, unit: 'requests', labels: facts.dates, series }
  )
}

export function speedChart(facts: Facts, days: Day[], earlier: Day[] | undefined): Block<Section> | false {
  const average = ({ averageMs }: Day): number | undefined => averageMs && Math.round(averageMs)
  const series: Series[] = [
    { name: 'Average', tone: 'good', isLine: true, values: byDate(facts.dates, days, average, null) },
    ...earlierLine(facts, earlier, average, null),
  ]
  return (
    days.some(({ averageMs }) => averageMs !== undefined) && {
      kind: 'chart',
      title: 'Response time by day',
      unit: 'ms',
      labels: facts.dates,
      series,
    }
  )
}

const VERDICT_TONES = [
  ['Verified', 'verified', 'good'],
  ['Unverifiable', 'unverifiable', 'neutral'],
  ['Spoofed', 'spoofed', 'bad'],
] as const

export const claimsChart = ({ buckets }: TimelineFigures, timeZone: string): Block<Section> | false =>
  buckets.length > 0 && {
    kind: 'chart',
    title: 'Requests over time, by verdict',
    unit: 'requests',
    labels: buckets.map(({ start }) => momentIn(timeZone, start)),
    series: VERDICT_TONES.map(([name, status, tone]) => ({
      name,
      tone,
      values: buckets.map((bucket) => bucket[status]),
    })),
  }

/** With its change, if there is a period before. */
export function tile(
  label: string,
  now: number,
  before: number | undefined,
  show: (value: number) => string = count,
): Tile {
  if (before === undefined) return { label, value: show(now) }
  return {
    label,
    value: show(now),
    note: before === 0 ? 'none before' : `${textOf(growth(now, before))}, from ${show(before)}`,
  }
}

export type Period = Pick<Report, 'totals' | 'crawlers' | 'referrals' | 'unrecorded'>

/** A figure of the period and its change. One that `needs` what was not recorded is unknown. */
export function tileOf(
  facts: Facts,
  label: string,
  figure: (period: Period) => number,
  needs?: Unrecorded,
  show?: (value: number) => string,
): Tile {
  const known = (period: Period | undefined): number | undefined =>
    !period || (needs && period.unrecorded.includes(needs)) ? undefined : figure(period)
  const now = known(facts.report)
  return now === undefined
    ? { label, value: 'Unknown', note: 'not recorded' }
    : tile(label, now, known(previousOf(facts)), show)
}
