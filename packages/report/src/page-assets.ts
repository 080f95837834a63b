export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --quiet: #5a6475; --rule: #dfe3ea;
  --verified: #1f6fc5; --spoofed: #d4481c; --unverifiable: #98a2b3; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11151c; --card: #1a202b; --ink: #e6e9ef; --quiet: #9aa5b8; --rule: #2e3746;
    --verified: #5aa2f0; --spoofed: #ff8357; --unverifiable: #69758a; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2rem 1rem; max-width: 64rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 .25rem; font-size: 1.75rem; }
h2 { margin: 0 0 .5rem; font-size: 1.1rem; break-after: avoid; }
p { margin: .25rem 0; }
.quiet { color: var(--quiet); }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; margin: 1.25rem 0; }
section, .totals div { min-width: 0; padding: 1rem 1.25rem; border: 1px solid var(--rule); border-radius: .6rem; background: var(--card); }
section, .totals { grid-column: 1 / -1; }
@media (min-width: 40.01rem) { #googlebot:has(+ #status), #googlebot + #status { grid-column: auto; } }
ol { margin: 0; padding-left: 1.25rem; }
li + li { margin-top: .35rem; }
a, summary { color: var(--verified); font-weight: 600; cursor: pointer; }
input { width: 100%; margin-top: .5rem; padding: .4rem .6rem; border: 1px solid var(--rule); border-radius: .4rem; background: var(--page); color: inherit; font: inherit; }
details .table { max-height: 70vh; }
details th { position: sticky; top: 0; background: var(--card); }
tr[hidden] { display: none !important; }
.totals { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1rem; }
.totals strong { display: block; font-size: 2rem; line-height: 1.2; }
i { display: block; print-color-adjust: exact; }
.verified { background: var(--verified); }
.spoofed { background: var(--spoofed); }
.unverifiable { background: var(--unverifiable); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; }
.legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .4rem; border-radius: 2px; }
.columns { display: flex; gap: min(2px, .2vw); height: 9rem; margin-top: .75rem; border-bottom: 1px solid var(--rule); }
.columns div { display: flex; flex: 1; flex-direction: column-reverse; }
.columns i { min-height: 1px; }
.axis { display: flex; justify-content: space-between; font-size: .8rem; }
.bars { display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: .3rem .75rem; align-items: center; margin: .75rem 0; }
.bars div { display: flex; height: .9rem; }
.bars i { min-width: 2px; }
.bars b { text-align: right; font-weight: 500; }
.table { overflow-x: auto; margin-top: .5rem; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .5rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
@media print, (min-width: 40rem) {
  td:not(.figure) { min-width: 9rem; }
  .figure + :not(.figure) { padding-left: 1.5rem; }
}
tbody tr:last-child td { border: 0; }
th, .figure { white-space: nowrap; }
.figure { text-align: right; }
th button { padding: 0; border: 0; background: none; color: var(--quiet); font: inherit; cursor: pointer; }
[aria-sort=ascending] button::after { content: ' ↑'; }
[aria-sort=descending] button::after { content: ' ↓'; }
@media screen and (max-width: 40rem) {
  body { padding: 1rem .6rem; font-size: 14px; }
  main, .totals { grid-template-columns: 1fr; gap: .6rem; }
  .totals strong { font-size: 1.4rem; }
  section, .totals div { padding: .75rem; }
  .wide tr { display: flex; flex-wrap: wrap; gap: 0 .9rem; padding: .4rem 0; border-bottom: 1px solid var(--rule); }
  .wide tr th, .wide tr td { padding: 0; border: 0; }
  .wide td:first-child { flex-basis: 100%; font-weight: 600; }
  .wide td + td::before { content: attr(data-label) ' '; color: var(--quiet); }
}
@media print {
  :root { color-scheme: light; --page: #fff; }
  body { padding: 0; font-size: 10pt; }
  main { display: block; }
  section, .totals { margin-bottom: .75rem; }
  .totals { grid-template-columns: repeat(3, 1fr); }
  .table, details .table { overflow: visible; max-height: none; }
  input { display: none; }
  tr, .bars, .columns, #timeline, #googlebot, #status { break-inside: avoid; }
}
`

export const TABLE_SCRIPT = `
for (const folded of document.querySelectorAll('details')) {
  const search = Object.assign(document.createElement('input'), { type: 'search', placeholder: 'Search these rows' })
  search.setAttribute('aria-label', search.placeholder)
  search.addEventListener('input', () => {
    const wanted = search.value.trim().toLowerCase()
    for (const row of folded.querySelector('tbody').rows) {
      row.hidden = ![...row.cells].some((cell) => cell.textContent.toLowerCase().includes(wanted))
    }
  })
  folded.querySelector('summary').after(search)
  addEventListener('beforeprint', () => { folded.open = true })
}
for (const button of document.querySelectorAll('th button')) {
  button.addEventListener('click', () => {
    const heading = button.parentElement
    const table = heading.closest('table')
    const isFigure = heading.classList.contains('figure')
    const order = heading.getAttribute('aria-sort')
    const descending = order ? order === 'ascending' : isFigure
    const compare = (a, b) =>
      isFigure ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent, 'en', { numeric: true })
    const rows = [...table.tBodies[0].rows]
    rows.sort((a, b) => (descending ? -1 : 1) * compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex]))
    table.tBodies[0].append(...rows)
    table.querySelector('[aria-sort]')?.removeAttribute('aria-sort')
    heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending')
  })
}
`
