import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { linkSync, readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { auditJson, botvouch, CLI, combined, offlineFlags, scratchFile } from '../support/cli.js'
import { AGENTS, CLOUDFLARE_EDGE, IMPOSTOR, REAL, REAL_2, reverseName, startDns, times } from '../support/world.js'

const visits = readFileSync('test/fixtures/visits-v1.jsonl', 'utf8')
const stranger = (n) => `2001:db8::${(n + 1).toString(16)}`

test('the report', async () => {
  const log = [
    combined(REAL, { userAgent: AGENTS.smartphone, path: '/a?page=2' }),
    combined(REAL_2, { userAgent: AGENTS.smartphone, path: '/old', status: 301, time: '01/Dec/2026:12:00:00 +0000' }),
    combined(REAL, { path: '/gone', status: 404, time: '01/Dec/2026:10:00:59 +0000' }),
    combined(REAL, { status: 304, time: '01/Dec/2026:10:01:00 +0000' }),
    combined(IMPOSTOR, { status: 500 }),
    combined(CLOUDFLARE_EDGE),
    combined(IMPOSTOR, { userAgent: AGENTS.browser, path: '/Googlebot' }),
    'noise\n',
  ].join('')
  const report = await auditJson(log, ['--robots', scratchFile('robots.txt', 'User-agent: *\nDisallow: /*?page')])
  expect(report).toMatchObject({
    v: 1,
    lines: { read: 7, skipped: 1 },
    totals: { verified: 4, spoofed: 1, unverifiable: 1 },
    crawlers: [{ id: 'googlebot', verified: 4, spoofed: 1, unverifiable: 1, bytes: 2560 }],
    spoofers: [{ ip: IMPOSTOR, requests: 1, reason: 'no-ptr' }],
    peak: { requestsPerMinute: 3, at: '2026-12-01T10:00:00.000Z' },
    googlebot: { smartphone: 2, desktop: 2, chromeVersions: [{ version: '141.0.7390.122', requests: 4 }] },
    crawlBudget: { errors: 1, redirects: 1 },
    robots: { requests: 1, paths: [{ crawler: 'googlebot', path: '/a?page=*' }] },
    warnings: [expect.stringMatching(/access\.log:8/), expect.stringMatching(/only a proxy's address.*--trust-proxy/)],
  })
  expect(report.paths[0]).toEqual({ path: '/a', requests: 3, errors: 0, redirects: 0 })
  expect(report.timeline.buckets.map(({ verified }) => verified)).toEqual([3, ...times(11, () => 0), 1])
})

test('each address is looked up once, failing or not, and none is overloaded', async () => {
  const dns = await startDns()
  const asked = []
  dns.fault = (name) => asked.push(name) && (name === reverseName(REAL_2) ? 'servfail' : undefined)
  const log = times(1500, (n) => combined(stranger(n)) + combined(REAL_2, { userAgent: AGENTS.mediapartners })).join('')
  const report = await auditJson(log + log, ['--timeout', '20000'], { dns })
  expect(report.totals).toEqual({ verified: 0, spoofed: 3000, unverifiable: 3000 })
  expect([stranger(7), REAL_2].map((ip) => asked.filter((name) => name === reverseName(ip)).length)).toEqual([1, 1])
})

test('an answer that came while the process was busy is not asked for again', async () => {
  const stallAfterQuery = `import { promises } from 'node:dns'
    const { prototype } = promises.Resolver, { resolvePtr } = prototype
    let hasStalled = false
    prototype.resolvePtr = function (name) {
      if (!hasStalled) setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500))
      hasStalled = true
      console.error('asks', name)
      return resolvePtr.call(this, name)
    }`
  const nodeFlags = ['--import', `data:text/javascript,${encodeURIComponent(stallAfterQuery)}`]
  const dns = await startDns()
  // So that the answer to a repeated query cannot pass for the first.
  dns.delayMs = 50
  const { stderr } = await botvouch(['audit', '-', '--timeout', '20000'], { input: combined(IMPOSTOR), nodeFlags, dns })
  expect(stderr.split('\n').filter((line) => line === `asks ${reverseName(IMPOSTOR)}`)).toHaveLength(1)
})

test('listed addresses, CDN edges and crawlers with no mask cost no DNS', async () => {
  const dns = await startDns()
  const report = await auditJson(
    combined(REAL) + combined(CLOUDFLARE_EDGE) + combined(IMPOSTOR, { userAgent: AGENTS.gptbot }),
    [],
    { dns },
  )
  expect([report.requests, dns.queries]).toEqual([3, 0])
})

test('a log with no sizes is not said to have sent 0 B', async () => {
  const log = (combined(REAL) + combined(IMPOSTOR)).replaceAll(' 512 ', ' - ')
  const { stdout } = await botvouch(['audit', scratchFile('access.log', log)])
  expect([/Impostors made 1 request\./.test(stdout), stdout.match(/0 B|Sent/)]).toEqual([true, null])
})

test('a crawler that was only impersonated was sent 0 B, with no sign', async () => {
  const log = scratchFile('access.log', combined(IMPOSTOR))
  expect((await botvouch(['audit', log])).stdout).toMatch(/were sent 0 B\./)
  expect((await auditJson(combined(IMPOSTOR))).bytes).toEqual({ verified: 0, spoofed: 512, unverifiable: 0 })
})

test('tables are bounded, keep their top rows and their errors, and say so', async () => {
  const errors = times(50, (n) => combined(REAL, { path: `/broken/${n}`, status: 500 })).join('')
  const log = times(61_000, (n) => combined(REAL, { path: `/${n}?page=1` })).join('')
  const report = await auditJson(combined(REAL, { path: '/top' }).repeat(3) + errors + log)
  expect([report.paths[0].path, report.totals.verified, report.truncated.paths]).toEqual(['/top', 61_053, true])
  expect([report.waste.onQueries, report.waste.urls.filter(({ kind }) => kind === 'error').length]).toEqual([
    61_000, 50,
  ])
  expect(report.warnings).toEqual([expect.stringContaining('too many URLs')])
})

test('visits of version 1 keep their recorded verdicts', async () => {
  const report = await auditJson(visits)
  expect(report).toMatchObject({
    totals: { verified: 1, spoofed: 1, unverifiable: 1 },
    spoofers: [{ ip: REAL, crawler: 'acmebot' }],
  })
})

test('a request that was logged as a visit and by pino-http counts once', async () => {
  const pinoHttp = JSON.stringify({
    req: { method: 'GET', remoteAddress: REAL, headers: { 'user-agent': 'Googlebot' } },
    res: {},
  })
  const report = await auditJson(`${visits}${pinoHttp}\n`)
  expect([report.requests, report.warnings[0]]).toEqual([3, expect.stringContaining('both visits and pino-http')])
})

test("a visitor's text stays text", async () => {
  const [html, csv] = [scratchFile('report.html'), scratchFile('claims.csv')]
  const log = combined(REAL, { userAgent: '=cmd();@x Googlebot\\x0A', path: '/<script>\x07\\x1B[2J\u202e' })
  const { stdout } = await botvouch(['audit', '-', '--html', html, '--csv', csv], { input: log })
  expect(stdout).toContain('/%3Cscript%3E\\u{7}\\u{1b}[2J\\u{202e}')
  expect(readFileSync(html, 'utf8')).toContain('"/%3Cscript%3E\\u0007\\u001b[2J\\u202e"')
  expect(readFileSync(csv, 'utf8').split('\n')).toEqual([
    'time,ip,crawler,operator,device,verdict,reason,hostname,method,path,status_code,bytes,user_agent,host,duration_ms',
    `2026-12-01T10:00:00.000Z,${REAL},googlebot,google,desktop,verified,ranges,,GET,/<script>\\u{7}\\u{1b}[2J\\u{202e},200,512,"'=cmd();@x Googlebot\\u{a}",,`,
    '',
  ])
})

test('sizes round up to the next unit, and columns line up under wide characters', async () => {
  const log = combined(REAL, { path: '/東京' }).replace(' 512 ', ' 999448 ') + combined(REAL, { path: '/kobe' })
  const { stdout } = await botvouch(['audit', '-'], { input: log })
  expect(stdout).toContain('were sent 1.0 MB.')
  expect(stdout.match(/(?<=\/東京).*/)[0]).toBe(stdout.match(/(?<=\/kobe).*/)[0])
})

describe('a forgotten proxy', () => {
  const EDGE = '198.51.100.7'
  const via = (forwardedFor) => combined('127.0.0.1').replace('\n', ` "${forwardedFor}"\n`)
  const log = via(REAL) + via(`${REAL}, ${EDGE}`) + via(IMPOSTOR) + via('203.0.113.1, 198.51.100.8')

  test.for([
    [[], { verified: 1, spoofed: 2, unverifiable: 1 }, [IMPOSTOR]],
    [['--strict-proxy'], { verified: 1, spoofed: 3, unverifiable: 0 }, [EDGE, IMPOSTOR, '198.51.100.8']],
  ])('with %j gives %j, and denies %j', async ([flag, totals, denied]) => {
    const flags = ['--trust-proxy', 'loopback', ...flag]
    expect((await auditJson(log, flags)).totals).toMatchObject(totals)
    const { stdout } = await botvouch(['audit', '-', '--deny-list', 'plain', ...flags], { input: log })
    expect(stdout.match(/^[^#\n].*/gm)).toEqual(denied)
  })
})

describe('the deny list', () => {
  test('holds only addresses that did nothing but lie', async () => {
    const dns = await startDns({ '203.0.113.3': 'a.yandex.com' })
    const log = [
      combined(REAL),
      combined(IMPOSTOR),
      combined('2001:DB8::9'),
      combined('203.0.113.1') + combined('::ffff:203.0.113.1', { userAgent: AGENTS.browser }),
      combined('203.0.113.2'),
      combined('203.0.113.3'),
      combined('203.0.113.4') + combined('203.0.113.4', { userAgent: 'Chrome-Lighthouse' }),
      visits,
    ].join('')
    const lists = { 'https://openai.com/gptbot.json': ['203.0.113.2'] }
    const { stdout } = await botvouch(['audit', '-', '--deny-list', 'plain', '--crawlers', 'google'], {
      input: log,
      dns,
      lists,
    })
    expect(stdout).toMatch(/^# .* on \d{4}-\d\d-\d\d/)
    expect(stdout.match(/^[^#\n].*/gm)).toEqual([IMPOSTOR, '2001:db8::9'])
  })

  test('is refused when nothing verified', async () => {
    const result = await botvouch(['audit', '-', '--deny-list', 'nginx'], { input: combined(IMPOSTOR) })
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('nothing in the log verified') })
  })
})

describe('a wrong call', () => {
  test.for([
    [['missing.log'], '', /cannot read missing\.log: no such file/],
    [['test'], '', /it is a folder/],
    [['-'], '', /empty/],
    [['-'], combined(REAL, { userAgent: '-' }), /no user agents/],
    [['-', '--format', 'caddy'], combined(REAL), /not in the caddy format/],
    [['-', '--format', 'cady'], '', /cady.*caddy/],
    [['-', '--trust-proxy', 'true'], '', /--trust-proxy cannot be "true"/],
    [['-', '--crawlers', 'gogle'], '', /--crawlers cannot be "gogle"/],
    [['-', '--timeout', '1s'], '', /--timeout/],
    [['-', '--ranges', 'package.json'], '', /not a range snapshot/],
    [['-', '--html', 'missing/report.html'], '', /cannot write missing\/report\.html/],
    [['-', '--jsno'], '', /--jsno/],
  ])('%j exits 2 with one line', async ([args, input, cause]) => {
    const { code, stdout, stderr } = await botvouch(['audit', ...args], { input })
    expect([code, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(cause)]])
  })

  test('never overwrites an input, under any name', async () => {
    const log = scratchFile('access.log', combined(REAL))
    linkSync(log, `${log}.link`)
    const { code, stderr } = await botvouch(['audit', log, '--csv', `${log}.link`])
    expect([code, stderr, readFileSync(log, 'utf8')]).toEqual([
      2,
      expect.stringContaining('would overwrite the input'),
      combined(REAL),
    ])
  })

  test('leaves an old output whole, and no draft', async () => {
    const csv = scratchFile('claims.csv', 'old')
    await botvouch(['audit', '-', '--csv', csv], { input: 'not a log' })
    expect([readFileSync(csv, 'utf8'), readdirSync(dirname(csv))]).toEqual(['old', ['claims.csv']])
  })
})

test('a closed pipe ends quietly', async () => {
  const child = spawn(process.execPath, [
    CLI,
    'audit',
    scratchFile('access.log', combined(REAL)),
    ...(await offlineFlags()),
  ])
  child.stdout.destroy()
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]])
})

test("the summary, the page and the JSON show no query's values, and the CSV keeps them", async () => {
  const paths = ['/reset?token=SECRET', '/reset?SECRET', '/reset;jsessionid=SECRET', '/reset?a=1&b=SECRET=x#SECRET']
  const lines = paths.flatMap((path) => [200, 302, 404].map((status) => combined(REAL, { path, status })))
  const robots = scratchFile('robots.txt', 'User-agent: *\nDisallow: /reset')
  const call = ['audit', scratchFile('access.log', lines.join('')), '--robots', robots]
  const [page, csv] = [scratchFile('report.html'), scratchFile('claims.csv')]
  const shared = [await botvouch([...call, '--html', page, '--csv', csv]), await botvouch([...call, '--json'])]
  for (const text of [...shared.map(({ stdout }) => stdout), readFileSync(page, 'utf8')]) {
    expect([text.includes('/reset?token=*'), text.includes('SECRET')]).toEqual([true, false])
  }
  expect(readFileSync(csv, 'utf8')).toContain('/reset?token=SECRET')
})
