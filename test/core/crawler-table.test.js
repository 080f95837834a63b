import { readdirSync, readFileSync } from 'node:fs'
import { classify, createVerifier, listCrawlers, robotsTxt } from 'botvouch'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { builtInTable, defineCrawler } from '../../packages/core/src/crawlers/index.ts'
import { checkRow, definitionOf, readRows, SHIPPED_ROWS, shippedText } from '../../tools/crawlers/table-files.js'
import { run, scratchFile } from '../support/cli.js'

const rows = readRows()
const sampleOf = ({ sample, composedSample }) => sample ?? composedSample
const hasMethod = ({ rangesUrl, hosts, prefixes }) => Boolean(rangesUrl ?? hosts ?? prefixes)

test('rows.json is up to date ("npm run crawlers:write" rewrites it)', () => {
  expect(readFileSync(SHIPPED_ROWS, 'utf8')).toBe(shippedText(rows))
  expect(listCrawlers().length).toBe(rows.length)
})

test("each row would be the same crawler in a user's settings", () => {
  const withoutService = (crawlers) => JSON.stringify(crawlers).replace(/(?<=\/sail)#[\w-]+/g, '')
  expect(withoutService(rows.map(definitionOf).map(defineCrawler))).toBe(withoutService(builtInTable().rows))
})

test('each sample gives its own row', () => {
  expect(
    rows.filter((row) => classify(sampleOf(row))?.id !== row.token.toLowerCase()).map(({ token }) => token),
  ).toEqual([])
})

test('no row shadows another', () => {
  // With no method, a longer token would be a way for an impostor to name a crawler and pass.
  const shadows = rows
    .filter((row) => !hasMethod(row))
    .flatMap(({ token }) =>
      rows
        .filter((other) => hasMethod(other) && !other.inconclusive && new RegExp(`^${other.token}\\W`, 'i').test(token))
        .map((other) => `${token} ${other.token}`),
    )
  expect(shadows).toEqual([])
  // The older Pinterest string is the one row that shares its group of robots.txt.
  const groups = listCrawlers().flatMap(({ id, robotsTokens: [own] }) =>
    own && id !== 'pinterest/0.2' ? own.toLowerCase() : [],
  )
  expect(groups.filter((group, at) => groups.indexOf(group) < at)).toEqual([])
})

test.for([
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Code/1.96.2 Chrome/128.0.6613.186 Electron/32.2.6 Safari/537.36',
  'Mozilla/5.0 (Linux; Android 13; CUBOT KingKong 9) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36 DaumApps/7.1',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 [LinkedInApp]/9.29 Snapchat/12.8',
  'Feedbin/52 CFNetwork/1490.0.4 Darwin/23.2.0',
  "Devin's iPad",
  'WhatsApp/2.24.6.77 A',
  'Stripe/1.0 (+https://stripe.com/docs/webhooks)',
  "Mozilla/5.0 (compatible; Let's Encrypt validation server; +https://www.letsencrypt.org)",
  'TwilioProxy/1.1',
  'Slackbot 1.0 (+https://api.slack.com/robots)',
  'Mattermost-Bot/1.1',
  'Google-Certificates-Bridge',
  'Mozilla/5.0 (Android 14; Mobile; rv:120.0) Gecko/120.0 Firefox/120.0 Freespoke/2.0.0',
  'Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) FxiOS/120.0 Mobile/15E148 Freespoke/2.0.0',
  'Scrapy/2.11 (+https://scrapy.org)',
  'WordPress/6.7.1; https://example.com',
])('%s is no claim', (userAgent) => {
  expect(classify(userAgent)).toBeUndefined()
})

test('no sample or source is shipped', () => {
  const shipped = readdirSync('dist', { recursive: true }).filter((name) => /\.[cm]js$/.test(name))
  expect(
    shipped.filter((name) =>
      /composedSample|crawler-user-agents|about\.censys\.io/.test(readFileSync(`dist/${name}`, 'utf8')),
    ),
  ).toEqual([])
})

test("a user's row corrects a built-in one, with no release", async () => {
  const crawlers = [
    'all',
    {
      token: 'CensysInspect',
      operator: 'censys',
      category: 'monitor',
      prefixes: ['192.0.2.0/24'],
      inconclusive: true,
      robotsTokens: ['Censys', '*'],
    },
  ]
  const verifier = createVerifier({ crawlers, dns: false, ranges: false })
  const statusOf = async (ip) => (await verifier.verify({ ip, userAgent: 'CensysInspect/1.1' })).status
  expect([await statusOf('192.0.2.1'), await statusOf('203.0.113.1')]).toEqual(['verified', 'unverifiable'])
  expect(robotsTxt({ crawlers, rules: { censys: 'refuse' } })).toBe('User-agent: Censys\nDisallow: /\n')
})

test.for([
  [{ robotsTokens: ['*'] }, /own token first/],
  [{ robotsTokens: ['A\nAllow: /'] }, /robotsTokens/],
  [{ notIn: '(' }, /regular expression/],
  [{ gaps: ['dns'] }, /Use one of/],
  [{ rangesUrl: [] }, /one or more/],
])('a row with %j throws', ([fields, message]) => {
  expect(() => createVerifier({ crawlers: [{ token: 'AcmeBot', operator: 'acme', ...fields }] })).toThrow(message)
})

test("ExaSearchBot keeps the site's rules when a search engine is refused", () => {
  expect(robotsTxt({ bingbot: 'refuse' }, 'User-agent: *\nDisallow: /cart')).toContain(
    'User-agent: ExaSearchBot\nDisallow: /cart',
  )
})

test('crawlers:drift prints a row for each bot that is new, and the people that a row matches', async () => {
  const files = [
    scratchFile('robots.json', JSON.stringify({ GPTBot: { operator: 'OpenAI' }, NewAiBot: { operator: '' } })),
    scratchFile(
      'list.json',
      JSON.stringify([
        { pattern: 'a', instances: ['ZyxBot/2.0 (+https://zyx.example)'] },
        { pattern: 'b', instances: { accepted: ['Googlebot'] } },
      ]),
    ),
    scratchFile('labelled.jsonl', JSON.stringify({ ua: 'Miniflux', bot: false })),
  ]
  const { stdout } = await run('npm', ['run', '-s', 'crawlers:drift', '--', ...files])
  expect(parse(stdout).map((row) => checkRow(row).token)).toEqual(['NewAiBot', 'ZyxBot'])
  expect(stdout).toContain('miniflux matches a person')
  expect((await run('npm', ['run', '-s', 'crawlers:drift', '--', 'package.json'])).code).toBe(2)
})

test.for(['Windows NT 4.0', '(compatible; Zyx'])('a token of your own may be %s', async (token) => {
  const verifier = createVerifier({ crawlers: ['all', { token, operator: 'own' }], dns: false, ranges: false })
  const { crawler } = await verifier.verify({ userAgent: 'Mozilla/4.0 (Windows NT 4.0) (compatible; Zyx)' })
  expect(crawler.operator).toBe('own')
})
