// Charts are plain elements, not drawings, so that they reflow on a phone and their labels stay legible.
import { type Counts, type Report, STATUSES, sumOf } from '../../analysis/src/index.ts'
import { DAY, HOUR, MINUTE } from '../../core/src/shared/index.ts'
import { clip, count, plural, requestsIn } from '../../terminal/src/index.ts'
import { type Html, html } from './html.ts'
import { byVerdict, type Cell, momentIn, textOf } from './section.ts'

interface Bar {
  label: string
  parts: { tone: string; value: number }[]
}

const CRAWLERS_CHARTED = 8

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`
const partsOf = (counts: Counts): Bar['parts'] => STATUSES.map((tone) => ({ tone, value: counts[tone] }))

export function timelineChart({ timeline: { stepMs, buckets }, timeZone }: Report): Html | undefined {
  const [first, last] = [buckets[0], buckets.at(-1)]
  if (!first || !last) return undefined
  const tallest = Math.max(...buckets.map(sumOf))
  const column = (bucket: (typeof buckets)[number]): Html =>
    html`<div title="${momentIn(timeZone, bucket.start)}: ${byVerdict(bucket)}">${partsOf(bucket).map(
      ({ tone, value }) => value > 0 && html`<i class="${tone}" style="height:${share(value, tallest)}"></i>`,
    )}</div>`
  return html`<p class="quiet">Each column is ${period(stepMs)}. The tallest is ${plural(tallest, 'request')}.</p>
<div class="columns" role="img" aria-label="Claims over time, by verdict">${buckets.map(column)}</div>
<div class="axis quiet"><span>${momentIn(timeZone, first.start)}</span><span>${momentIn(timeZone, last.start)} ${timeZone}</span></div>
<p class="legend">${STATUSES.map((status) => html`<span><i class="${status}"></i>${status}</span>`)}</p>`
}

function period(ms: number): string {
  if (ms >= DAY) return plural(ms / DAY, 'day')
  return ms >= HOUR ? plural(ms / HOUR, 'hour') : plural(ms / MINUTE, 'minute')
}

export const crawlerChart = ({ crawlers }: Report): Html =>
  barChart(
    'Claims by crawler',
    crawlers.slice(0, CRAWLERS_CHARTED).map((crawler) => ({ label: crawler.name, parts: partsOf(crawler) })),
  )

export const deviceChart = ({ googlebot }: Report): Html =>
  barChart('Googlebot by device', [
    { label: 'Smartphone', parts: [{ tone: 'verified', value: googlebot.smartphone }] },
    { label: 'Desktop', parts: [{ tone: 'verified', value: googlebot.desktop }] },
  ])

export const statusChart = ({ statusCodes, crawlBudget: { errors, redirects } }: Report): Html =>
  barChart('Requests by status', [
    { label: 'Served', parts: [{ tone: 'verified', value: requestsIn(statusCodes) - errors - redirects }] },
    { label: 'Redirects', parts: [{ tone: 'unverifiable', value: redirects }] },
    { label: 'Errors', parts: [{ tone: 'spoofed', value: errors }] },
  ])

const ROWS_CHARTED = 5

/** The first rows of a folded table, by its first figure. */
export const topChart = (title: string, rows: Cell[][]): Html =>
  barChart(
    title,
    rows.slice(0, ROWS_CHARTED).map((row) => ({
      label: clip(textOf(row[0] ?? ''), 60),
      parts: [{ tone: 'unverifiable', value: row.find((cell) => typeof cell !== 'string')?.value ?? 0 }],
    })),
  )

function barChart(title: string, bars: Bar[]): Html {
  const total = ({ parts }: Bar): number => parts.reduce((sum, { value }) => sum + value, 0)
  const longest = Math.max(...bars.map(total))
  const row = (bar: Bar): Html =>
    html`<span>${bar.label}</span><div>${bar.parts.map(
      ({ tone, value }) => value > 0 && html`<i class="${tone}" style="width:${share(value, longest)}"></i>`,
    )}</div><b>${count(total(bar))}</b>`
  return html`<div class="bars" role="group" aria-label="${title}">${bars.map(row)}</div>`
}
