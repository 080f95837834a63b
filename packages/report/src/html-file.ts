import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { type CountingOptions, type Report, type Scope, shownUrl } from '../../analysis/src/index.ts'
import { queryOf } from '../../core/src/shared/index.ts'
import { count, toJson } from '../../terminal/src/index.ts'
import type { Counted } from './counted.ts'
import { Html, html } from './html.ts'
import { documentOf, pageAssets } from './page-shell.ts'
import { type Cell, hasContent, isFigure, type Section, textOf } from './section.ts'
import { crawlersSection, rulesSection } from './sections.ts'
import { withoutUnknown } from './unknowns.ts'
import { impostorsSection } from './unproved-sections.ts'
import { factsOf } from './views/facts.ts'
import { sitemapRowsOf } from './views/sitemap.ts'
import type { Block, Facts } from './views/view.ts'
import { screenOf } from './views/views.ts'

const SITEMAP_ROWS = 1000

/** The views in one file that loads nothing. Its policy would stop a visitor's markup even if escaping failed. */
export function renderPage(
  counted: Counted,
  { zone, coverage }: Pick<CountingOptions, 'zone' | 'coverage'>,
  scope?: Scope,
): string {
  const { report } = counted
  const { script, style } = pageAssets()
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`
  const { from = report.judgedAt, to = from } = report.period ?? {}
  const facts: Facts = {
    ...factsOf(
      counted,
      'previous' in report && scope && scope.since > -Infinity
        ? { since: scope.since, until: Math.min(scope.until, Date.now()) }
        : { since: Date.parse(from), until: Date.parse(to) },
      zone,
    ),
    report: withoutFolders(report),
    sitemapRows: sitemapRowsOf(coverage?.rows(), SITEMAP_ROWS).map((row) => ({
      ...row,
      url: shownUrl(row.url.split('?')[0] as string, queryOf(row.url)),
    })),
  }
  const body = html`<div id="app">${summaryOf(facts)}</div>
<script type="application/json" id="facts">${new Html(toJson(facts).replaceAll('<', '\\u003c'))}</script>
<script type="module">${new Html(script)}</script>`
  return documentOf(
    'Crawler report',
    html`<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${new Html(style)}</style>`,
    body,
  )
}

/** A client has no use for the folders on the sender's machine. */
function withoutFolders(report: Report): Report {
  const short = (text: string): string =>
    report.files.reduce((rest, { name }) => rest.replaceAll(name, () => basename(name)), text)
  return {
    ...report,
    files: report.files.map((file) => ({ ...file, name: short(file.name) })),
    warnings: report.warnings.map(short),
  }
}

/** For a reader with no scripts: the overview, and what the rules would do. */
function summaryOf(facts: Facts): Html {
  const { lead, blocks, footer } = screenOf(facts, {})
  const tables = [crawlersSection, rulesSection, impostorsSection]
    .map((section) => withoutUnknown(section(facts.report), facts.report))
    .filter(hasContent)
  return html`<main><h1>Crawler report</h1><p class="lead">${lead}</p>${blocks.map(plainBlock)}${tables.map(plainTable)}<p class="quiet">${footer} The other views need scripts.</p></main>`
}

function plainBlock(block: Block): Html | false {
  if (block.kind === 'tiles')
    return html`<div class="tiles">${block.tiles.map(({ label, value, note }) => html`<div class="tile"><span>${label}</span><strong>${value}</strong><span>${note}</span></div>`)}</div>`
  return (
    block.kind === 'notes' &&
    html`<section><h2>${block.title}</h2><ul class="notes">${block.notes.map(({ text, tone }) => html`<li class="${tone}">${text}</li>`)}</ul></section>`
  )
}

const PLAIN_ROWS = 50

function plainTable({ title, sentences, columns, rows }: Section): Html {
  const kind = (cell: Cell | undefined): string => (isFigure(cell) ? 'figure' : '')
  const row = (cells: Cell[]): Html =>
    html`<tr>${cells.map((cell, at) => html`<td class="${kind(cell)}" data-label="${columns[at]}">${textOf(cell)}</td>`)}</tr>`
  return html`<section><h2>${title}</h2>${sentences.map((text) => html`<p>${text}</p>`)}
<table class="wide"><thead><tr>${columns.map((name, at) => html`<th class="${kind(rows[0]?.[at])}">${name}</th>`)}</tr></thead><tbody>${rows.slice(0, PLAIN_ROWS).map(row)}</tbody></table>
${rows.length > PLAIN_ROWS && html`<p class="quiet">The first ${PLAIN_ROWS} of ${count(rows.length)} rows.</p>`}</section>`
}
