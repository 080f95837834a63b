// test/integration/forward-auth.test.js puts real proxies in front of it.
import { once } from 'node:events'
import { existsSync, openSync } from 'node:fs'
import { Agent, createServer } from 'node:http'
import { expect, test, vi } from 'vitest'
import { Checker } from '../../packages/serve/src/checker.ts'
import { auditJson, botvouch, CLI, offlineFlags, run, scratchFile } from '../support/cli.js'
import { doctor } from '../support/doctor.js'
import { addressReads, get, getWithFiller, listen, sendRaw } from '../support/http.js'
import { awayFromMinutesEnd, startServe } from '../support/serve.js'
import { AGENTS, distinct, IMPOSTOR, offline, REAL, REAL_2, startDns, times } from '../support/world.js'

const BLOCK = ['--mode', 'block']

test('it answers with the verdict, and no answer can be cached', async () => {
  const { ask, port } = await startServe(BLOCK, { rules: { gptbot: 'refuse', googlebot: { perMinute: 2 } } })
  await awayFromMinutesEnd()
  expect([
    await ask(IMPOSTOR, { userAgent: AGENTS.browser, headers: { 'botvouch-status': 'verified' } }),
    await ask(REAL),
    await ask(REAL_2),
    await ask(REAL),
    await ask(IMPOSTOR),
    await ask(IMPOSTOR, { uri: '/robots.txt?a' }),
    await ask(IMPOSTOR, { path: '/check?/robots.txt', headers: { 'x-original-uri': '/robots.txt' } }),
    await ask(REAL, { userAgent: AGENTS.gptbot }),
  ]).toEqual([
    '200 unclaimed none',
    '200 verified googlebot',
    '200 verified googlebot',
    '429 verified googlebot',
    '403 spoofed googlebot',
    '200 spoofed googlebot',
    '403 spoofed googlebot',
    '403 unverifiable gptbot',
  ])
  for (const userAgent of [AGENTS.browser, AGENTS.inspection, AGENTS.desktop, AGENTS.gptbot]) {
    expect((await get(port, REAL, { path: '/check', userAgent })).headers['cache-control']).toBe('no-store')
  }
})

test("a visit describes the visitor's request, and audit reads it", async () => {
  const { ask, child, ended, visits, output } = await startServe()
  const headers = { 'x-forwarded-host': 'example.com', 'x-forwarded-method': 'POST' }
  expect(await ask(IMPOSTOR, { uri: '/a?key=secret', headers, userAgent: 'Googlebot \x9b' })).toBe(
    '200 spoofed googlebot',
  )
  await ask(REAL, { method: 'POST' })
  child.kill()
  expect(await ended).toBe(0)
  expect(visits()).toEqual([
    expect.objectContaining({ method: 'POST', host: 'example.com', path: '/a', action: 'block', blocked: false }),
    expect.objectContaining({ method: 'GET', path: '/page' }),
  ])
  expect(output.stdout).not.toMatch(/secret|statusCode|127\.0\.0\.1|\x9b/)
  expect((await auditJson(output.stdout)).totals).toMatchObject({ verified: 1, spoofed: 1 })
})

test.for([
  [[], `${REAL}, ${IMPOSTOR}`, '200 unverifiable googlebot'],
  [['--strict-proxy'], `${REAL}, ${IMPOSTOR}`, '403 spoofed googlebot'],
  [['--trust-proxy', `loopback,${IMPOSTOR}`], `${REAL}, ${IMPOSTOR}`, '200 verified googlebot'],
  [['--trust-proxy', '10.0.0.1'], REAL, '200 unverifiable googlebot'],
  [['--crawlers', 'openai'], IMPOSTOR, '200 unclaimed none'],
])('with %s, %s gets %s', async ([flags, from, expected]) => {
  expect(await (await startServe([...BLOCK, ...flags])).ask(from)).toBe(expected)
})

