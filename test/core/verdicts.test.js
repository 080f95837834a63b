import { explain, isVerified } from 'botvouch'
import { describe, expect, test } from 'vitest'
import {
  AGENTS,
  CLOUDFLARE_EDGE,
  DAY,
  GOOGLE_LISTS,
  HOUR,
  IMPOSTOR,
  listsOf,
  REAL,
  REAL_2,
  REAL_NAME,
  reverseName,
  world,
} from '../support/world.js'

const IP = '192.0.2.7'
const SPECIAL = 'rate-limited-proxy-192-0-2-7.google.com'
const RELAY = 'google-proxy-192-0-2-7.google.com'
const EDGE = 'server-192-0-2-7.fra2.r.cloudfront.net'
const FEEDFETCHER = 'FeedFetcher-Google'

describe('a name that resolves back', () => {
  test.for([
    ['geo-crawl-192-0-2-7.geo.googlebot.com', AGENTS.desktop, 'verified dns'],
    ['CRAWL.GoogleBot.COM', AGENTS.inspection, 'verified dns'],
    ['crawl.googlebot.com', AGENTS.mediapartners, 'verified dns'],
    ['crawl.googlebot.com', FEEDFETCHER, 'verified dns'],
    [SPECIAL, AGENTS.mediapartners, 'verified dns'],
    [SPECIAL, FEEDFETCHER, 'verified dns'],
    [RELAY, FEEDFETCHER, 'verified dns'],
    [SPECIAL, AGENTS.desktop, 'unverifiable inconclusive'],
    [RELAY, AGENTS.mediapartners, 'unverifiable inconclusive'],
    [EDGE, AGENTS.desktop, 'unverifiable untrusted-proxy'],
    ['a192-0-2-7.deploy.static.akamaitechnologies.com', AGENTS.desktop, 'unverifiable untrusted-proxy'],
    ['vps.example.net', 'Chrome-Lighthouse', 'unverifiable inconclusive'],
    ['googlebot.com', AGENTS.desktop, 'spoofed wrong-host'],
    ['notgooglebot.com', AGENTS.desktop, 'spoofed wrong-host'],
    ['a.googlebot.com.example.net', AGENTS.desktop, 'spoofed wrong-host'],
    ['a.googlebotxcom', AGENTS.desktop, 'spoofed wrong-host'],
    ['<b>.googlebot.com', AGENTS.desktop, 'spoofed wrong-host'],
    ['7.2.0.192.gae.googleusercontent.com', FEEDFETCHER, 'spoofed wrong-host'],
    ['rate-limited-proxy-1.sites.google.com', AGENTS.mediapartners, 'spoofed wrong-host'],
    [`x-${SPECIAL}`, AGENTS.mediapartners, 'spoofed wrong-host'],
  ])('%s, claiming %s, is %s', async ([name, userAgent, expected]) => {
    const { verdictOf } = await world({}, { [IP]: name })
    expect(await verdictOf(IP, userAgent)).toBe(expected)
  })
})

describe('a name that does not', () => {
  test.for([
    [[], undefined, 'spoofed no-ptr'],
    [[REAL_NAME], undefined, 'spoofed forward-mismatch'],
    [['gone.googlebot.com'], undefined, 'spoofed forward-mismatch'],
    [[SPECIAL], undefined, 'spoofed wrong-host'],
    [[EDGE], undefined, 'spoofed wrong-host'],
    [['a.googlebot.com'], 'servfail', 'unverifiable dns-error'],
    [['a.googlebot.com', 'gone.googlebot.com'], 'refused', 'unverifiable dns-error'],
    [[SPECIAL], 'servfail', 'unverifiable dns-error'],
    [[EDGE], 'servfail', 'unverifiable dns-error'],
    [['a.yandex.com'], 'servfail', 'spoofed wrong-host'],
  ])('%j, the first failing with %s, is %s', async ([names, fault, expected]) => {
    const { dns, verdictOf } = await world({ crawlers: 'all' })
    dns.setPtr(IP, ...names)
    dns.fault = (name) => (name === names[0] ? fault : undefined)
    expect(await verdictOf(IP)).toBe(expected)
  })

  test.for([SPECIAL, EDGE])('a forged name beside a confirmed %s is not spoofed', async (name) => {
    const { dns, verdictOf } = await world({}, { [IP]: name })
    dns.setPtr(IP, 'rate-limited-proxy-gone.google.com', 'gone.cloudfront.net', name)
    expect(await verdictOf(IP)).toMatch(/^unverifiable/)
  })
})

