import { botvouch } from 'botvouch/fetch'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import {
  brief,
  CLOUDFLARE_EDGE,
  IMPOSTOR,
  listsOf,
  MINUTE,
  never,
  offline,
  REAL,
  REAL_2,
  travel,
} from '../support/world.js'

const GPTBOT = '192.0.2.1'
const LISTS = { 'https://openai.com/gptbot.json': [GPTBOT] }
const NO_TRAINING = { 'ai-training': 'refuse' }

// Second 45 of a minute, and the clock stands still.
beforeEach(() => travel(MINUTE - (Date.now() % MINUTE) + 45_000))

async function site(more) {
  const visits = []
  const onVisit = (visit) => visits.push(`${visit.action} ${visit.blocked} ${brief(visit.verdict)}`)
  const parts = await offline({ mode: 'block', trustProxy: 1, ranges: listsOf(LISTS), onVisit, ...more })
  const bots = botvouch(parts.options)
  const check = (from, userAgent = 'Googlebot', path = '/', host = 'example.com') =>
    bots.check(new Request(`https://${host}${path}`, { headers: { 'user-agent': userAgent, 'x-forwarded-for': from } }))
  async function statuses(...requests) {
    const found = []
    for (const request of requests) found.push((await check(...[request].flat())).response?.status ?? 200)
    return found
  }
  return { ...parts, check, statuses, visits }
}

test.for([
  [NO_TRAINING, 403],
  [{ ...NO_TRAINING, openai: 'allow' }, 200],
  [{ ...NO_TRAINING, openai: { perMinute: 60 } }, 403],
  [{ ...NO_TRAINING, openai: { perMinute: 60 }, gptbot: { perMinute: 60 } }, 200],
  [{ 'ai-training': 'allow', OpenAI: 'refuse' }, 403],
  [{ openai: 'refuse', gptbot: 'allow' }, 200],
  [{ openai: 'refuse', gptbot: { perMinute: 1 } }, 200],
  [{ ...NO_TRAINING, gptbot: undefined }, 403],
  [{ 'ai-search': 'refuse' }, 200],
])('%j gives the real GPTBot %d, and leaves Google enabled', async ([rules, status]) => {
  expect(await (await site({ rules })).statuses([GPTBOT, 'GPTBot'], REAL, IMPOSTOR)).toEqual([status, 200, 403])
})

test("rules cover a user's own crawlers", async () => {
  const own = (token, category) => ({ token, operator: 'Acme', category, prefixes: [GPTBOT] })
  const crawlers = [own('AcmeBot', 'ai-training'), own('AcmeSeo', 'seo'), own('AcmeUp', 'monitor')]
  const { statuses } = await site({ crawlers, rules: { ...NO_TRAINING, acmeseo: 'refuse' } })
  expect(await statuses(...crawlers.map(({ token }) => [GPTBOT, token]))).toEqual([403, 403, 200])
})

describe('a refusal', () => {
  test('causes no traffic, and has the verdict that the lists and the cache give', async () => {
    const { statuses, visits, dns } = await site({ rules: { ...NO_TRAINING, googlebot: 'refuse' } })
    await statuses([GPTBOT, 'GPTBot'], [IMPOSTOR, 'GPTBot'], [IMPOSTOR, 'ClaudeBot'], [IMPOSTOR, 'Bytespider'], REAL_2)
    expect(dns.queries).toBe(0)
    await statuses([REAL_2, 'Googlebot', '/robots.txt'], REAL_2)
    expect(visits).toEqual([
      'refuse true verified ranges',
      'refuse true spoofed not-in-ranges',
      'refuse true unverifiable not-checked',
      'refuse true unverifiable no-method',
      'refuse true unverifiable not-checked',
      'pass false verified dns',
      'refuse true verified dns',
    ])
  })

  test('starts no download', async () => {
    const fetch = vi.fn(never)
    const { statuses } = await site({ rules: NO_TRAINING, ranges: { fetch } })
    expect([await statuses([GPTBOT, 'GPTBot']), fetch.mock.calls]).toEqual([[403], []])
  })

  test('asks `allow` once', async () => {
    const allow = vi.fn(async () => true)
    const { statuses } = await site({ rules: NO_TRAINING, allow })
    expect([await statuses([IMPOSTOR, 'GPTBot']), allow.mock.calls.length]).toEqual([[200], 1])
  })

  test.for([
    [{ search: 'refuse' }, /googlebot and bingbot/],
    [{ 'user-triggered': 'refuse' }, /google-site-verification/],
    [{ microsoft: 'refuse' }, /refuse bingbot through/],
    [{ search: 'refuse', googlebot: 'refuse', microsoft: 'allow' }, undefined],
    [NO_TRAINING, undefined],
  ])('by %j warns %s', async ([rules, message]) => {
    const expected = message ? [{ code: 'search-refused', message: expect.stringMatching(message) }] : []
    expect((await site({ rules })).warnings).toEqual(expected)
  })
})