test('it takes a megabyte of headers, any number of them, and an upgrade', async () => {
  const { ask, port } = await startServe([...BLOCK, '--strict-proxy'])
  expect(await ask(REAL, { headers: { cookie: 'a'.repeat(2 ** 20) } })).toBe('200 verified googlebot')
  expect(
    await getWithFiller(
      port,
      times(5000, (n) => `a${n}: b`),
      '/check',
    ),
  ).toMatch(/^HTTP\/1.1 403/)
  expect(await ask(IMPOSTOR, { headers: { connection: 'upgrade', upgrade: 'websocket' } })).toBe(
    '403 spoofed googlebot',
  )
})

test('it says once that X-Forwarded-Uri is missing', async () => {
  const { ask, child, ended, output } = await startServe()
  for (let n = 0; n < 2; n++) await ask(REAL, { uri: '' })
  child.kill()
  await ended
  expect(output.stderr.match(/no X-Forwarded-Uri/g)).toHaveLength(1)
})

test('metrics have no label that a visitor chooses', async () => {
  const { ask, port } = await startServe()
  const samples = async () =>
    (await get(port, undefined, { path: '/metrics' })).body.match(/^botvouch_\w+_total.* [1-9]\d*$/gm).sort()
  for (let n = 0; n < 3; n++) {
    await ask(`203.0.113.${n}`, {
      uri: `/${n}`,
      userAgent: `Googlebot/${n}`,
      headers: { 'x-forwarded-host': `${n}.example` },
    })
    await ask(IMPOSTOR, { userAgent: `Tool/${n}` })
    await samples()
  }
  expect(await samples()).toEqual([
    'botvouch_host_claims_total{host="other",status="spoofed",action="block"} 3',
    'botvouch_requests_total{crawler="googlebot",status="spoofed",action="block"} 3',
    'botvouch_requests_total{crawler="none",status="unclaimed",action="pass"} 3',
    'botvouch_verdicts_total{status="spoofed",reason="no-ptr"} 3',
  ])
})

test('/health is 200 with problems too, and other paths are 404', async () => {
  const dns = await startDns()
  dns.fault = () => 'servfail'
  const { port, visits } = await startServe(BLOCK, { dns })
  const { status, body } = await get(port, IMPOSTOR, { path: '/health' })
  expect([status, JSON.parse(body).ok]).toEqual([200, false])
  expect([(await get(port, IMPOSTOR)).status, visits()]).toEqual([404, []])
})

test('the doctor asks again until a slow health check has ended', async () => {
  const dns = await startDns()
  dns.fault = () => 'silent'
  const { port } = await startServe(['--timeout', '200'], { dns })
  const { findings, untested = [] } = JSON.parse((await doctor(port, '--json')).stdout)
  expect([findings.map(({ code }) => code), untested.join()]).toEqual([
    expect.arrayContaining(['dns-unreliable']),
    expect.not.stringContaining('health'),
  ])
})

test.for(['SIGTERM', 'SIGINT'])('%s lets a check finish, and keeps its visit', async (signal) => {
  const dns = await startDns()
  dns.delayMs = 150
  // With this time-out, the test's own would end first if the open connection were waited for.
  const { ask, child, ended, visits } = await startServe(['--timeout', '60000'], { dns })
  const answer = ask(REAL_2, { agent: new Agent({ keepAlive: true }) })
  await vi.waitUntil(() => dns.queries > 0, { interval: 5 })
  child.kill(signal)
  expect([await answer, await ended, visits().length]).toEqual(['200 verified googlebot', 0, 1])
})

const LONG_VISIT = { userAgent: `Googlebot ${'a'.repeat(500_000)}` }

test('a slow reader gets every visit before the exit', async () => {
  const { ask, child, ended, visits } = await startServe()
  child.stdout.pause()
  for (let n = 0; n < 4; n++) await ask(REAL, LONG_VISIT)
  child.kill()
  setTimeout(() => child.stdout.resume(), 200)
  expect([await ended, visits().length]).toEqual([0, 4])
})

