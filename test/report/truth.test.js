// What a report must not claim.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { namingLine } from '../../packages/report/src/views/settings-lines.ts'
import { commandsOn, line, logFile } from '../history/support.js'
import { auditJson, botvouch, NOW, scratchFile } from '../support/cli.js'
import { listen } from '../support/http.js'
import { AGENTS, DAY, HOUR, IMPOSTOR, times } from '../support/world.js'

const reportOn = (lines, flags) => auditJson(lines.flat().join(''), flags)
const urlset = (entries) =>
  `<urlset>${entries.map(([path, lastmod = '']) => `<url><loc>https://example.com${path}</loc><lastmod>${lastmod}</lastmod></url>`).join('')}</urlset>`

test("an error's row has one status, so the rows add up to the status codes", async () => {
  const { waste, statusCodes } = await reportOn([
    times(167, () => line('/a', { status: 503, ago: 2 * HOUR })),
    line('/a', { status: 404 }),
  ])
  expect(waste.urls.map(({ status, requests }) => ({ code: status, requests })).reverse()).toEqual(statusCodes)
})

test.for([
  ['a mended page', [line('/a', { status: 500, ago: 2 * HOUR }), line('/a')], []],
  ['errors and then a 404', [line('/a', { status: 503, ago: 2 * HOUR }), line('/a', { status: 404 })], ['broken-urls']],
  ['an unproved Googlebot', [line('/'), line('/a', { ip: '10.0.0.2', status: 404 })], []],
  ['no answer', [line('/a', { status: 499 })], ['search-errors']],
  [
    'a refusal of one crawler alone',
    [line('/a', { status: 451, ago: 2 * HOUR }), line('/a', { ua: 'Googlebot-Image/1.0' })],
    ['search-blocked'],
  ],
  [
    'impostors that are blocked',
    [line('/'), line('/robots.txt', { ip: IMPOSTOR }), times(3, () => line('/', { ip: IMPOSTOR, status: 403 }))],
    [],
  ],
  ['impostors that are served', [line('/'), line('/', { ip: IMPOSTOR })], ['impostors']],
])('the advice on %s', async ([, lines, codes]) => {
  expect((await reportOn(lines)).advice.map(({ code }) => code)).toEqual(codes)
})

test("only search engines are search, and Facebook's app is a person", async () => {
  const app = '[FBAN/FB4A;FBAV/250.0.0.14.241;FBBV/186950312;FBDM/{density=2.0,width=720,height=1280};FBLC/en_US;]'
  const hosts = ['www.ecosia.org', 'www.qwant.com', 'www.startpage.com', 'www.youtube.com', 'www.anthropic.com']
  const { referrals, otherBots } = await reportOn([
    hosts.map((host) => line('/', { ua: AGENTS.browser, referer: `https://${host}/` })),
    line('/', { ua: app, referer: 'https://m.facebook.com/' }),
  ])
  expect([referrals.map(({ operator, source }) => `${operator} ${source}`), otherBots]).toEqual([
    ['anthropic other', 'ecosia search', 'google other', 'meta other', 'qwant search', 'startpage search'],
    [],
  ])
})

test("a sitemap may nest its urlset, lose a child, and carry the build's time", async () => {
  const built = urlset(times(40, (n) => [`/${n}`, new Date(NOW - n * 1000).toISOString()]))
  const port = await listen(({ url }, res) => {
    const children = ['a', 'gone'].map((name) => `<sitemap><loc>http://127.0.0.1:${port}/${name}</loc></sitemap>`)
    const body = { '/': `<sitemapindex>${children.join('')}</sitemapindex>`, '/a': `<urlset>${built}</urlset>` }[url]
    res.writeHead(body ? 200 : 410).end(body)
  })
  const { sitemap, warnings } = await reportOn(
    times(40, (n) => line(`/${n}`)),
    ['--sitemap', `http://127.0.0.1:${port}/`],
  )
  expect([sitemap.crawled, sitemap.stale, warnings]).toEqual([
    40,
    0,
    [expect.stringMatching(/gone answered 410/), expect.stringContaining('lastmod')],
  ])
})

test.for([
  [{ host: 'www.example.com' }, /is for example\.com/],
  [{ ip: '10.0.0.2' }, /no verified request of Googlebot/],
])('a sitemap that nothing matches gives the cause, and no advice: %j', async ([more, cause]) => {
  const { warnings, advice } = await reportOn(
    [line('/a', more)],
    ['--sitemap', scratchFile('sitemap.xml', urlset([['/a']]))],
  )
  expect([warnings.some((text) => cause.test(text)), advice]).toEqual([true, []])
})

test('the page to share holds no token', async () => {
  const file = scratchFile('report.html')
  const paths = ['/a?SFVTSEhVU0hIVVNISFVTSA==', '/a?HUSHhushHUSHhush12345=', '/a%3ftoken%3DHUSH', '/a%253Fkey=HUSH']
  const agents = [
    'AcmeBot/1.0 (+https://a.example/?key=HUSH)',
    'AcmeBot2 (key=HUSH)',
    'AcmeBot3 (https://me:HUSH@a.example/)',
    'AcmeBot4 (https://a.example/?HUSH)',
  ]
  await reportOn(
    [paths.map((path) => line(path, { status: 404 })), agents.map((ua) => line('/', { ua }))],
    ['--html', file],
  )
  expect(readFileSync(file, 'utf8').match(/HUSH|SFVTSE/g)).toBe(null)
})

test('a summary with no statuses shows no errors as 0, and does not call Google fine', async () => {
  const { stdout } = await botvouch(['audit', logFile(line('/', { status: undefined }))])
  expect([stdout.match(/Errors|Wasted|looks fine/g), stdout]).toEqual([
    null,
    expect.stringContaining('It is not known whether Google is fine'),
  ])
})

test.for([
  ['two whole weeks', 14, [], /Googlebot +16\d +168 +(?:0|-1)%/],
  ['a week before that is partly recorded', 11, [], /No change is shown, since 7 days of this period and 4 days/],
  [
    'a period that has not ended',
    14,
    ['--since', '2026-12-11', '--until', '2026-12-17'],
    /No change is shown, since 4 days/,
  ],
])('a steady crawl over %s', async ([, days, flags, expected]) => {
  const { record, command } = commandsOn(scratchFile('botvouch.db'))
  await record(logFile(times((days * DAY) / HOUR, (n) => line('/', { ago: n * HOUR + 60_000 }))))
  expect((await command('report', ...flags)).stdout).toMatch(expected)
})

test.for([
  ['SV1', 'Mozilla/4.0 (compatible; MSIE 6.0; Windows NT 5.1; SV1)', false],
  ['Dalvik', 'Dalvik/2.1.0 (Linux; U; Android 9)', false],
  ['TeaPriceBot', 'Mozilla/5.0 (compatible; TeaPriceBot/1.0)', true],
  ['python-requests', 'python-requests/2.32', true],
])('a line that names %s is offered only if it matches no browser', ([name, userAgent, isOffered]) => {
  expect(namingLine({ name, userAgent }) !== '').toBe(isOffered)
})
