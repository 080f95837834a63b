// What the report says about each crawler, and what it advises.
import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { auditJson, botvouch, combined, jsonLine, NOW, scratchFile } from '../support/cli.js'
import { AGENTS, DAY, IMPOSTOR, REAL, times } from '../support/world.js'

const bytespider = { ip: IMPOSTOR, ua: 'Bytespider' }
const reportOn = (requests, flags) => auditJson(requests.flat().map(jsonLine).join(''), flags)
const rowOf = (report, wanted) => report.crawlers.find(({ id }) => id === wanted)
const codesIn = ({ advice }) => advice.map(({ code }) => code)

describe('what a crawler did', () => {
  const log = [
    { ...bytespider, path: '/private/a', bytes: 700 },
    { path: '/b', status: 404, bytes: 10 },
    { ip: IMPOSTOR, path: '/private/b', status: 500, bytes: 99 },
  ]
  const robots = () => ['--robots', scratchFile('robots.txt', 'User-agent: *\nDisallow: /private/')]

  test("counts its unverifiable requests, and never an impostor's", async () => {
    const report = await reportOn(log, robots())
    expect(rowOf(report, 'bytespider')).toMatchObject({
      bytes: 700,
      robots: { requests: 1 },
      crawlBudget: { errors: 0 },
    })
    expect(rowOf(report, 'googlebot')).toMatchObject({
      bytes: 10,
      robots: { requests: 0 },
      statusCodes: [{ code: 404 }],
    })
    expect(report.paths.map(({ path }) => path)).toEqual(['/b', '/private/a'])
  })

  test('--verified-only narrows it', async () => {
    const report = await reportOn(log, [...robots(), '--verified-only'])
    expect([rowOf(report, 'bytespider').bytes, report.robots.requests, report.paths.length]).toEqual([0, 0, 1])
  })

  test('a refusal that the rules intend is no loss, but the same status for another crawler is', async () => {
    const rules = scratchFile('rules.json', '{"ai-training":"refuse"}')
    const report = await reportOn(
      [
        { ...bytespider, status: 403 },
        { path: '/a', status: 403 },
      ],
      ['--rules', rules],
    )
    expect([report.crawlBudget.errors, report.waste.urls]).toMatchObject([1, [{ url: '/a', crawlers: ['googlebot'] }]])
  })

  test("each of an impostor's claims has its count", async () => {
    const report = await reportOn(
      [AGENTS.desktop, 'Googlebot-Image', 'Googlebot-Image'].map((ua) => ({ ip: IMPOSTOR, ua })),
    )
    expect(report.spoofers[0].claims).toEqual([
      { crawler: 'googlebot-image', requests: 2 },
      { crawler: 'googlebot', requests: 1 },
    ])
  })
})

