import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { isbot } from 'isbot'
import { cli, releasedCli, run, runNode, withCli } from './cli.js'
import { LOG_FORMATS } from './log-formats.js'
import { paired, report, timed } from './measure.js'
import { writeVariedLog } from './varied-log.js'

const ROUNDS = { rounds: 5, warmUps: 0 }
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

    for (const name of ['Caddy', 'CloudFront', 'combined']) {
      writeLog(LOG_FORMATS[name])
      await compare(`audit of a million lines, to 0.3.0: ${name}`, '≤ 1.2', timeOf(), timeOf([], judgeAsReleased))
      report('  peak memory (MB)', (await audit()).peakMb, '< 250')
    }
    const { subject: million } = await compare('  to --threads 0', '', timeOf(), timeOf(['--threads', '0']))
    report('  peak memory with --threads 0 (MB)', (await audit(['--threads', '0'])).peakMb)
    const goAccess = () =>
      timed(() => run('goaccess', [log, '--log-format=COMBINED', '--no-progress', '-o', pathOf('goaccess.json')]))
    await compare('  to GoAccess', '', timeOf(), goAccess, ONCE).catch(({ code }) =>
      report('  to GoAccess', code === 'ENOENT' ? 'not installed' : 'failed'),
    )
    const withSitemap = await audit(['--sitemap', writeSitemaps(pathOf)])
    report('  peak memory with a million sitemap URLs (MB)', withSitemap.peakMb, '< 400')

    writeLog(LOG_FORMATS.combined, 1e7)
    const { ms, peakMb } = await audit()
    report('  ten million lines, to one million', (ms / million).toFixed(1), '≤ 10')
    report('  their peak memory (MB)', peakMb, '< 250')
  })

export const benchStart = ({ lines }) =>
  withCli(async ({ pathOf, judge }) => {
    writeFileSync(pathOf('access.log'), `${lines.find((line) => /^66\.249\..*Googlebot/.test(line))}\n`)
    const cpuTimeOf = (start) => async () => (await start()).cpuMs
    for (const [work, goal, start] of [
      ['audit of one line', '≤ 7', () => judge('audit', pathOf('access.log'))],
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