describe('perMinute', () => {
  const rules = { google: { perMinute: 2 } }

  test('counts each crawler by itself, from all its addresses, until the minute ends', async () => {
    const { statuses, check } = await site({ rules })
    expect(await statuses(REAL, REAL_2, REAL, [REAL, 'Googlebot-Image'])).toEqual([200, 200, 429, 200])
    expect(Object.fromEntries((await check(REAL)).response.headers)).toMatchObject({
      'retry-after': '15',
      'cache-control': 'no-store',
    })
    travel(15_000)
    expect(await statuses(REAL, REAL, REAL)).toEqual([200, 200, 429])
  })

  test("lets nobody else spend the real crawler's allowance", async () => {
    const { statuses, dns } = await site({ rules, allow: [REAL_2] })
    const forger = `${REAL}, ${IMPOSTOR}`
    expect(await statuses(IMPOSTOR, forger, forger, forger)).toEqual([403, 200, 200, 200])
    expect(await statuses(REAL_2, REAL_2, REAL_2, [REAL, 'Googlebot', '/robots.txt'])).toEqual([200, 200, 200, 200])
    dns.fault = () => 'servfail'
    expect(await statuses('66.249.66.9', REAL, REAL, REAL)).toEqual([200, 200, 200, 429])
  })

  test.for([
    ['no-fresh-ranges', 'GPTBot', [IMPOSTOR, '203.0.113.200', IMPOSTOR, '203.0.114.1'], [200, 200, 429, 200]],
    [
      'no-fresh-ranges',
      'GPTBot',
      ['2001:db8::1', '2001:db8:0:f::1', '2001:db8::2', '2001:db8:1::1'],
      [200, 200, 429, 200],
    ],
    ['inconclusive', 'Twitterbot', [IMPOSTOR, IMPOSTOR, IMPOSTOR, '198.51.100.1'], [200, 200, 429, 200]],
    ['no-method', 'Bytespider', [IMPOSTOR, '198.51.100.1', '10.0.0.1'], [200, 200, 429]],
    ['no-client-address', 'GPTBot', ['10.0.0.1', '10.0.0.1', '10.0.0.1'], [200, 200, 200]],
    ['untrusted-proxy', 'GPTBot', [CLOUDFLARE_EDGE, CLOUDFLARE_EDGE, CLOUDFLARE_EDGE], [200, 200, 200]],
  ])('counts %s claims of %s from %j as %j', async ([reason, token, addresses, expected]) => {
    const { statuses, visits } = await site({ rules: { [token]: { perMinute: 2 } }, ranges: false })
    expect(await statuses(...addresses.map((ip) => [ip, token]))).toEqual(expected)
    expect(visits.filter((visit) => !visit.endsWith(reason))).toEqual([])
  })

  test('a store counts each host and each mode apart, and a process all its hosts together', async () => {
    const counts = new Map()
    const increment = async (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)
    const member = (mode) => site({ rules, mode, store: { get: async () => null, set: async () => {}, increment } })
    const on = (host) => [REAL, 'Googlebot', '/', host]
    expect(await (await member('block')).statuses(on('a.example'), on('a.example'), on('b.example'))).toEqual([
      200, 200, 429,
    ])
    await (await member('report')).statuses(on('c.example'), on('c.example'))
    expect(await (await member('block')).statuses(on('c.example'), on('A.example.:8443'))).toEqual([200, 429])
  })

  test.for([
    [
      'works',
      (counts) => async (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key),
      [200, 200, 429, 429, 429],
      [],
    ],
    ['throws', () => () => JSON.parse('{'), [200, 200, 200, 200, 429], ['store-failed']],
    ['hangs', () => never, [200, 200, 200, 200, 429], ['store-failed']],
    ['returns nonsense', () => async () => 'OK', [200, 200, 200, 200, 429], ['store-failed']],
  ])('with a store that %s', async ([, incrementOn, expected, codes]) => {
    const store = { get: async () => null, set: async () => {}, increment: incrementOn(new Map()) }
    const [a, b] = [await site({ rules, store }), await site({ rules, store })]
    const found = []
    for (const { statuses } of [a, b, a, b, a]) found.push(...(await statuses(REAL)))
    expect([found, a.codes()]).toEqual([expected, codes])
  })
})

test('report mode is the dry run, with whole verdicts', async () => {
  const { statuses, visits } = await site({
    mode: 'report',
    rules: { googlebot: { perMinute: 1 }, googleother: 'refuse' },
  })
  expect(await statuses([REAL, 'GoogleOther'], IMPOSTOR, REAL, REAL)).toEqual([200, 200, 200, 200])
  expect(visits).toEqual([
    'refuse false verified dns',
    'block false spoofed no-ptr',
    'pass false verified dns',
    'limit false verified dns',
  ])
})