describe('URLs', () => {
  test('are one row in any spelling, and apart on two hosts', async () => {
    const spellings = ['/caf%C3%A9', '/caf%c3%a9', '/caf\\xC3\\xA9', '/%63afé'].map((path) => combined(REAL, { path }))
    expect((await auditJson(spellings.join(''))).paths).toMatchObject([{ path: '/café', requests: 4 }])
    const report = await reportOn(['A.example:8443', 'a.example', 'b.example'].map((host) => ({ host })))
    expect(report.paths).toMatchObject([
      { host: 'a.example', requests: 2 },
      { host: 'b.example', requests: 1 },
    ])
  })

  test('keep an escaped slash apart from a real one', async () => {
    expect((await reportOn([{ path: '/a%2Fb' }, { path: '/a%2fb' }, { path: '/a/b' }])).paths).toMatchObject([
      { path: '/a%2Fb', requests: 2 },
      { path: '/a/b' },
    ])
  })

  test("show no query's values, except in CSV", async () => {
    const [html, urls] = [scratchFile('report.html'), scratchFile('urls.csv')]
    const input = [200, 301, 500]
      .map((status) => jsonLine({ path: '/reset;jsessionid=hunter2?token=hunter2&hunter2', status }))
      .join('')
    const outputs = [
      await botvouch(['audit', '-', '--html', html, '--urls', urls], { input }),
      await botvouch(['audit', '-', '--json'], { input }),
    ]
    const shown = [...outputs.map(({ stdout }) => stdout), readFileSync(html, 'utf8')]
    expect(shown.map((text) => [text.includes('token='), text.includes('hunter2')])).toEqual(
      times(3, () => [true, false]),
    )
    expect(readFileSync(urls, 'utf8')).toContain('token=hunter2')
  })

  test('of each kind of waste have their own 100 rows, and the cut is stated', async () => {
    const log = [
      times(240, (n) => ({ path: `/list/${n % 120}?page=2` })),
      times(50, (n) => ({ path: `/${n}`, status: 500 })),
    ]
    const { waste, truncated, rowCounts } = await reportOn(log)
    expect([waste.urls.length, waste.urls.filter(({ kind }) => kind === 'error').length]).toEqual([150, 50])
    expect([truncated.waste, truncated.sections, rowCounts.waste]).toEqual([true, false, 170])
  })

  test("of served resources, and with the platform's own query, are no waste", async () => {
    const paths = [
      '/a.css?ver=1',
      '/a.js?v=2',
      '/a.woff2?x=1',
      '/a.png?w=3',
      '/feed/?x=1',
      '/?feed=rss2',
      '/a?X-ARR-LOG-ID=5d0c',
    ]
    const report = await reportOn(paths.map((path) => ({ path })))
    expect([report.waste.urls, report.advice]).toEqual([[], []])
    expect(report.fileTypes.map(({ type }) => type).sort()).toEqual([
      'feed',
      'font',
      'image',
      'page',
      'script',
      'style',
    ])
  })
})

describe('advice', () => {
  const robots = (status, hour, more) => ({ path: '/robots.txt', status, time: `2026-12-02T${hour}:00:00Z`, ...more })

  test.for([401, 403, 429, 503])('begins with a robots.txt that last got %d', async (status) => {
    const report = await reportOn([
      robots(status, 12),
      robots(200, 11),
      times(30, () => ({ path: '/gone', status: 404 })),
    ])
    expect(codesIn(report)[0]).toBe('robots-failing')
  })

  test.for([
    ['it has recovered', [robots(200, 12), robots(503, 11)]],
    ['there is none', [robots(404, 12)]],
    ['an impostor got the error', [robots(403, 12, { ip: IMPOSTOR })]],
  ])('says nothing of robots.txt if %s', async ([, log]) => {
    expect(codesIn(await reportOn(log))).toEqual([])
  })
})

describe('a request counts once', () => {
  const lines = times(3000, (n) =>
    combined(REAL, { path: `/${n >> 1}`, userAgent: n % 3 ? AGENTS.browser : AGENTS.desktop }),
  )
  const figures = async (...contents) => {
    const files = contents.map((content) => scratchFile('access.log', content))
    const { requests, totals, paths } = JSON.parse((await botvouch(['audit', ...files, '--json'])).stdout)
    return { requests, totals, paths }
  }
  const part = (from, to) => lines.slice(from, to).join('')

  test('in overlapping, compressed and converted copies', async () => {
    const whole = await figures(part())
    expect(whole).toMatchObject({ requests: 3000, totals: { verified: 1000 } })
    expect(await figures(part(1200), gzipSync(part(0, 2400)), part(0, 12).replaceAll('\n', '\r\n'))).toEqual(whole)
  })

  test('but equal lines within one file each count', async () => {
    expect((await figures(lines[0].repeat(2), lines[0].repeat(3))).totals.verified).toBe(3)
  })
})

