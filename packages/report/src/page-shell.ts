import { readFileSync } from 'node:fs'
import { builtFile } from '../../files/src/index.ts'
import { type Html, html } from './html.ts'

/** What the build made of the folder `page`. */
export function pageAssets(): { script: string; style: string } {
  const read = (name: string): string => readFileSync(builtFile(`page/${name}`), 'utf8')
  return { script: read('page.js'), style: read('uPlot.min.css') + read('style.css') }
}

export const documentOf = (title: string, head: Html, body: Html): string =>
  html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${head}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
</head>
<body>
${body}
</body>
</html>
`.source

/** The page's links are relative, so that a proxy can put it in a folder. `path` is where it was asked for, with or without a last slash. */
export function dashboardPage(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1)
  const folder = name && `./${name}/`
  return documentOf(
    'botvouch',
    html`<link rel="stylesheet" href="${folder}page.css">\n<script type="module" src="${folder}page.js"></script>`,
    html`<div id="app"><noscript><main><h1>botvouch</h1><p>The dashboard needs scripts. "botvouch report" prints the same figures.</p></main></noscript></div>`,
  )
}
