import { createVerifier, dohResolver, isVerified } from 'botvouch'
import { botvouch } from 'botvouch/express'
import { redisStore } from 'botvouch/redis'
import { fakeVerifier } from 'botvouch/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { brief, GOOGLE_LISTS, HOUR, IMPOSTOR, REAL, REAL_NAME, snapshotOf, travel, world } from '../support/world.js'

const own = (fields) => ({ crawlers: [{ token: 'Acme', operator: 'acme', ...fields }] })
const withSnapshot = (prefixes) => ({ ranges: { snapshot: snapshotOf({ [GOOGLE_LISTS.common]: prefixes }) } })

test.for([
  [null, /the options cannot be null/],
  [{ timeout: 5 }, /"timeout".*Did you mean "timeoutMs"/],
  [{ colour: 5 }, /"colour".*Use any of: crawlers, dns/],
  [{ timeoutMs: '1.5s' }, /timeoutMs cannot be "1.5s".*whole number/],
  [{ timeoutMs: '' }, /timeoutMs cannot be ""/],
  [{ timeoutMs: 0 }, /timeoutMs/],
  [{ timeoutMs: 2 ** 31 }, /timeoutMs/],
  [{ crawlers: ' ' }, /crawlers.*\['google'\]/],
  [{ crawlers: 'google bing' }, /"google bing"/],
  [{ crawlers: [] }, /crawlers cannot be an empty array/],
  [{ crawlers: ['bing'] }, /"bing".*Did you mean "bingbot"/],
  [{ crawlers: [{ token: 'A', operator: 'a', prefixes: ['192.0.2.1'], category: 'ai' }] }, /category.*"ai".*ai-search/],
  [{ store: { get() {}, set() {}, increment: 1 } }, /store.increment cannot be 1/],
  [{ dns: true }, /dns cannot be true/],
  [{ dns: { server: [] } }, /Did you mean "servers"/],
  [{ dns: { servers: [] } }, /dns\.servers/],
  [{ dns: { servers: ['dns.example'] } }, /"dns.example"/],
  [{ dns: { servers: ['127.0.0.1:0'] } }, /127\.0\.0\.1:0/],
  [{ dns: { resolvePtr() {} } }, /resolve4/],
  [{ cache: { max: 0 } }, /cache\.max/],
  [{ cache: { spoofedTtlMs: Number.NaN } }, /spoofedTtlMs/],
  [{ ranges: true }, /ranges cannot be true/],
  [{ ranges: { refresh: 'false' } }, /ranges\.refresh/],
  [{ ranges: { snapshot: 'ranges.json' } }, /parsed JSON/],
  [{ ranges: { snapshot: { v: 2, lists: {} } } }, /v: 1/],
  [withSnapshot(['0.0.0.0/0']), /common-crawlers.*wider/],
  [withSnapshot(undefined), /no array of prefixes/],
  [{ store: {} }, /get, set/],
  [{ onWarning: 'log' }, /onWarning/],
  [own({ token: ' ', hosts: ['.example.com'] }), /token/],
  [own({ operator: undefined, hosts: ['.example.com'] }), /operator/],
  [own({ purpose: 'fun', hosts: ['.example.com'] }), /purpose.*ai-training/],
  [own({ host: ['.example.com'] }), /Did you mean "hosts"/],
  [own({ hosts: [] }), /hosts/],
  ...['.com', '*.com', '.co.uk', 'example.*', 'ex*.com', '.*.com', '*'].map((mask) => [
    own({ hosts: [mask] }),
    /Anyone can register/,
  ]),
  ...['.amazonaws.com', '*.bc.googleusercontent.com'].map((mask) => [own({ hosts: [mask] }), /Every customer/]),
  [own({ hosts: ['https://example.com'] }), /not a host name/],
  [own({ rangesUrl: 'http://example.com/ips' }), /https/],
  [own({ prefixes: [REAL], service: 'Acme' }), /service.*SAIL list at rangesUrl/],
  [own({ prefixes: ['0.0.0.0/0'] }), /wider than \/8/],
  [{ crawlers: [...own({ prefixes: [REAL] }).crawlers, ...own({ token: 'ACME', prefixes: [REAL] }).crawlers] }, /once/],
])('verifier %j', ([options, message]) => {
  expect(() => createVerifier(options)).toThrow(message)
})

