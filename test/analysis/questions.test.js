// Filters, the table of URLs, and logs that cannot prove an impostor.
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { auditJson, botvouch, combined, NOW, jsonLine as request, scratchFile } from '../support/cli.js'
import { AGENTS, DAY, GOOGLE_LISTS, IMPOSTOR, REAL, REAL_2, reverseName, startDns, times } from '../support/world.js'

const reasonsIn = ({ unverifiableReasons }) =>
  Object.fromEntries(unverifiableReasons.map(({ reason, requests }) => [reason, requests]))

describe('filters', () => {
  const log = [
    request({ time: '2026-12-01T23:59:59.999Z', host: 'Example.COM.:443' }),
    request({ time: '2026-12-02T01:00:00+02:00', path: 'https://example.com/a' }),
    request({ time: '2026-12-02T00:00:00Z', host: 'shop.example.com' }),
    request({ ua: AGENTS.browser, host: 'example.com' }),
  ].join('')

  test.for([
    [['--until', '2026-12-01'], 2, 2],
    [['--since', '2026-12-02'], 1, 2],
    [['--since', '2026-12-01T23:30', '--until', '2026-12-02T01:00:00+01:00'], 2, 2],
    [['--host', 'https://EXAMPLE.com/'], 2, 3],
  ])('%j keeps %d claims of %d requests', async ([flags, verified, requests]) => {
    expect(await auditJson(log, flags)).toMatchObject({
      totals: { verified },
      requests,
      lines: { read: 4 },
      warnings: [],
    })
  })

  test.for([
    [log, ['--since', '2026-02-30'], /--since cannot be/],
    [log, ['--until', '01/12/2026'], /--until cannot be/],
    [log, ['--since', '2026-12-02', '--until', '2026-12-01'], /ends before it begins/],
    [log, ['--host', 'example.org'], /in no line.*shop\.example\.com/],
    [combined(REAL), ['--host', 'example.com'], /names no hosts/],
    [request({ time: '01/02/2026 10:00' }), ['--since', '2026-01-01'], /no times that can be read/],
  ])('case %# exits 2', async ([input, flags, cause]) => {
    expect(await botvouch(['audit', '-', ...flags], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    })
  })
})

test('the report has categories, waste, sections and response times', async () => {
  const log = [
    request({ path: '/shop/a?colour=red&size=1', duration_ms: 10 }),
    request({ path: '/shop/a?colour=blue&size=2', duration_ms: 30 }),
    request({ path: '/blog/gone?x=1', status: 404, duration_ms: 2000 }),
    request({ path: '/old', status: 301 }),
    request({ ua: 'Bytespider' }),
  ]
  expect(await auditJson(log.join(''))).toMatchObject({
    categories: [
      { category: 'search', verified: 4 },
      { category: 'ai-training', unverifiable: 1 },
    ],
    waste: {
      withQuery: 3,
      urls: [
        { url: '/shop/a?colour=*&size=*', kind: 'query', requests: 2 },
        { url: '/blog/gone?x=*', kind: 'error', status: 404 },
        { url: '/old', kind: 'redirect', status: 301 },
      ],
    },
    sections: [
      { section: '/', requests: 2, redirects: 1 },
      { section: '/shop/', requests: 2, averageMs: 20 },
      { section: '/blog/', errors: 1 },
    ],
    responseTimes: { requests: 3, medianMs: expect.closeTo(30, 0), maxMs: 2000 },
  })
})

