import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { LOG_FORMATS, toRequest } from '../../tools/bench/log-formats.js'
import { botvouch, CLI, run, scratchFile } from '../support/cli.js'
import { traffic } from '../support/formats.js'

/** It reports how many pieces the workers were given. `spoil` is code that runs on each new worker. */
const watchWorkers = (spoil = '') => [
  '--import',
  `data:text/javascript,${encodeURIComponent(`
      import { MessagePort } from 'node:worker_threads'
      let [workers, blocks] = [0, 0]
      const { postMessage } = MessagePort.prototype
      MessagePort.prototype.postMessage = function (message, ...rest) {
        if (message?.task?.bytes) { blocks++; ${spoil} }
        return postMessage.call(this, message, ...rest)
      }
      process.on('worker', () => workers++).on('exit', () => console.error(JSON.stringify({ workers, blocks })))`)}`,
]
const usageIn = (stderr) => JSON.parse(stderr.trim().split('\n').at(-1))

const lines = traffic(200_000)
const { write, head } = LOG_FORMATS.CloudFront
const linesOf = (from, to, format = (line) => line) => `${lines.slice(from, to).map(format).join('\n')}\n`
// The format changes twice, so pieces that were read ahead must be read again.
const mixed = `${linesOf(0, 150_000)}damaged\n${head}${linesOf(150_000, 160_000, (line) => write(toRequest(line)))}${linesOf(160_000)}`

async function outputs(paths, flags, nodeFlags = watchWorkers()) {
  const urls = scratchFile('urls.csv')
  const { stdout, stderr, code } = await botvouch(['audit', ...paths, '--urls', urls, ...flags], { nodeFlags })
  expect(code, stderr).toBe(0)
  const texts = [stdout.replace(/"judgedAt": ".*"/, ''), readFileSync(urls, 'utf8').split('\n').sort().join('\n')]
  return { texts, stderr, ...usageIn(stderr) }
}

test.for(
  [
    [['--json'], [mixed]],
    [
      ['--json', '--since', '2026-12-03', '--crawlers', 'google'],
      [gzipSync(linesOf(0), { level: 1 }), linesOf(9000, 90_000)],
    ],
    [['--deny-list', 'plain'], [linesOf(0)]],
  ].map(([flags, logs]) => [flags, () => logs]),
)('audit %j gives the same with any number', { timeout: 120_000 }, async ([flags, logs]) => {
  const paths = logs().map((log, at) => scratchFile(`access-${at}.log`, log))
  const alone = await outputs(paths, [...flags, '--threads', '0'])
  expect(alone.workers).toBe(0)
  for (const threads of [1, 3]) {
    const { texts, workers, blocks } = await outputs(paths, [...flags, '--threads', `${threads}`])
    expect([texts, workers]).toEqual([alone.texts, threads])
    expect(blocks).toBeGreaterThan(0)
  }
})

test('a worker that fails loses nothing', { timeout: 120_000 }, async () => {
  const paths = [scratchFile('access.log', mixed)]
  const failed = await outputs(paths, ['--json', '--threads', '1'], watchWorkers('message.task.head = null'))
  expect(failed.texts).toEqual((await outputs(paths, ['--json', '--threads', '0'])).texts)
  expect(failed.stderr.match(/A worker thread failed/g)).toHaveLength(1)
})

test("record gives the same history, with a crawler of the site's own", { timeout: 120_000 }, async () => {
  const log = scratchFile(
    'access.log',
    linesOf(0, undefined, (line, n) => (n % 1000 ? line : line.replace(/"$/, ' Quokka"'))),
  )
  const config = scratchFile('botvouch.yaml', 'crawlers: [google, { token: Quokka, operator: zoo }]')
  const reportWith = async (threads) => {
    const flags = ['--config', config, '--history', scratchFile('botvouch.db'), '--json']
    const { stderr } = await botvouch(['record', log, ...flags, '--threads', threads], { nodeFlags: watchWorkers() })
    const { stdout } = await run(process.execPath, [
      CLI,
      'report',
      ...flags,
      '--since',
      '2026-12-01',
      '--until',
      '2026-12-10',
    ])
    return [{ ...JSON.parse(stdout), judgedAt: 0, files: 0 }, usageIn(stderr).blocks > 0]
  }
  const [report] = await reportWith('0')
  expect(report.crawlers.find(({ id }) => id === 'quokka').unverifiable).toBeGreaterThan(170)
  expect(await reportWith('1')).toEqual([report, true])
})

test('a small log starts none', async () => {
  const { workers } = await outputs([scratchFile('access.log', linesOf(0, 20_000))], ['--threads', '2'])
  expect(workers).toBe(0)
})

test.for(['-1', '17', 'all'])('--threads %s is refused', async (number) => {
  expect(await botvouch(['audit', '-', '--threads', number])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('from 0 to 16'),
  })
})
