import { readFileSync } from 'node:fs'
import { classify, robotsTxt } from 'botvouch'
import { describe, expect, test } from 'vitest'
import { compileRobots } from '../../packages/analysis/src/robots.ts'
import { auditJson, botvouch, CLI, combined, run, scratchFile } from '../support/cli.js'
import { AGENTS, IMPOSTOR, REAL } from '../support/world.js'

const isForbidden = (file, token, target) => compileRobots(file)(classify(token).robotsTokens, target)

describe('reading', () => {
  const FILE = `User-agent: *
Disallow: /all

User-agent: googlebot*
Sitemap: https://example.com/sitemap.xml
Crawl-delay: 5

User-agent: bingbot/2.0 # both
Disallow: /g
Allow: /g/open

User-agent: Googlebot-Video
User-agent: MJ12bot
User-agent: Sogou web spider
Disallow:`

  test.for([
    ['Googlebot', '/g', true],
    ['Googlebot', 'https://example.com/g?x', true],
    ['Googlebot', '/g/open', false],
    ['Googlebot', '/all', false],
    ['Googlebot', '//example.com/g', false],
    ['Googlebot-Image', '/g', true],
    ['Googlebot-Video', '/g', false],
    ['GoogleOther', '/all', true],
    ['AdsBot-Google', '/all', false],
    ['FeedFetcher-Google', '/all', false],
    ['Applebot', '/g', true],
    ['MJ12bot', '/all', false],
    ['Sogou web spider', '/all', false],
    ['Sogou Pic Spider', '/all', true],
  ])('%s is forbidden %s: %s', ([token, target, expected]) => {
    expect(isForbidden(FILE, token, target)).toBe(expected)
  })

  // Each is a line or two under `User-agent: *`, with one character for each byte.
  test.for([
    ['Disallow: /', '/robots.txt', false],
    ['Disallow: /$', 'https://example.com', true],
    ['Disallow: /A', '/a', false],
    ['Disallow: /a\nAllow: /a', '/a', false],
    ['Allow: /a\rDisallow: /*.php', '/a.php', true],
    ['Disallow: /*a*a$', '/a', false],
    ['Disallow: /*a*a$', '/baab/a', true],
    ['Disallow: /a$b', '/a$b', true],
    ['Disallow: /b', '/a/../b', false],
    ["Disallow: /it's|", "/it's|", true],
    ['Disallow: /%7e', '/~', false],
    ['Disallow: /%c3%a0', '/%C3%A0', true],
    ['Disallow: /\xc3\xa0', '/à', true],
    ['Disallow: /caf\xe9', '/caf%E9', true],
    ['Disallow: /\nAllow: /a/index.html', '/a/', false],
    ['Disallow: /\nAllow: /a/index.html', '/a/b', true],
    ['Dissalow: /a', '/a', true],
    ['Disallowed /a', '/a', true],
    ['Disallow /a /b', '/a', false],
    ['\xef\xbb\xbfDisallow: /a', '/a', false],
    [`#${' '.repeat(512_000)}\nDisallow: /a`, '/a', false],
    [`Disallow: /${'*a'.repeat(2000)}b`, `/${'a'.repeat(8000)}`, false],
  ])('case %#', ([lines, target, expected]) => {
    expect(isForbidden(`User-agent: *\n${lines}`, 'Googlebot', target)).toBe(expected)
  })

  test.for(['\xef\xbb\xbfUser-agent: *', '\xef\xbbuseragent: * and more', 'USER AGENT : Googlebot2'])(
    '%j starts a group',
    (line) => {
      expect(isForbidden(`${line}\nDisallow: /`, 'Googlebot', '/')).toBe(true)
    },
  )

  const ALL = 'User-agent: *\r\nDisallow: /\r\n'
  test.for([
    ['UTF-8 with a mark', `\ufeff${ALL}`, 1, []],
    ['UTF-16', Buffer.from(`\ufeff${ALL}`, 'utf16le'), 1, [/UTF-16/]],
    ['UTF-16 with no mark', Buffer.from(ALL, 'utf16le'), 0, [/allows everything.*UTF-8/]],
    ['a web page', '<html>Not found</html>', 0, [/allows everything/]],
    ['only a sitemap', '# ours\nSitemap: https://example.com/map.xml\n', 0, []],
  ])('audit --robots with %s', async ([, content, requests, warnings]) => {
    const report = await auditJson(combined(REAL), ['--robots', scratchFile('robots.txt', content)])
    expect([report.robots.requests, report.warnings]).toEqual([
      requests,
      warnings.map((pattern) => expect.stringMatching(pattern)),
    ])
  })
})

const rulesFile = (rules) => scratchFile('rules.json', typeof rules === 'string' ? rules : JSON.stringify(rules))

describe('botvouch robots', () => {
  const robots = (...args) => run(process.execPath, [CLI, 'robots', ...args])

  test('prints what robotsTxt() gives, and warns of refusing search', async () => {
    const [rules, base] = [{ microsoft: 'refuse' }, '# Café à la carte\r\nUser-agent: *\r\nDisallow: /voilà\r\n']
    expect(await robots('--rules', rulesFile(rules), '--base', scratchFile('base.txt', base))).toEqual({
      code: 0,
      stdout: robotsTxt(rules, base),
      stderr: expect.stringContaining('refuse bingbot'),
    })
  })

  test('reads rules in any letter case', async () => {
    expect((await robots('--rules', rulesFile({ GPTBot: ' Refuse' }))).stdout).toBe(robotsTxt({ gptbot: 'refuse' }))
  })

  test.for([
    [{ 'ai-traning': 'refuse' }, /rules\.json cannot be "ai-traning".*"ai-training"/],
    [{ gptbot: 'block' }, /"gptbot" in --rules.*"block"/],
    ["{ gptbot: 'refuse' }", /not JSON.*double quotes/],
    [['gptbot'], /plain object/],
  ])('exits 2 for the rules %j', async ([rules, cause]) => {
    expect(await robots('--rules', rulesFile(rules))).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    })
  })
})

describe('audit --rules', () => {
  const at = (clock, more) => combined(REAL, { time: `01/Dec/2026:10:${clock} +0000`, ...more })
  const flags = () => [
    '--crawlers',
    'google',
    '--rules',
    rulesFile({ 'ai-training': 'refuse', google: { perMinute: 1 } }),
  ]
  const gptbot = { userAgent: AGENTS.gptbot }
  // The fourth line goes back to the first minute.
  const log = [
    at('00:01'),
    at('01:00'),
    combined(IMPOSTOR),
    at('00:59'),
    at('00:02', gptbot),
    at('00:03', { ...gptbot, path: '/robots.txt' }),
  ].join('')

  test("counts by the log's clock, and adds the crawlers that the rules cover", async () => {
    const { actions, crawlers } = await auditJson(log, flags())
    expect(actions).toEqual({ pass: 3, block: 1, refuse: 1, limit: 1 })
    expect(crawlers[1]).toMatchObject({ id: 'gptbot', category: 'ai-training', actions: { pass: 1, refuse: 1 } })
    expect(await auditJson(log)).not.toHaveProperty('actions')
  })

  test('shows it in the summary and the page', async () => {
    const page = scratchFile('report.html')
    const { stdout } = await botvouch(['audit', '-', ...flags(), '--html', page], { input: log })
    for (const text of [stdout, readFileSync(page, 'utf8')])
      expect(text).toContain('would pass 3, refuse 1, limit 1 and block 1')
  })
})
