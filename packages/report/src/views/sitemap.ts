import type { CoverageFigures, CoverageRow } from '../../../analysis/src/index.ts'
import { count, percent } from '../../../terminal/src/index.ts'
import { type Cell, momentIn, type Section } from '../section.ts'
import { tile } from './charts.ts'
import { type Draft, type Facts, type Tile, tableBlock } from './view.ts'

const TABLES: [state: CoverageRow['state'], figure: keyof CoverageFigures, title: string][] = [
  ['never-crawled', 'neverCrawled', 'In the sitemap, and not crawled'],
  ['orphan', 'orphans', 'Crawled, and in no sitemap'],
  ['failing', 'failing', 'In the sitemap, with an error or a redirect'],
  ['stale', 'stale', 'Changed since the last crawl'],
]

export function sitemapView({ report: { sitemap, timeZone, unrecorded }, sitemapRows = [] }: Facts): Draft {
  if (!sitemap) {
    const line = '--sitemap https://example.com/sitemap.xml'
    return {
      title: 'Sitemap',
      lead: 'No sitemap was given, so there is nothing to compare with what Googlebot fetched.',
      blocks: [
        {
          kind: 'settings',
          title: 'Give your sitemap, as a URL or a file',
          lines: [
            ['To a command.', line],
            ['To the dashboard in an app.', "sitemap: 'https://example.com/sitemap.xml'"],
          ],
        },
      ],
    }
  }
  if (sitemap.crawled === 0) {
    const lead = `None of the sitemap's ${count(sitemap.pages)} pages matches a verified request of Googlebot in this period, so it is not known which are crawled.`
    return { title: 'Sitemap', lead, blocks: [] }
  }
  const when = (time: number | undefined): string =>
    time === undefined ? '' : momentIn(timeZone, new Date(time).toISOString())
  const cellOf = (url: string): Cell => ({
    text: url,
    link: { view: 'url', path: /^(?:\w+:\/\/)?[^/]*([^?]*)/.exec(url)?.[1] },
  })
  const tableOf = ([state, figure, title]: (typeof TABLES)[number]): Section => ({
    id: state,
    title,
    sentences: [],
    columns: [
      'URL',
      ...(state === 'never-crawled' ? [] : ['Last crawled', 'Status']),
      ...(state === 'orphan' ? [] : ['Changed']),
    ],
    rows: sitemapRows
      .filter((row) => row.state === state)
      .map(({ url, lastTime, lastStatus, lastmod }) => [
        cellOf(url),
        ...(state === 'never-crawled' ? [] : [when(lastTime), String(lastStatus ?? '')]),
        ...(state === 'orphan' ? [] : [when(lastmod)]),
      ]),
    rowCount: sitemap[figure],
  })
  const of = (label: string, value: number): Tile => ({
    label,
    value: count(value),
    note: `${percent(value, sitemap.pages)} of the sitemap`,
  })
  return {
    title: 'Sitemap',
    lead: 'The sitemap, against what verified Googlebot fetched in this period.',
    blocks: [
      {
        kind: 'tiles',
        tiles: [
          tile('Pages', sitemap.pages, undefined),
          of('Crawled', sitemap.crawled),
          of('Not crawled', sitemap.neverCrawled),
          ...(unrecorded.includes('statuses')
            ? []
            : [of('Failing', sitemap.failing), tile('In no sitemap', sitemap.orphans, undefined)]),
        ],
      },
      ...TABLES.filter(
        ([state]) => !unrecorded.includes('statuses') || state === 'never-crawled' || state === 'stale',
      ).map((table) => tableBlock(tableOf(table), 'There is none.')),
    ],
  }
}

/** The rows that the view lists. */
export function sitemapRowsOf(rows: Iterable<CoverageRow> | undefined, maxPerState: number): CoverageRow[] {
  const kept: CoverageRow[] = []
  const counts = new Map<string, number>()
  for (const row of rows ?? []) {
    const soFar = counts.get(row.state) ?? 0
    if (row.state === 'crawled' || soFar >= maxPerState) continue
    counts.set(row.state, soFar + 1)
    kept.push(row)
  }
  return kept
}