test.for([
  [{ mode: 'deny' }, /mode cannot be "deny".*'report' or 'block'/],
  [{ trustProxy: 'cloudfare' }, /entry of trustProxy cannot be "cloudfare".*loopback, private, cloudflare, vercel/],
  [{ trustProxy: ['loopback', 1] }, /trustProxy cannot be this array/],
  [{ mode: 'block' }, /needs trustProxy or ip/],
  [{ trustproxy: 1 }, /Did you mean "trustProxy"/],
  ...[true, 'true', '0.0.0.0/0', '::/0', '128.0.0.0/1'].map((trustProxy) => [
    { trustProxy },
    /trustProxy.*every visitor/,
  ]),
  ...[-1, 1.5, 33, '', [], [1], null, 'loopback,', '1, cloudflare', '1x', 'x1', '10.0.0.0/33'].map((trustProxy) => [
    { trustProxy },
    /trustProxy.*hop count/,
  ]),
  [{ trustProxy: 'vercel, private' }, /trustProxy cannot be "private".*Only cloudflare/],
  [{ trustProxy: 'vercel, fly' }, /"fly"/],
  [{ trustProxy: false, ip() {} }, /ip and trustProxy/],
  [{ ip: 'x-real-ip' }, /ip cannot be/],
  [{ onVisit: true }, /onVisit/],
  [{ allow: true }, /allow cannot be.*array of addresses/],
  [{ strictProxy: 'yes' }, /strictProxy cannot be "yes".*true or false/],
  [{ noCacheFor: ['gooogle'] }, /noCacheFor cannot be "gooogle".*Did you mean "google"/],
  [{ rules: { 'ai-traning': 'refuse' } }, /key of rules cannot be "ai-traning".*Did you mean "ai-training"/],
  [{ rules: { all: 'refuse' } }, /key of rules cannot be "all"/],
  [{ rules: { gptbot: 'deny' } }, /"gptbot" in rules cannot be "deny".*'refuse'/],
  [{ rules: { gptbot: { perMinute: 1.5 } } }, /perMinute of "gptbot" in rules cannot be 1.5/],
  [{ rules: { gptbot: {} } }, /perMinute of "gptbot"/],
  [{ rules: { gptbot: { perminute: 1 } } }, /Did you mean "perMinute"/],
  [{ rules: { gptbot: 'allow', GPTBot: 'refuse' } }, /second key of rules/],
  [{ rules: new Map([['gptbot', 'refuse']]) }, /plain object/],
  [{ rules: null }, /rules cannot be null/],
  [{ rules: { openai: 'refuse' }, verifier: fakeVerifier() }, /"openai".*none of the verifier's crawlers/],
  [{ noCacheFor: true }, /noCacheFor cannot be true/],
  [{ doctorToken: 'fifteen-letters' }, /^botvouch: doctorToken must be a string of 16(?!.*fifteen)/],
  [{ allow: ['office'] }, /"office".*CIDR/],
  [{ allow: [7] }, /entry of allow/],
  [{ verifier: {} }, /createVerifier/],
  [{ verifier: fakeVerifier(), timeoutMs: 5 }, /timeoutMs has no effect beside verifier/],
])('adapter %j', ([options, message]) => {
  expect(() => botvouch(options)).toThrow(message)
})

test('the other factories check their arguments too', () => {
  expect(() => dohResolver({ url: 'dns.google' })).toThrow(/https/)
  expect(() => redisStore(Promise.resolve())).toThrow(/not a promise/)
  expect(() => fakeVerifier({ [REAL_NAME]: REAL })).toThrow(/Map addresses to names/)
})

test('an option that is undefined counts as absent', () => {
  expect(botvouch({ verifier: fakeVerifier(), timeoutMs: undefined, mode: undefined })).toBeTypeOf('function')
})

test("a user's own crawlers", async () => {
  const crawlers = [
    'google',
    { token: 'Acme.Bot (x)', operator: 'acme', hosts: ['crawl-*.example.com'], purpose: 'seo' },
    { token: 'Uptime', operator: 'ours', prefixes: ['198.51.100.0/28'] },
    { token: 'Googlebot-Image', operator: 'ours', prefixes: ['192.0.2.0/24'] },
  ]
  const { verdictOf, verify } = await world({ crawlers }, { [IMPOSTOR]: 'crawl-9.example.com' })
  expect(await verify(IMPOSTOR, 'acme.bot (X)/1')).toMatchObject({
    via: 'dns',
    crawler: { id: 'acme.bot (x)', purpose: 'seo' },
  })
  expect(await verdictOf(IMPOSTOR, 'AcmeXBot x')).toBe('unclaimed')
  expect([await verdictOf('198.51.100.15', 'Uptime'), await verdictOf('198.51.100.16', 'Uptime')]).toEqual([
    'verified ranges',
    'spoofed not-in-ranges',
  ])
  expect(await verdictOf('192.0.2.1', 'Googlebot-Image')).toBe('verified ranges')
})

test('fakeVerifier verifies by its names, and never downloads', async () => {
  const fetch = vi.fn()
  const verifier = fakeVerifier(
    { '2001:DB8::1': 'A.googlebot.com', [IMPOSTOR]: 'vps.example.net' },
    { ranges: { fetch } },
  )
  const verdicts = await Promise.all(
    ['2001:db8::1', IMPOSTOR, REAL].map((ip) => verifier.verify({ ip, userAgent: 'Googlebot' })),
  )
  expect(verdicts.map(brief)).toEqual(['verified dns', 'spoofed wrong-host', 'spoofed no-ptr'])
  expect(fetch).not.toHaveBeenCalled()
})

test('fakeVerifier verifies any crawler by its id, and no other', async () => {
  const verifier = fakeVerifier({ '192.0.2.1': 'GPTBot', '192.0.2.2': 'yandexbot', '2001:db8::3': 'claude-agent' })
  const verdictOf = async (ip, userAgent) => brief(await verifier.verify({ ip, userAgent }))
  expect(await verdictOf('192.0.2.1', 'GPTBot')).toBe('verified ranges')
  expect(await verdictOf('192.0.2.2', 'YandexBot')).toBe('verified dns')
  expect(await verdictOf('2001:db8::3', 'Claude-Agent')).toBe('verified ranges')
  expect(await verdictOf('192.0.2.1', 'Googlebot')).toBe('spoofed no-ptr')
  travel(100 * 24 * HOUR)
  expect([await verdictOf('192.0.2.1', 'GPTBot'), await verdictOf('192.0.2.2', 'GPTBot')]).toEqual([
    'verified ranges',
    'spoofed not-in-ranges',
  ])
  expect(() => fakeVerifier({ '192.0.2.1': 'gptbot' }, { ranges: false })).toThrow(/nothing can verify it/)
})

test('isVerified warns once of a name that no crawler has', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  fakeVerifier({}, { crawlers: [{ token: 'Inhouse', operator: 'Our Team', prefixes: ['192.0.2.1'] }] })
  for (const name of ['gooogle', 'gooogle', 'GPTBot', 'inhouse', 'our team']) {
    expect(isVerified({ status: 'unclaimed' }, name)).toBe(false)
  }
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/\[unknown-crawler\].*"gooogle".*Did you mean "google"/)]])
})

test.for([
  ['no onWarning', undefined],
  ['an onWarning that throws', () => JSON.parse('{')],
  ['an onWarning that rejects', async () => JSON.parse('{')],
])('with %s, a warning goes to standard error at most hourly', async ([, onWarning]) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const { dns, verdictOf } = await world({ onWarning })
  dns.fault = () => 'nxdomain'
  for (const wait of [0, HOUR / 2, HOUR / 2]) {
    travel(wait)
    await verdictOf(IMPOSTOR)
  }
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining('[dns-unreliable]')],
    [expect.stringContaining('[dns-unreliable]')],
  ])
})
