import assert from 'node:assert/strict'
import { appendFileSync, writeFileSync } from 'node:fs'
import { cli, run, runNode, withCli } from './cli.js'
import { LOG_FORMATS, toRequest } from './log-formats.js'
import { paired, report, timed } from './measure.js'

const ROUNDS = { rounds: 5, warmUps: 0 }
/** For a goal that lies within the noise of a few rounds. */
const MANY_ROUNDS = { rounds: 31, warmUps: 0 }
const GOALS = { combined: '≤ 6', CloudFront: '≤ 10', '--log-format': '' }
const times = ({ subject, baseline }) => `${Math.round(subject)} ms against ${Math.round(baseline)} ms`

/** A log that is repeated suits every cache. This is the other extreme. */
const withNewTexts = (text, repeat) =>
  text
    .replaceAll('"GET /', `"GET /v${repeat}/`)
    .replace(/(?<=Chrome\/|Firefox\/)\d+/g, (version) => Number(version) + repeat)

export const benchAudit = ({ lines }) =>
  withCli(async ({ pathOf, judge }) => {
    const log = pathOf('access.log')
    const requests = lines.map(toRequest).filter(Boolean)
    let linesWritten = 0

    function writeLog({ write, head = '', vary = (text) => text }, lineCount = 1e6) {
      linesWritten = lineCount
      writeFileSync(log, head)
      const text = `${requests.map(write).join('\n')}\n`
      for (let n = 0; n < lineCount; n += requests.length)
        appendFileSync(log, vary(text, n / requests.length), 'latin1')
    }
    async function audit(...flags) {
      const result = await judge('audit', log, '--json', ...flags)
      // So that skipping lines cannot look like speed.
      assert.ok(JSON.parse(result.stdout).lines.read >= 0.995 * linesWritten)
      return result
    }
    const timeOf =
      (...flags) =>
      async () =>
        (await audit(...flags)).ms
    const grep = () => timed(() => run('grep', ['-ci', 'googlebot', log], { env: { ...process.env, LC_ALL: 'C' } }))
    async function compare(work, goal, subject, baseline, rounds = ROUNDS) {
      const result = await paired(subject, baseline, rounds)
      report(work, result.ratio.toFixed(2), goal, times(result))
      return result
    }

    for (const [name, format] of Object.entries(LOG_FORMATS)) {
      writeLog(format)
      await compare(
        `audit of a million lines, to grep: ${name}`,
        GOALS[name] ?? '≤ 8',
        timeOf(...(format.flags ?? [])),
        grep,
        name === 'combined' ? MANY_ROUNDS : ROUNDS,
      )
    }
    writeLog({ ...LOG_FORMATS.combined, vary: withNewTexts })
    await compare('  combined, with new URLs and browsers in each repeat', '', timeOf(), grep)
    writeLog({ ...LOG_FORMATS.combined, vary: withNewTexts }, 1e7)
    report('  peak memory for ten million of those (MB)', (await audit()).peakMb, '< 250')
    writeLog({ write: ({ line }) => `example.com:443 ${line}` })
    await compare('  --host, to no filter', '≤ 1.05', timeOf('--host', 'example.com'), timeOf(), MANY_ROUNDS)
    writeLog(LOG_FORMATS.combined)
    const { baseline } = await compare(
      '  --since, to no filter',
      '≤ 1.05',
      timeOf('--since', '2000-01-01'),
      timeOf(),
      MANY_ROUNDS,
    )
    await compare('  to --threads 0', '', timeOf(), timeOf('--threads', '0'), MANY_ROUNDS)
    writeFileSync(pathOf('other.log'), `${lines[0]}\n`)
    await compare('  beside another log, to alone', '', timeOf(pathOf('other.log')), timeOf())
    const goAccess = () =>
      timed(() => run('goaccess', [log, '--log-format=COMBINED', '--no-progress', '-o', pathOf('goaccess.json')]))
    await compare('  to GoAccess', '', timeOf(), goAccess, { rounds: 1, warmUps: 0 }).catch(({ code }) =>
      report('  to GoAccess', code === 'ENOENT' ? 'not installed' : 'failed'),
    )
    report(
      '  peak memory with a million sitemap URLs (MB)',
      (await audit('--sitemap', writeSitemaps(pathOf))).peakMb,
      '< 400',
    )

    writeLog(LOG_FORMATS.combined, 1e7)
    const { ms, peakMb } = await audit()
    report('  ten million lines, to one million', (ms / baseline).toFixed(1), '≤ 10')
    report('  their peak memory (MB)', peakMb, '< 250')
    report('  to --threads 0', (ms / (await audit('--threads', '0')).ms).toFixed(2))
    report('  to grep', (ms / (await grep())).toFixed(1))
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
