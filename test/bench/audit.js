import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { SimulatedDns } from '../../examples/demo/simulated-dns.ts'
import { LOG_FORMATS, toRequest } from './log-formats.js'
import { paired, report, timed } from './measure.js'
import { snapshot } from './traffic.js'

const run = promisify(execFile)
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

const ROUNDS = { rounds: 5, warmUps: 1 }

export async function benchAudit({ lines }) {
  const folder = mkdtempSync(join(tmpdir(), 'botvouch-bench-'))
  const [log, ranges] = [join(folder, 'access.log'), join(folder, 'ranges.json')]
  const requests = lines.map(toRequest).filter(Boolean)
  const dns = await SimulatedDns.start()
  let [peakMb, linesWritten] = [0, 0]

  async function audit(...args) {
    const command = [
      '--import',
      PRINT_PEAK_MEMORY,
      'dist/cli.mjs',
      'audit',
      ...args,
      '--dns-server',
      dns.address,
      '--ranges',
      ranges,
    ]
    const { stdout, stderr } = await run(process.execPath, command, { maxBuffer: 1e8, env: {} })
    peakMb = Math.round((Number(/\d+\s*$/.exec(stderr)) * 1024) / 1e6)
    // So that skipping lines cannot look like speed.
    if (args.includes('--json')) assert.ok(JSON.parse(stdout).lines.read >= 0.995 * linesWritten)
  }
  const timeOf =
    (...args) =>
    () =>
      timed(() => audit(...args))
  const grep = () => timed(() => run('grep', ['-ci', 'googlebot', log], { env: { ...process.env, LC_ALL: 'C' } }))

  function writeLog({ write, head = '' }, lineCount = 1e6) {
    linesWritten = lineCount
    writeFileSync(ranges, JSON.stringify(snapshot()))
    writeFileSync(log, head)
    const text = `${requests.map(write).join('\n')}\n`
    for (let n = 0; n < lineCount; n += requests.length) appendFileSync(log, text, 'latin1')
  }

  try {
    for (const [name, format] of Object.entries(LOG_FORMATS)) {
      writeLog(format)
      const { ratio, subject, baseline } = await paired(timeOf(log, '--json', ...(format.flags ?? [])), grep, ROUNDS)
      const detail = `${Math.round(subject)} ms against ${Math.round(baseline)} ms for grep`
      report(`audit, a million lines, ${name}`, ratio.toFixed(1), name === 'combined' ? '≤ 8' : '≤ 10', detail)
    }

    writeLog(LOG_FORMATS.combined)
    const { ratio, baseline } = await paired(timeOf(log, '--deny-list', 'plain'), timeOf(log, '--json'), ROUNDS)
    report('audit, --deny-list over a plain run', ratio.toFixed(1))
    writeLog(LOG_FORMATS.combined, 1e7)
    report(
      'audit, time for ten million lines over one million',
      ((await timeOf(log, '--json')()) / baseline).toFixed(1),
      '≈ 10',
    )
    report('audit, peak memory at ten million lines (MB)', peakMb, '< 200')

    writeLog(LOG_FORMATS.combined)
    await audit(log, '--json', '--sitemap', writeSitemaps(folder))
    report('audit, peak memory with a million sitemap URLs (MB)', peakMb, '< 400')
  } finally {
    dns.stop()
    rmSync(folder, { recursive: true })
  }
}

function writeSitemaps(folder) {
  const names = Array.from({ length: 20 }, (_, n) => `sitemap-${n}.xml`)
  const page = (name, n) =>
    `<url><loc>https://example.com/${name}/a-product-with-a-long-name-${n}</loc><lastmod>2026-01-01</lastmod></url>`
  for (const name of names)
    writeFileSync(
      join(folder, name),
      `<urlset>${Array.from({ length: 50_000 }, (_, n) => page(name, n)).join('\n')}</urlset>`,
    )
  const children = names.map((name) => `<sitemap><loc>https://example.com/${name}</loc></sitemap>`)
  writeFileSync(join(folder, 'index.xml'), `<sitemapindex>${children.join('')}</sitemapindex>`)
  return join(folder, 'index.xml')
}
