import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { type Report, STATUSES, type Status, sumOf } from '../../analysis/src/index.ts'
import { count, percent } from '../../terminal/src/index.ts'
import { crawlerChart, deviceChart, statusChart, timelineChart, topChart } from './charts.ts'
import { Html, html } from './html.ts'
import { STYLE, TABLE_SCRIPT } from './page-assets.ts'
import type { Cell, Section } from './section.ts'
import { method, overview, sectionsOf } from './sections.ts'

const ROWS_SHOWN = 200
/** A longer table is folded, and can be searched. */
const OPEN_ROWS = 8
/** On a phone, a table with more columns becomes a list. */
const NARROW_COLUMNS = 3

const MEANINGS: Record<Status, string> = {
  verified: 'proved by the operator’s addresses or DNS',
  spoofed: 'used a crawler’s name falsely',
  unverifiable: 'could not be proved either way',
}

const CHARTS: Record<string, (report: Report) => Html> = {
  crawlers: crawlerChart,
  googlebot: deviceChart,
  status: statusChart,
}

/** The report as one page that loads nothing. Its policy would stop a visitor's markup even if escaping failed. */
export function renderPage(report: Report): string {
  const scriptHash = createHash('sha256').update(TABLE_SCRIPT).digest('base64')
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'`
  const timeline = timelineChart(report)
  // A client has no use for the folders on the sender's machine.
  const files = report.files.map((file) => ({ ...file, name: basename(file.name) }))
  const warnings = report.warnings.map((text) =>
    report.files.reduce((rest, { name }) => rest.replaceAll(name, () => basename(name)), text),
  )

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Crawler report</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>Crawler report</h1>${overview({ ...report, files }).map((text) => html`<p class="quiet">${text}</p>`)}</header>
<main>
${warnings.length > 0 && html`<section id="warnings"><h2>Read this first</h2>${warnings.map((text) => html`<p>${text}</p>`)}</section>`}
${renderAdvice(report)}
<div class="totals">${STATUSES.map((status) => renderTotal(status, report))}</div>
${timeline && html`<section id="timeline"><h2>Claims over time</h2>${timeline}</section>`}
${sectionsOf(report).map((section) => renderSection(section, report))}
</main>
<footer class="quiet">${method(report)} Made with botvouch.</footer>
<script>${new Html(TABLE_SCRIPT)}</script>
</body>
</html>
`.source
}

function renderAdvice(report: Report): Html {
  const items = report.advice.map(({ message }) => html`<li>${message}</li>`)
  return html`<section id="advice"><h2>What to do</h2>${items.length > 0 ? html`<ol>${items}</ol>` : html`<p>This log shows nothing that needs a change.</p>`}</section>`
}

const renderTotal = (status: Status, { totals }: Report): Html =>
  html`<div><p class="legend"><span><i class="${status}"></i>${status}</span></p><strong>${count(totals[status])}</strong>
<p class="quiet">${percent(totals[status], sumOf(totals))} ${MEANINGS[status]}</p></div>`

function renderSection({ id, title, sentences, columns, rows, rowCount = rows.length }: Section, report: Report): Html {
  const heading = (name: string, index: number): Html =>
    html`<th scope="col" class="${typeof rows[0]?.[index] === 'string' ? 'text' : 'figure'}"><button type="button">${name}</button></th>`
  const body = rows
    .slice(0, ROWS_SHOWN)
    .map((row) => html`<tr>${row.map((cell, index) => renderCell(cell, columns[index]))}</tr>`)
  const table = html`<div class="table ${columns.length > NARROW_COLUMNS && 'wide'}"><table><thead><tr>${columns.map(heading)}</tr></thead><tbody>${body}</tbody></table></div>`
  const label = rowCount > body.length ? `the first ${body.length} of ${count(rowCount)}` : `all ${rows.length}`
  const folded = html`<details><summary>Show ${label} rows</summary>${table}</details>`
  return html`<section id="${id}"><h2>${title}</h2>${sentences.map((text) => html`<p>${text}</p>`)}${CHARTS[id]?.(report) ?? (rows.length > OPEN_ROWS && topChart(title, rows))}
${rows.length > OPEN_ROWS ? folded : rows.length > 0 && table}</section>
`
}

const renderCell = (cell: Cell, label: string | undefined): Html =>
  typeof cell === 'string'
    ? html`<td data-label="${label}">${cell}</td>`
    : html`<td data-label="${label}" class="figure" data-value="${cell.value}">${cell.text}</td>`