describe('the address', () => {
  test.for([`::ffff:${REAL}`, `${REAL}:443`, ` ${REAL} `, `[::FFFF:${REAL}]:80`, '::ffff:42f9:4201'])(
    '%s is canonical',
    async (ip) => {
      const { verify } = await world()
      expect(await verify(ip)).toMatchObject({ status: 'verified', ip: REAL, via: 'dns', hostname: REAL_NAME })
    },
  )

  test('IPv6 is compared as a number', async () => {
    const { verify } = await world({}, { '2001:4860:4801:10::1': 'crawl.googlebot.com' })
    expect(await verify('[2001:4860:4801:0010:0:0:0:1]')).toMatchObject({
      status: 'verified',
      ip: '2001:4860:4801:10::1',
    })
  })

  const malformed = [
    undefined,
    null,
    7,
    '',
    '066.249.66.1',
    '0x42.249.66.1',
    '66.249.16897',
    '1123631617',
    '66.249.66.1.',
    `${REAL}:70000`,
    `[${REAL}]`,
    '::ffff:0102.249.66.1',
    '2001:db8::1%eth0',
    '2001:db8:::1',
    'x'.repeat(20_000),
  ]
  const notPublic = [
    '0.1.2.3',
    '10.0.0.1',
    '100.127.0.1',
    '127.0.0.1',
    '169.254.0.1',
    '172.31.0.1',
    '192.168.0.1',
    '198.19.0.1',
    '224.0.0.1',
    '255.255.255.255',
    '::',
    '::1',
    'fd00::1',
    'fe80::1%eth0',
    'ff02::1',
    'fec0::1',
    '64:ff9b::42f9:4201',
    '64:ff9b:1::42f9:4201',
    '::ffff:0:42f9:4201',
    '192.0.0.2',
  ]
  test.for([...malformed, ...notPublic])('%# is no client address', async (ip) => {
    const { dns, verdictOf } = await world()
    expect([await verdictOf(ip), dns.queries]).toEqual(['unverifiable no-client-address', 0])
  })

  test('::a.b.c.d is not the IPv4 address', async () => {
    const { verify } = await world()
    expect(await verify(`::${REAL}`)).toMatchObject({ status: 'spoofed', ip: '::42f9:4201' })
  })

  test.for([
    CLOUDFLARE_EDGE,
    '2a06:98c0:3600::103',
    '151.101.1.1',
    '90.98.130.1',
    '2a04:4e43::1',
    '2a04:4e44::1',
    '35.191.0.1',
  ])('the edge %s costs no DNS', async (ip) => {
    const { dns, verdictOf } = await world()
    expect([await verdictOf(ip), dns.queries]).toEqual(['unverifiable untrusted-proxy', 0])
  })
})

describe('lists', () => {
  const lists = {
    [GOOGLE_LISTS.common]: ['192.0.2.0/25'],
    [GOOGLE_LISTS.special]: ['192.0.2.128/25'],
    [GOOGLE_LISTS.agents]: ['198.51.100.0/24'],
  }

  test.for([
    [IP, AGENTS.desktop, 89 * DAY, 'verified ranges'],
    [IP, AGENTS.desktop, 91 * DAY, 'unverifiable no-fresh-ranges'],
    [IP, AGENTS.desktop, -400 * DAY, 'unverifiable no-fresh-ranges'],
    ['192.0.2.200', AGENTS.desktop, 0, 'unverifiable inconclusive'],
    ['192.0.2.200', AGENTS.mediapartners, 0, 'verified ranges'],
    ['198.51.100.1', 'Google-Agent', 0, 'verified ranges'],
    [IP, 'Google-Agent', 0, 'unverifiable inconclusive'],
    [IMPOSTOR, AGENTS.desktop, 0.9 * HOUR, 'spoofed not-in-ranges'],
    [IMPOSTOR, AGENTS.desktop, 1.1 * HOUR, 'unverifiable no-fresh-ranges'],
    [IMPOSTOR, AGENTS.desktop, -HOUR, 'unverifiable no-fresh-ranges'],
    [IMPOSTOR, FEEDFETCHER, 0, 'unverifiable no-fresh-ranges'],
  ])('with DNS off, %s claiming %s in lists aged %d is %s', async ([ip, userAgent, age, expected]) => {
    const { verdictOf } = await world({ dns: false, ranges: listsOf(lists, age) })
    expect(await verdictOf(ip, userAgent)).toBe(expected)
  })

  test('DNS outranks a miss, and its failure is no miss', async () => {
    const { dns, verdictOf } = await world({ ranges: listsOf(lists) })
    expect([await verdictOf(IP), dns.queries]).toEqual(['verified ranges', 0])
    dns.fault = (name) => (name === reverseName(IMPOSTOR) ? 'servfail' : undefined)
    expect([await verdictOf(REAL_2), await verdictOf(IMPOSTOR)]).toEqual(['verified dns', 'unverifiable dns-error'])
  })

  test('a snapshot that has expired says so', async () => {
    const { verdictOf, codes } = await world({ ranges: listsOf(lists, 91 * DAY) })
    await verdictOf(IP)
    expect(codes()).toEqual(['list-expired'])
  })
})

