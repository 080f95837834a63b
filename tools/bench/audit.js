import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { isbot } from 'isbot'
import { cli, releasedCli, run, runNode, withCli } from './cli.js'
import { LOG_FORMATS } from './log-formats.js'
import { paired, report, timed } from './measure.js'
import { writeVariedLog } from './varied-log.js'

const ROUNDS = { rounds: 3, warmUps: 0 }
const ONCE = { rounds: 1, warmUps: 0 }
const times = ({ subject, baseline }) => `${Math.round(subject)} ms against ${Math.round(baseline)} ms`

export const benchAudit = ({ lines }) =>
  withCli(async ({ pathOf, judge, offline }) => {
    const log = pathOf('access.log')
    const released = await releasedCli()
    const judgeAsReleased = (...args) => runNode(released, ...args, ...offline)
    let linesWritten = 0

    function writeLog(format, lineCount = 1e6) {
      linesWritten = lineCount
      writeVariedLog(log, lines, format, lineCount, isbot)
    }
    async function audit(flags = [], command = judge) {
      const result = await command('audit', log, '--json', ...flags)
      // So that skipping lines cannot look like speed.
      assert.ok(JSON.parse(result.stdout).lines.read >= 0.995 * linesWritten)
      return result
    }
    const timeOf = (flags, command) => async () => (await audit(flags, command)).ms
    async function compare(work, goal, subject, baseline, rounds = ROUNDS) {
      const result = await paired(subject, baseline, rounds)
      report(work, result.ratio.toFixed(2), goal, times(result))
      return result
    }

    for (const name of ['CSV', 'HAProxy', 'Docker', 'Caddy', 'CloudFront', 'combined']) {
      writeLog(LOG_FORMATS[name])
      await compare(
        `audit of a million lines, to 0.3.0: ${name}`,
        '≤ 1.2',
        timeOf(),
        timeOf([], judgeAsReleased),
        name === 'combined' ? ROUNDS : ONCE,
      )
      report('  peak memory (MB)', (await audit()).peakMb, '< 250')
    }
    const { subject: million } = await compare('  to --threads 0', '', timeOf(), timeOf(['--threads', '0']))
    report('  peak memory with --threads 0 (MB)', (await audit(['--threads', '0'])).peakMb)
    const goAccess = () =>
      timed(() => run('goaccess', [log, '--log-format=COMBINED', '--no-progress', '-o', pathOf('goaccess.json')]))
    const duckDb = () => timed(() => run('duckdb', ['-c', threeGroupings(log)]))
    for (const [name, goal, peer] of [
      ['GoAccess', '≤ 0.2', goAccess],
      ['DuckDB', '≤ 3', duckDb],
    ])
      await compare(`  to ${name}`, goal, timeOf(), peer, ONCE).catch(({ code }) =>
        report(`  to ${name}`, code === 'ENOENT' ? 'not installed' : 'failed'),
      )
    const withSitemap = await audit(['--sitemap', writeSitemaps(pathOf)])
    report('  with a million sitemap URLs, to without', (withSitemap.ms / million).toFixed(1))
    report('  peak memory with a million sitemap URLs (MB)', withSitemap.peakMb, '< 400')

    writeLog(LOG_FORMATS.combined, 1e7)
    const { ms, peakMb } = await audit()
    report('  ten million lines, to one million', (ms / million).toFixed(1), '≤ 10')
    report('  their peak memory (MB)', peakMb, '< 250')
  })

/** The least that any report needs. */
const threeGroupings = (
  log,
) => `CREATE TABLE l AS FROM read_csv('${log}', delim = ' ', header = false, all_varchar = true, ignore_errors = true);
  ${['column0', 'column5', 'column9'].map((column) => `SELECT ${column}, count(*) AS n FROM l GROUP BY 1 ORDER BY n DESC LIMIT 10;`).join('')}`

export const benchImpostors = () =>
  withCli(async ({ pathOf, offline }) => {
    const time = new Date().toUTCString().replace(/^\w+, (\d+) (\w+) (\d+) (\S+) GMT$/, '$1/$2/$3:$4 +0000')
    const lineOf = (n) =>
      `11.${n % 251}.${Math.floor(n / 251)}.7 - - [${time}] "GET / HTTP/1.1" 200 1 "-" "Googlebot"\n`
    writeFileSync(pathOf('access.log'), Array.from({ length: 50_000 }, (_, n) => lineOf(n)).join(''))
    const timeWith = (cli) => async () => {
      const { stdout, ms } = await runNode(cli, 'audit', pathOf('access.log'), '--json', ...offline)
      assert.equal(JSON.parse(stdout).totals.spoofed, 50_000)
      return ms
    }
    const result = await paired(timeWith('dist/cli.mjs'), timeWith(await releasedCli()), ONCE)
    report('audit of 50,000 different impostors, to 0.3.0', result.ratio.toFixed(2), '≤ 0.5', times(result))
  })

export const benchStart = ({ lines }) =>
  withCli(async ({ pathOf, judge }) => {
    writeFileSync(pathOf('access.log'), `${lines.find((line) => /^66\.249\..*Googlebot/.test(line))}\n`)
    const history = ['--history', pathOf('botvouch.db')]
    const cpuTimeOf = (start) => async () => (await start()).cpuMs
    for (const [work, goal, start] of [
      ['audit of one line', '≤ 7', () => judge('audit', pathOf('access.log'))],
      ['record of one line', '', () => judge('record', pathOf('access.log'), ...history)],
      ['report', '', () => cli('report', ...history)],
      ['alerts', '', () => cli('alerts', ...history)],
      ['check', '', () => judge('check', '66.249.66.1')],
      ['--version', '≤ 3', () => cli('--version')],
    ]) {
      const result = await paired(
        cpuTimeOf(start),
        cpuTimeOf(() => runNode('-e', '0')),
        { rounds: 15, warmUps: 1 },
      )
      report(`${work}, to node -e 0, in CPU time`, result.ratio.toFixed(1), goal, times(result))
    }
  })

function writeSitemaps(pathOf) {
  const names = Array.from({ length: 20 }, (_, n) => `sitemap-${n}.xml`)
  const page = (name, n) =>
    `<url><loc>https://example.com/${name}/a-product-with-a-long-name-${n}</loc><lastmod>2026-01-01</lastmod></url>`
  for (const name of names)
    writeFileSync(
      pathOf(name),
      `<urlset>${Array.from({ length: 50_000 }, (_, n) => page(name, n)).join('\n')}</urlset>`,
    )
  const children = names.map((name) => `<sitemap><loc>https://example.com/${name}</loc></sitemap>`)
  writeFileSync(pathOf('index.xml'), `<sitemapindex>${children.join('')}</sitemapindex>`)
  return pathOf('index.xml')
}
