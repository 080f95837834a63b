// For any rules and any base: refused crawlers may fetch nothing, and every other may fetch what it could before.
// Where parsers disagree on the base, a crawler loses no path in any reading.
import { listCrawlers, robotsTxt } from 'botvouch'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { holds } from '../support/property.js'
import { distinct } from '../support/world.js'

// The older Pinterest string shares Pinterestbot's token, so no file can tell them apart.
const ROWS = listCrawlers().filter(({ id, robotsTokens }) => robotsTokens.length > 0 && id !== 'pinterest/0.2')
const STRANGER = { id: 'stranger', robotsTokens: ['Stranger', '*'] }
const PATHS = ['/', '/a', '/a/b', '/c']
const TOKENS = `* * Googlebot googlebot/2.1 Googlebot-Image GoogleOther Google-Extended Applebot GPTBot gptbot* CCBot
  Yandex YandexBot Baiduspider coccocbot MJ12bot AdsBot-Google Stranger`.split(/\s+/)

/** A reader of its own, so that a fault in the product's parser cannot hide one in the generator. */
function accessIn(text, endsGroup = /$^/) {
  const rulesByToken = new Map()
  let [agents, isOpen] = [[], false]
  for (const [, key, value] of text.matchAll(/^[ \t\ufeff]*([a-z-]+)[ :]+([^#\r\n]*)/gim)) {
    if (endsGroup.test(key)) isOpen = false
    if (!/user-?agent|allow|disal+ow/i.test(key)) continue
    const isAgent = /^user/i.test(key)
    if (isAgent)
      agents = [
        ...(isOpen ? agents : []),
        value
          .trim()
          .toLowerCase()
          .replace(/(?<=.)[*/].*/, ''),
      ]
    const rule = isAgent || !value.trim() ? [] : [{ prefix: value.trim(), allows: /^allow/i.test(key) }]
    for (const agent of agents) rulesByToken.set(agent, [...(rulesByToken.get(agent) ?? []), ...rule])
    isOpen = isAgent
  }
  return ({ robotsTokens }) => {
    const rules = robotsTokens.map((token) => rulesByToken.get(token.toLowerCase())).find(Boolean) ?? []
    const ranked = rules.toSorted((a, b) => b.prefix.length - a.prefix.length || b.allows - a.allows)
    return PATHS.filter((path) => ranked.find(({ prefix }) => path.startsWith(prefix))?.allows ?? true)
  }
}

function isRefused(rules, { id, operator, category, controlOnly }) {
  if (controlOnly && !rules[id] && rules[category] === 'refuse') return true
  const byOperator = rules[operator]?.perMinute ? undefined : rules[operator]
  return (rules[id] ?? byOperator ?? rules[category]) === 'refuse'
}

/** The lines that end a run of User-agent lines: to Google none but the rules, and to others some or all. */
const READINGS = [undefined, /crawl-delay/i, /crawl-delay|content-signal|sitemap/i]

const directive = (keys, values) =>
  fc
    .tuple(fc.constantFrom(...keys), fc.constantFrom(...values), fc.constantFrom('', '', ' # note'))
    .map((parts) => parts.join(''))
const line = fc.oneof(
  { weight: 3, arbitrary: directive(['User-agent: ', 'user-agent:', ' Useragent: ', 'User-agent '], TOKENS) },
  { weight: 3, arbitrary: directive(['Disallow: ', 'Allow: ', 'disalow:'], ['', ...PATHS]) },
  fc.constantFrom(
    '',
    '# comment',
    'Crawl-delay: 5',
    'Content-Signal: ai-train=no',
    'Sitemap: https://example.com/map.xml',
  ),
)
const base = fc
  .tuple(fc.constantFrom('', '\ufeff'), fc.array(line, { maxLength: 14 }), fc.constantFrom('\n', '\r\n', '\r'))
  .map(([mark, lines, newline]) => mark + lines.join(newline))

const key = fc.oneof(
  fc.constantFrom('googlebot', 'googleother', 'adsbot-google', 'baiduspider', 'coccocbot', 'gptbot', 'google-extended'),
  fc.constantFrom('google', 'apple', 'yandex', 'openai'),
  fc.constantFrom(...distinct(ROWS.map(({ category }) => category))),
  fc.constantFrom(...ROWS.map(({ id }) => id)),
)
const rules = fc.dictionary(key, fc.constantFrom('refuse', 'refuse', 'allow', { perMinute: 5 }), { maxKeys: 5 })

test('robots.txt says the same as the rules, and changes nothing else', () => {
  holds(
    fc.property(rules, base, (given, before) => {
      const after = robotsTxt({ rules: given, robots: { base: before }, onWarning() {} })
      const [byGoogle, ...others] = READINGS.map((reading) => accessIn(before, reading))
      const isDisputed = (row) => others.some((access) => access(row).join() !== byGoogle(row).join())
      const wrong = READINGS.flatMap((reading) => {
        const [accessBefore, accessAfter] = [before, after].map((text) => accessIn(text, reading))
        return [...ROWS, STRANGER].filter((row) => {
          const [allowed, now] = [isRefused(given, row) ? [] : accessBefore(row), accessAfter(row)]
          if (isRefused(given, row) || !isDisputed(row)) return now.join() !== allowed.join()
          return !allowed.every((path) => now.includes(path))
        })
      })
      expect(
        wrong.map(({ id }) => id),
        after,
      ).toEqual([])

      const count = (text, part) => text.split(part).length
      expect([count(after, '# comment'), count(after, 'Sitemap:')]).toEqual([
        count(before, '# comment'),
        count(before, 'Sitemap:'),
      ])
      expect(count(after, '# note')).toBeGreaterThanOrEqual(count(before, '# note'))
    }),
    300,
  )
})

test("a crawler that falls back to a refused one's group gets the base's rules", () => {
  const text = robotsTxt({ googlebot: 'refuse' }, 'User-agent: *\nCrawl-delay: 5\nDisallow: /cart\n')
  for (const token of ['Applebot', 'Amzn-SearchBot'])
    expect(text).toContain(`User-agent: ${token}\nCrawl-delay: 5\nDisallow: /cart\n`)
})

test('a Disallow does not move up to a group that has only Crawl-delay, and there is a warning', () => {
  const warnings = []
  const write = (base) =>
    robotsTxt({ rules: { gptbot: 'refuse' }, robots: { base }, onWarning: (warning) => warnings.push(warning) })
  const closed = 'User-agent: *\nCrawl-delay: 10\nDisallow:\n\nUser-agent: GPTBot\nDisallow: /\n'
  expect([write(closed), write(closed.replace('*', 'bingbot').replace('Disallow:\n', '')), warnings]).toEqual([
    closed,
    closed.replace('*', 'bingbot'),
    [],
  ])
  expect(write(closed.replace('Disallow:\n', ''))).toBe(closed)
  expect(warnings).toEqual([{ code: 'robots-ambiguous', message: expect.stringContaining('forbids Googlebot /.') }])
})

test("a rule for ai-training is written for the shared token, which takes nothing from the group '*'", () => {
  const text = robotsTxt({ 'ai-training': { '/': 'refuse', '/docs/': 'allow' } }, 'User-agent: *\nDisallow: /docs/a')
  expect(text).toMatch(/^User-agent: __usage_ai-training\nAllow: \/docs\/\nDisallow: \/\n/m)
  expect(robotsTxt({ openai: 'refuse', seo: 'refuse' })).not.toContain('__usage')
})

test('limits, and crawlers that ignore the file, write nothing', () => {
  expect(robotsTxt({ seo: { perMinute: 1 }, 'chatgpt-user': 'refuse' }, '# ours')).toBe('# ours')
})

test.for([
  [[{ gptbt: 'refuse' }], /"gptbt".*"gptbot"/],
  [[{}, Buffer.from('')], /base of robotsTxt/],
  [[{ gptbot: 'refuse' }, `#${'é'.repeat(255_995)}`], /500 KiB/],
])('wrong arguments throw (%#)', ([args, message]) => {
  expect(() => robotsTxt(...args)).toThrow(message)
})
