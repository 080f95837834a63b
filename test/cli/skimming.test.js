// Skimming and threads only save time. Each test compares them with parsing every line on one thread.
import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { REFERRAL_HINTS } from '../../packages/analysis/src/referrals.ts'
import { siteOf } from '../../packages/core/src/gate/index.ts'
import { compileLogFormat, hashOf, LogReader, Skimmer, TimeZone } from '../../packages/logs/src/index.ts'
import { LOG_FORMATS, toRequest } from '../bench/log-formats.js'
import { auditJson, botvouch, combined, scratchFile } from '../support/cli.js'
import { BARE_FORMATS, FORMATS, TIME } from '../support/formats.js'
import { AGENTS, IMPOSTOR, REAL, times } from '../support/world.js'

const isVisitor = (userAgent) => !userAgent.includes('Googlebot')

/** What a run learns from a log, and how many lines it parsed to learn it. */
function learn(text, needs, { skims, ...options }) {
  const { period, host } = needs
  const found = { wanted: [], addresses: new Set(), hashes: [], ofHost: 0 }
  let parsed = 0
  const skimming = skims && {
    skimmer: new Skimmer({ ...needs, ...options, isVisitor, hints: REFERRAL_HINTS, hashes: true }),
    onSkimmed({ addresses, hashes, ofHost, inScope }) {
      for (const address of addresses) found.addresses.add(address)
      found.hashes.push(...hashes)
      found.ofHost += ofHost
      return inScope
    },
  }
  const log = new LogReader('log', { ...options, ...skimming }, (entry, line) => {
    const request = entry.request()
    const isOfHost = !host || siteOf(request) === host
    parsed++
    log.days.add(request.time)
    if (needs.addresses) found.addresses.add(request.peer)
    if (isOfHost) found.ofHost++
    if (!isOfHost || (period && !(request.time >= period.since && request.time <= period.until))) return false
    if (!isVisitor(entry.userAgent) || request.referrer?.includes('google.')) found.wanted.push(line)
    return !!found.hashes.push(hashOf(line))
  })
  for (const chunk of text.match(/(?:[^\n]*\n){1,100}/g)) log.push(chunk)
  log.end()
  found.hashes.sort()
  const { read, requests, firstSkipped, days } = log
  return { parsed, learned: { ...found, read, requests, firstSkipped, days: days.days } }
}

/** Returns whether it skimmed. */
function expectSameAsParsed(text, needs, options = {}) {
  const [skimmed, plain] = [true, false].map((skims) => learn(text, needs, { ...options, skims }))
  expect(skimmed.learned).toEqual(plain.learned)
  expect(plain.learned.read).toBeGreaterThan(1100)
  return skimmed.parsed < plain.parsed
}

const NEVER_SKIMMED = ['traefik', 'haproxy', 'vercel', 'logfmt', 'datadog']

test.for([...FORMATS, ...BARE_FORMATS])('skimming %s (%#) changes nothing', ([name, line, head = '']) => {
  // Each line has its own address, since Vercel's also serves as its request id.
  const lines = times(1200, (n) => line(`198.51.${n >> 8}.${n & 255}`).replace(/google/gi, n % 10 ? 'Other' : '$&'))
  const text = `${head}${lines.join('\r\n')}\r\n`
  const zone = new TimeZone('Asia/Tokyo')
  const skims = expectSameAsParsed(text, {})
  if (line === FORMATS.find(([other]) => other === name)?.[1]) expect(skims).toBe(!NEVER_SKIMMED.includes(name))
  expectSameAsParsed(text, { period: { since: TIME, until: TIME } }, { zone })
  expectSameAsParsed(text, { host: 'example.com' })
  expectSameAsParsed(text, { addresses: true })
})

/** Ten days of a site's traffic. Only visitors come on the 8th, and nobody on the 9th. */
function traffic(length) {
  return times(length, (n) => {
    const day = Math.floor((n / length) * 9) + 1
    const isBot = n % 9 === 0 && day !== 8
    return combined(isBot ? (n % 2 ? REAL : IMPOSTOR) : `198.51.${(n >> 8) % 256}.${(n % 255) + 1}`, {
      userAgent: isBot ? (n % 5 ? AGENTS.desktop : 'curl/8.5') : AGENTS.browser,
      path: `/page-${n % 700}${n % 31 ? '' : '?utm_source=chatgpt.com'}`,
      referrer: n % 23 || day === 8 ? 'https://example.com/' : 'https://www.google.com/',
      time: `${day < 9 ? `0${day}` : 10}/Dec/2026:10:${10 + (n % 50)}:00 +0000`,
    }).trimEnd()
  })
}