describe('times', () => {
  test('days with no line at all give a warning', async () => {
    const log = [
      { time: '2026-12-01T11:00:00Z' },
      { time: '2026-12-02T10:00:00Z', ua: AGENTS.browser },
      { time: '2026-12-05T10:00:00Z' },
    ]
    expect((await reportOn(log)).warnings).toEqual([expect.stringContaining('for 2026-12-03 to 2026-12-04')])
  })

  test('--time-zone reads times with no offset, and sets where a day begins', async () => {
    const log = [{ time: '2026-12-02 00:30:00' }, { time: '2026-12-01T14:59:00Z' }, { time: '2026-12-01T15:00:00Z' }]
    const report = await reportOn(log, ['--time-zone', 'Asia/Tokyo', '--since', '2026-12-02'])
    expect(report).toMatchObject({
      period: { from: '2026-12-01T15:00:00.000Z', to: '2026-12-01T15:30:00.000Z' },
      days: [{ date: '2026-12-02', requests: 2 }],
    })
    const { stdout } = await botvouch(['audit', '-', '--time-zone', 'Asia/Tokyo'], { input: jsonLine(log[0]) })
    expect(stdout).toContain('from 2026-12-02 00:30 to 2026-12-02 00:30 Asia/Tokyo')
  })

  test('--last is the period that ends now', async () => {
    const log = [0.5, 1.5, 8].map((days) => ({ time: NOW - days * DAY }))
    const verified = async (period) => (await reportOn(log, ['--last', period])).totals.verified
    expect([await verified('24h'), await verified('7d')]).toEqual([1, 2])
  })

  test.for([
    [['--time-zone', 'Berlin'], /--time-zone cannot be/],
    [['--last', 'week'], /--last cannot be/],
    [['--last', '7d', '--since', '2026-12-01'], /--last/],
    [['--coverage', 'coverage.csv'], /needs a --sitemap/],
  ])('%j exits 2', async ([flags, cause]) => {
    expect(await botvouch(['audit', '-', ...flags], { input: jsonLine() })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    })
  })
})

describe('referrals', () => {
  const visit = (referrer, more) => combined(IMPOSTOR, { userAgent: AGENTS.browser, referrer, ...more })

  test('are counted by operator and source, also far into a log', async () => {
    const log = [
      visit('-').repeat(5000),
      visit('https://www.google.co.uk/'),
      visit('android-app://com.google.android.googlequicksearchbox/'),
      visit('https://gemini.google.com/app', { status: 304 }),
      visit('-', { path: '/a?utm_source=chatgpt.com' }),
      visit('https://chatgpt.com/', { path: '/a?utm_source=chatgpt.com' }),
    ].join('')
    expect((await auditJson(log)).referrals).toEqual([
      { operator: 'google', source: 'search', requests: 2 },
      { operator: 'openai', source: 'ai', requests: 2 },
      { operator: 'google', source: 'ai', requests: 1 },
    ])
    expect((await botvouch(['audit', '-'], { input: log + combined(REAL) })).stdout).toMatch(
      /\n {2}Google +1 +512 B +2 +1 +0\n/,
    )
  })

  test("are only a person's requests for a page that was served", async () => {
    const google = 'https://www.google.com/'
    const log = [
      visit(google, { path: '/a.png' }),
      visit(google, { status: 404 }),
      visit(google, { userAgent: 'curl/8.5.0' }),
      visit(google).replace('GET', 'POST'),
      combined(REAL, { referrer: google }),
      ...[
        'https://google.com.evil.example/',
        'https://evil.example/google.com',
        'https://mail.google.com/',
        'https://notchatgpt.com/',
      ].map((url) => visit(url)),
    ]
    expect((await auditJson(log.join(''))).referrals).toEqual([])
  })
})

describe('other bots', () => {
  test('are named by their product, whatever its version', async () => {
    const userAgents = [
      ...times(3, (n) => `Mozilla/5.0 (compatible; ZyxNewBot/1.${n}; +https://example.net/bot)`),
      ...times(2, (n) => `ZyxReader - ${n} subscribers (rss; feed-id=${n})`),
      '-',
      AGENTS.browser,
    ]
    expect(
      (await auditJson(userAgents.map((userAgent) => combined(IMPOSTOR, { userAgent })).join(''))).otherBots,
    ).toMatchObject([
      { name: 'ZyxNewBot', requests: 3, bytes: 1536 },
      { name: 'ZyxReader', requests: 2 },
      { name: '(no user agent)' },
    ])
  })

  test('of endless names keep the busiest, in a small heap', async () => {
    const log = times(300_000, (n) =>
      combined(IMPOSTOR, { userAgent: n % 100 ? `Bot${n.toString(36)}x/1.0 (+https://example.net)` : 'curl/8.5.0' }),
    )
    const { otherBots, truncated } = await auditJson(log.join(''), [], { nodeFlags: ['--max-old-space-size=64'] })
    expect([otherBots[0], truncated.otherBots]).toMatchObject([{ name: 'curl', requests: 3000 }, true])
  })
})