test('--urls has the last crawl of each URL, and --csv ends with the host and the duration', async () => {
  const [urls, csv] = [scratchFile('urls.csv'), scratchFile('all.csv')]
  const at = (day, status) =>
    request({ time: `2026-12-0${day}T00:00:00Z`, path: '/a?b', status, host: 'Example.com', request_time: 0.25 })
  await auditJson(at(2, 200) + at(3, 404) + at(1, 301) + request({ path: '=1+1' }) + request({ ip: IMPOSTOR }), [
    '--urls',
    urls,
    '--csv',
    csv,
  ])
  expect(readFileSync(urls, 'utf8').split('\n')).toEqual([
    'url,crawler,requests,lastCrawled,lastStatus,firstCrawled,errors,host,scheme,verified',
    '/a?b,googlebot,3,2026-12-03T00:00:00.000Z,404,2026-12-01T00:00:00.000Z,1,example.com,,3',
    expect.stringMatching(/^'=1\+1,googlebot,1,/),
    '',
  ])
  expect(readFileSync(csv, 'utf8')).toMatch(/,user_agent,host,duration_ms\n.*,example\.com,250\n/)
})

describe('anonymised addresses', () => {
  const lists = { [GOOGLE_LISTS.common]: ['66.249.66.0/25', '66.249.66.128/25', '66.249.67.0/25', '66.249.0.0/24'] }
  const masked = ['66.249.66.0', '66.249.67.0', '203.0.113.0', '2001:db8:1::'].map((ip) => combined(ip)).join('')

  test('are verified only if their whole network is listed, and are never looked up', async () => {
    const dns = await startDns()
    const report = await auditJson(masked, [], { lists, dns })
    expect([report.totals.verified, reasonsIn(report), dns.queries]).toEqual([1, { 'masked-address': 3 }, 0])
    expect(report.warnings).toEqual([expect.stringContaining('anonymised')])
  })

  test('stand for a wider network when two octets are zero', async () => {
    expect(reasonsIn(await auditJson(combined('66.249.0.0') + combined('203.1.0.0'), [], { lists }))).toEqual({
      'masked-address': 2,
    })
  })

  test('are noticed when they start late in a log', async () => {
    const log =
      times(1000, (n) => combined(`198.51.${n % 200}.7`, { userAgent: 'A' })).join('') +
      times(50, (n) => combined(`203.0.${n}.0`)).join('')
    expect((await auditJson(log)).totals.spoofed).toBeLessThan(8)
  })
})

test("today's lists and DNS do not make an old request spoofed", async () => {
  const ago = (days, more) => request({ time: NOW - days * DAY, ip: IMPOSTOR, ua: AGENTS.gptbot, ...more })
  const lists = { 'https://openai.com/gptbot.json': ['192.0.2.1'] }
  const report = await auditJson(
    ago(29) + ago(31) + ago(600, { ip: '192.0.2.1' }) + ago(364, { ua: 'Googlebot' }) + ago(366, { ua: 'Googlebot' }),
    [],
    { lists },
  )
  expect([report.totals, reasonsIn(report)]).toEqual([{ verified: 1, spoofed: 2, unverifiable: 2 }, { 'too-old': 2 }])
})

describe('slow DNS', () => {
  test('a silent zone does not stop the reading', async () => {
    const dns = await startDns()
    const asked = []
    dns.fault = (name) => asked.push(name) && (name === reverseName(IMPOSTOR) ? 'silent' : undefined)
    const csv = scratchFile('all.csv')
    const log = combined(IMPOSTOR) + combined(REAL).repeat(20_000) + combined(REAL_2)
    const { totals } = await auditJson(log, ['--timeout', '4000', '--csv', csv], { dns })
    expect(totals).toEqual({ verified: 20_001, spoofed: 0, unverifiable: 1 })
    // The last line was looked up while the first one's query was still being repeated.
    expect(asked.indexOf(reverseName(REAL_2))).toBeLessThan(asked.lastIndexOf(reverseName(IMPOSTOR)))
  })

  test.for([
    ['a dead resolver is given up', () => true, 1],
    ["impostors' silent zones are not", (name) => name.endsWith('.0.203.in-addr.arpa'), 0],
  ])('%s', async ([, isSilent, warnings]) => {
    const dns = await startDns()
    const asked = new Set()
    dns.fault = (name) => asked.add(name) && (isSilent(name) ? 'silent' : undefined)
    const input = times(400, (n) => combined(`203.0.${n >> 7}.${(n & 127) + 1}`)).join('')
    const { stderr } = await botvouch(['audit', '-', '--json', '--timeout', '200'], { input, dns })
    expect([stderr.split('not asked again').length - 1, asked.size >= 400]).toEqual([warnings, warnings === 0])
  })
})

test.for([
  [['--since', '2026-12-02'], 2000],
  [['--until', '2026-12-01', '--host', 'a.example'], 500],
  [['--host', 'b.example'], 1500],
])('with %j, visitors count as crawlers do', async ([flags, requests]) => {
  const lineOf = (n) =>
    `${n % 2 ? 'A' : 'b'}.example:443 ${combined(REAL, { userAgent: n % 50 ? AGENTS.browser : AGENTS.desktop, time: `0${1 + (n % 3)}/Dec/2026:${10 - (n % 3)}:00:00 +0000`.replace(/:(\d):/, ':0$1:') })}`
  expect(await auditJson(times(3000, lineOf).join(''), flags)).toMatchObject({
    requests,
    lines: { read: 3000 },
    warnings: [],
  })
})