describe.for(Object.entries({ ...LOG_FORMATS, vhost: { write: ({ line }) => `example.com:443 ${line}` } }))(
  'in the format %s',
  ([name, { write, head = '', flags }]) => {
    const lines = traffic(3000).map((line, n) =>
      write(toRequest(line)).replaceAll('example.com', n % 3 ? '$&' : 'B.example'),
    )
    const text = `${head}${lines.toSpliced(2500, 0, 'damaged').join('\n')}\n`
    const options = { template: flags && compileLogFormat(flags[1]) }

    test.for([
      ['no filter', {}, true],
      ['a period', { period: { since: Date.UTC(2026, 11, 5, 10, 30), until: Date.UTC(2026, 11, 8, 10, 30) } }, true],
      ['a host', { host: 'b.example' }, !['combined', 'nginx JSON'].includes(name)],
      ['addresses', { addresses: true }, name === 'combined'],
    ])('a run with %s skims if it can, and learns the same', ([, needs, skims]) => {
      expect(expectSameAsParsed(text, needs, options)).toBe(skims)
    })
  },
)

test('a header that moves the columns hides no claim', () => {
  const rows = (columns) => times(1250, () => `2026-12-01 10:00:00 ${REAL} ${columns} 200\n`).join('')
  const header = (names) => `#Fields: date time c-ip ${names} sc-status\n`
  const text = `${header('cs(User-Agent) cs(Cookie)')}${rows('Firefox -')}${header('cs(Cookie) cs(User-Agent)')}${rows('Firefox Googlebot')}`
  expect(expectSameAsParsed(text, {})).toBe(true)
})

test('a day with one visitor, between days with crawlers, is not called missing', async () => {
  const on = (day, userAgent) => combined(REAL, { userAgent, time: `0${day}/Dec/2026:10:00:00 +0000` })
  const log = on(1, AGENTS.browser).repeat(9000) + on(2, AGENTS.browser) + on(3, AGENTS.browser) + on(5).repeat(9000)
  expect((await auditJson(log)).warnings).toEqual([expect.stringMatching(/^Nothing was logged on 1 day: 2026-12-04\./)])
})

describe('threads', () => {
  /** It reports how many blocks the workers skimmed. `spoil` is code that runs on each new worker. */
  const watchWorkers = (spoil = '') => [
    '--import',
    `data:text/javascript,${encodeURIComponent(`
      import { MessagePort } from 'node:worker_threads'
      let [workers, blocks] = [0, 0]
      const { postMessage } = MessagePort.prototype
      MessagePort.prototype.postMessage = function (message, ...rest) {
        if (message?.task?.block.length) { blocks++; ${spoil} }
        return postMessage.call(this, message, ...rest)
      }
      process.on('worker', () => workers++).on('exit', () => console.error(JSON.stringify({ workers, blocks })))`)}`,
  ]
  const usageIn = (stderr) => JSON.parse(stderr.trim().split('\n').at(-1))

  const lines = traffic(250_000)
  const { write, head } = LOG_FORMATS.CloudFront
  const linesOf = (from, to, format = (line) => line) => `${lines.slice(from, to).map(format).join('\n')}\n`
  // The format changes twice, so blocks are skimmed ahead by a shape that no longer holds.
  const mixed = `${linesOf(0, 200_000)}damaged\n${head}${linesOf(200_000, 210_000, (line) => write(toRequest(line)))}${linesOf(210_000)}`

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
    const failed = await outputs(paths, ['--json', '--threads', '1'], watchWorkers('message.task.shape = {}'))
    expect(failed.texts).toEqual((await outputs(paths, ['--json', '--threads', '0'])).texts)
    expect(failed.stderr.match(/A worker thread failed/g)).toHaveLength(1)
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
})