describe('a crawler with a list and no masks', () => {
  const ranges = () => listsOf({ 'https://openai.com/gptbot.json': ['198.51.100.0/24'] })

  test.for([
    [EDGE, undefined, 'unverifiable untrusted-proxy'],
    ['a192-0-2-7.deploy.static.akamaitechnologies.com', undefined, 'unverifiable untrusted-proxy'],
    ['vps.example.net', undefined, 'spoofed not-in-ranges'],
    [EDGE, 'servfail', 'spoofed not-in-ranges'],
    [EDGE, 'nxdomain', 'spoofed not-in-ranges'],
  ])('from %s, with the DNS fault %s, is %s', async ([name, fault, expected]) => {
    const { dns, verdictOf } = await world({ crawlers: ['gptbot'], ranges: ranges() }, { [IP]: name })
    dns.fault = () => fault
    expect(await verdictOf(IP, AGENTS.gptbot)).toBe(expected)
  })

  test("is not excused by an edge's name that does not resolve back", async () => {
    const { dns, verdictOf } = await world({ crawlers: ['gptbot'], ranges: ranges() })
    dns.setPtr(IP, EDGE)
    expect(await verdictOf(IP, AGENTS.gptbot)).toBe('spoofed not-in-ranges')
  })

  test('costs no DNS unless it would be spoofed', async () => {
    const { dns, verdictOf } = await world({ crawlers: ['openai'], ranges: ranges() })
    const verdicts = [await verdictOf('198.51.100.1', AGENTS.gptbot), await verdictOf(IP, 'OAI-SearchBot')]
    expect([verdicts, dns.queries]).toEqual([['verified ranges', 'unverifiable no-fresh-ranges'], 0])
  })
})

describe('operators with known gaps', () => {
  const BING = 'https://www.bing.com/toolbox/bingbot.json'
  test.for([
    [AGENTS.bingbot, 0, {}, [], 'spoofed no-ptr'],
    [AGENTS.bingbot, 2 * HOUR, {}, [], 'unverifiable no-fresh-ranges'],
    [AGENTS.bingbot, 2 * HOUR, {}, ['vps.example.net'], 'spoofed wrong-host'],
    [AGENTS.bingbot, 0, { dns: false }, [], 'unverifiable inconclusive'],
    ['CCBot/2.0', 0, {}, [], 'unverifiable no-fresh-ranges'],
    ['Baiduspider', 0, {}, ['BaiduSpider-1.crawl.baidu.com'], 'unverifiable inconclusive'],
    ['Baiduspider', 0, {}, [], 'spoofed no-ptr'],
    [AGENTS.yandex, 0, { dns: false }, [], 'unverifiable no-fresh-ranges'],
  ])('%#: %s', async ([userAgent, age, options, names, expected]) => {
    const { dns, verdictOf } = await world({
      crawlers: 'all',
      ranges: listsOf({ [BING]: ['157.55.39.0/24'] }, age),
      ...options,
    })
    dns.setPtr(IP, ...names)
    expect(await verdictOf(IP, userAgent)).toBe(expected)
  })

  test('a list with no IPv6 condemns only IPv4 addresses', async () => {
    const ranges = listsOf({ 'https://integralads.com/policy-docs/iasbot.json': ['192.0.2.1'] })
    const { verdictOf } = await world({ crawlers: 'all', ranges })
    expect([await verdictOf(IP, 'ias_crawler'), await verdictOf('2001:db8::1', 'ias_crawler')]).toEqual([
      'spoofed not-in-ranges',
      'unverifiable inconclusive',
    ])
  })
})

test('verdicts are plain JSON, are explained, and are counted', async () => {
  const { verifier, verify } = await world({}, { [IP]: 'vps.example.net' })
  const verdicts = [
    await verify(REAL),
    await verify(IP),
    await verify(IMPOSTOR),
    await verify(),
    await verify(REAL, AGENTS.browser),
    await verify(REAL),
  ]
  expect(JSON.parse(JSON.stringify(verdicts))).toStrictEqual(verdicts)
  expect(verdicts.slice(0, 5).map(explain)).toEqual([
    `${REAL} is the real Googlebot: its reverse DNS name ${REAL_NAME} resolves back to it.`,
    `${IP} is not Googlebot: its reverse DNS name vps.example.net is not one that this crawler uses.`,
    `${IMPOSTOR} is not Googlebot: the address has no reverse DNS name.`,
    expect.stringMatching(/^The request may or may not be Googlebot: .*trustProxy/),
    'The user agent names no enabled crawler.',
  ])
  expect(verifier.stats()).toEqual({ verified: 2, spoofed: 2, unverifiable: 1, dnsQueries: 8, cacheHits: 1, lists: [] })
  expect(await verifier.verify()).toEqual({ status: 'unclaimed' })
})

test('a privilege goes only to a verified crawler that it names', async () => {
  const { verify } = await world()
  const inspection = await verify(REAL, AGENTS.inspection)
  expect(isVerified(inspection, 'google')).toBe(true)
  expect(isVerified(inspection, 'googlebot', 'Google-InspectionTool')).toBe(true)
  expect(isVerified(inspection, 'googlebot')).toBe(false)
  expect(isVerified(inspection)).toBe(false)
  expect([await verify(IMPOSTOR), await verify(), undefined].map((verdict) => isVerified(verdict, 'google'))).toEqual([
    false,
    false,
    false,
  ])
})