test.for([
  ['is stuck', (stdout) => stdout.pause(), /16 MB behind/],
  ['has left', (stdout) => once(stdout.destroy(), 'close'), /EPIPE/],
])('checks go on when the reader of the visits %s', async ([, breakIt, warning]) => {
  const { ask, child, output } = await startServe()
  await breakIt(child.stdout)
  const answers = []
  for (let n = 0; n < 40; n++) answers.push(await ask(REAL, LONG_VISIT))
  expect(distinct(answers)).toEqual(['200 verified googlebot'])
  await expect.poll(() => output.stderr.match(/Visits are lost.*/g)).toEqual([expect.stringMatching(warning)])
})

test.runIf(existsSync('/dev/full'))('checks go on when the disk is full', async () => {
  const { ask, output } = await startServe([], { stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'] })
  expect(distinct([await ask(REAL), await ask(REAL)])).toEqual(['200 verified googlebot'])
  await expect.poll(() => output.stderr).toContain('ENOSPC')
})

const ANY_PORT = ['--listen', '127.0.0.1:0']

test.for([
  [() => [], /--listen/],
  [() => ['--listen', '8790'], /--listen cannot be "8790"/],
  [() => ['--listen', '127.0.0.1:65536'], /--listen cannot be/],
  [async () => ['--listen', `127.0.0.1:${await listen(() => {})}`], /port is in use/],
  [() => [...ANY_PORT, '--mode', 'deny'], /--mode/],
  [() => [...ANY_PORT, '--trust-proxy', 'true'], /--trust-proxy/],
  [() => [...ANY_PORT, '--crawlers', 'gogle'], /--crawlers/],
  [() => [...ANY_PORT, '--rule', 'a'], /unknown option/],
  [() => [...ANY_PORT, '--rules', scratchFile('rules.json')], /no such file/],
  [() => [...ANY_PORT, '--rules', scratchFile('rules.json', '{\n a }')], /not JSON/],
  [() => [...ANY_PORT, '--rules', scratchFile('rules.json', '{"gtpbot":"refuse"}')], /gptbot/],
  [() => [...ANY_PORT, '--redis', 'http://a:secret@127.0.0.1'], /^(?!.*secret).*--redis is not/],
])('a wrong call exits with 2 and one line: %#', async ([flags, message]) => {
  const { code, stdout, stderr } = await botvouch(['serve', ...(await flags())])
  expect([code, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]])
})

test('a short token is refused and not shown, and an empty one is none', async () => {
  const args = [CLI, 'serve', ...ANY_PORT, ...(await offlineFlags())]
  const { code, stderr } = await run(process.execPath, args, { env: { BOTVOUCH_DOCTOR_TOKEN: 'secret' } })
  expect([code, stderr]).toEqual([2, expect.stringContaining('BOTVOUCH_DOCTOR_TOKEN')])
  expect(stderr).not.toContain('"secret"')
  const { ask } = await startServe(BLOCK, { env: { BOTVOUCH_DOCTOR_TOKEN: '' } })
  expect(await ask(IMPOSTOR, { headers: { 'botvouch-doctor': '' } })).toBe('403 spoofed googlebot')
})

test.for([{ 'content-length': '5000' }, { 'transfer-encoding': 'chunked' }])(
  'a proxy that sends %j and no body is told not to reuse the connection',
  async (headers) => {
    const { port } = await startServe()
    const lines = Object.entries(headers).map((header) => header.join(': '))
    expect(await sendRaw(port, ['POST /check HTTP/1.1', 'Host: a', ...lines])).toMatch(
      /^HTTP\/1.1 200.*Connection: close/s,
    )
  },
)

test("reads the address of the proxy's socket once, which keeps all sockets alike", async () => {
  const checker = new Checker((await offline({ trustProxy: 'loopback' })).options)
  const server = createServer((req, res) => res.writeHead(checker.check(req).status).end())
  expect(await addressReads(server)).toEqual([1])
})
