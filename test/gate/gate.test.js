import { botvouch } from 'botvouch/fetch'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { temporaryToken } from '../../packages/core/src/gate/index.ts'
import { site } from '../support/site.js'
import { AGENTS, CLOUDFLARE_EDGE, IMPOSTOR, offline, REAL, sleep } from '../support/world.js'

const PROXY = '198.51.100.7'
const XFF = 'x-forwarded-for'
const CF = 'cf-connecting-ip'
const fail = () => JSON.parse('{')

describe('the address judged', () => {
  test.for([
    [undefined, IMPOSTOR, { [XFF]: REAL }, IMPOSTOR],
    [false, IMPOSTOR, { [XFF]: REAL }, IMPOSTOR],
    [' FALSE ', IMPOSTOR, { [XFF]: REAL }, IMPOSTOR],
    ['0', IMPOSTOR, { [XFF]: REAL }, IMPOSTOR],
    [false, undefined, { [XFF]: REAL }, undefined],
    [1, PROXY, { [XFF]: `${REAL}, ${IMPOSTOR}` }, IMPOSTOR],
    [1, undefined, { [XFF]: REAL }, REAL],
    [1, PROXY, {}, undefined],
    ['2', PROXY, { [XFF]: `junk, ${REAL}, ${PROXY}` }, REAL],
    [2, PROXY, { [XFF]: REAL }, undefined],
    [2, PROXY, { [XFF]: `${REAL}, unknown` }, undefined],
    [32, PROXY, { [XFF]: REAL + `,${PROXY}`.repeat(31) }, REAL],
    ['12', PROXY, { [XFF]: REAL + `,${PROXY}`.repeat(11) }, REAL],
    ['loopback', '::ffff:127.0.0.1', { [XFF]: `${IMPOSTOR},${REAL}:5000,[::1]:80` }, REAL],
    ['loopback', '10.0.0.1', { [XFF]: REAL }, '10.0.0.1'],
    ['loopback', undefined, { [XFF]: REAL }, undefined],
    ['loopback', '127.0.0.1', { [XFF]: '127.0.0.1' }, undefined],
    ['loopback', '127.0.0.1', { [XFF]: `${REAL},` }, undefined],
    ['loopback', '127.0.0.1', { [XFF]: ',127.0.0.1' }, undefined],
    ['loopback', 'unix:', { [XFF]: REAL }, REAL],
    ['private', 'unix:', { [XFF]: REAL }, REAL],
    ['loopback', '127.0.0.1', { [XFF]: `${REAL}, unix:` }, REAL],
    [2, 'unix:', { [XFF]: `${REAL}, unix:` }, REAL],
    [PROXY, PROXY, { [XFF]: `${REAL}, unix:` }, undefined],
    [PROXY, 'unix:', { [XFF]: REAL }, undefined],
    ['Private', 'fd00::1', { [XFF]: `${REAL}, 100.64.0.1` }, REAL],
    [['10.0.0.0/8', `fc00::/7, ${PROXY}`], '10.0.0.1', { [XFF]: `${REAL}, ${PROXY}` }, REAL],
    ['loopback', '127.0.0.1', { [XFF]: CLOUDFLARE_EDGE, [CF]: REAL }, CLOUDFLARE_EDGE],
    ['cloudflare', CLOUDFLARE_EDGE, { [XFF]: IMPOSTOR, [CF]: REAL }, REAL],
    ['cloudflare', CLOUDFLARE_EDGE, { [XFF]: REAL }, undefined],
    ['cloudflare', IMPOSTOR, { [CF]: REAL }, IMPOSTOR],
    ['cloudflare, 172.64.0.0/13', CLOUDFLARE_EDGE, { [XFF]: IMPOSTOR, [CF]: REAL }, REAL],
    ['172.64.0.0/13', CLOUDFLARE_EDGE, { [XFF]: IMPOSTOR, [CF]: REAL }, IMPOSTOR],
    ['loopback, cloudflare', '127.0.0.1', { [XFF]: CLOUDFLARE_EDGE, [CF]: REAL }, REAL],
    ['cloudflare', CLOUDFLARE_EDGE, { [CF]: '240.0.0.0', 'cf-connecting-ipv6': '2001:db8::1' }, '2001:db8::1'],
    ['cloudflare', CLOUDFLARE_EDGE, { [CF]: IMPOSTOR, 'cf-connecting-ipv6': '2001:db8::1' }, IMPOSTOR],
    ['cloudflare', CLOUDFLARE_EDGE, { [CF]: '2001:db8::2', 'cf-connecting-ipv6': '2001:db8::1' }, '2001:db8::2'],
    ['cloudflare-workers', undefined, { [CF]: '250.0.0.1', 'cf-connecting-ipv6': '2001:db8::1' }, '2001:db8::1'],
    ['vercel', PROXY, { 'x-vercel-forwarded-for': REAL, [XFF]: IMPOSTOR }, REAL],
    ['vercel', PROXY, { [XFF]: REAL }, undefined],
    ['vercel', undefined, { 'x-vercel-forwarded-for': CLOUDFLARE_EDGE, [CF]: REAL }, CLOUDFLARE_EDGE],
    ['vercel, cloudflare', undefined, { 'x-vercel-forwarded-for': CLOUDFLARE_EDGE, [CF]: REAL }, REAL],
    ['netlify', undefined, { 'x-nf-client-connection-ip': REAL }, REAL],
    ['fly', undefined, { 'fly-client-ip': REAL, [CF]: IMPOSTOR }, REAL],
  ])('trustProxy %j, from %s with %j, is %s', async ([trustProxy, peer, headers, expected]) => {
    expect((await site({ trustProxy }).check(peer, headers)).verdict.ip).toBe(expected)
  })
})

test.for([
  [{ ip: IMPOSTOR }, IMPOSTOR],
  [null, undefined],
])("on Netlify's edge, with the context %j, the header is not believed", async ([context, expected]) => {
  vi.stubGlobal('Netlify', { context }).stubGlobal('Deno', {})
  onTestFinished(() => vi.unstubAllGlobals())
  const { verdict } = await site({ trustProxy: 'netlify' }).check(undefined, { 'x-nf-client-connection-ip': REAL })
  expect(verdict.ip).toBe(expected)
})

test.for([
  ['netlify', 'x-nf-client-connection-ip', ['Netlify']],
  ['netlify', 'x-nf-client-connection-ip', ['Deno']],
  ['fly', 'fly-client-ip', ['Netlify', 'Deno']],
])('%s believes %s with only the globals %j', async ([trustProxy, header, globals]) => {
  for (const name of globals) vi.stubGlobal(name, { context: { ip: IMPOSTOR } })
  onTestFinished(() => vi.unstubAllGlobals())
  expect((await site({ trustProxy }).check(undefined, { [header]: REAL })).verdict.ip).toBe(REAL)
})

describe('blocking', () => {
  test.for([
    [{}, '/', 403],
    [{ mode: 'report' }, '/', 'spoofed no-ptr'],
    [{}, '/robots.txt?x', 'spoofed no-ptr'],
    [{}, '/a/robots.txt', 403],
    [{}, '/?/robots.txt', 403],
    [{ allow: ['203.0.113.0/28'] }, '/', 'spoofed no-ptr'],
    [{ allow: ['203.0.113.0/29'] }, '/', 403],
    [{ allow: '192.0.2.1, 203.0.113.0/28' }, '/', 'spoofed no-ptr'],
    [{ allow: '' }, '/', 403],
    [{ allow: (request) => request.url.endsWith('/open') }, '/open', 'spoofed no-ptr'],
    [{ allow: () => false }, '/', 403],
    [{ allow: async () => false }, '/', 403],
  ])('%j for %s gives %s', async ([options, path, expected]) => {
    expect(await site({ mode: 'block', trustProxy: false, ...options }).outcome(IMPOSTOR, {}, { path })).toBe(expected)
  })

  test('a refusal is plain text that is not cached', async () => {
    const { response } = await site({ mode: 'block', trustProxy: false }).check(IMPOSTOR)
    expect(Object.fromEntries(response.headers)).toEqual({
      'cache-control': 'no-store',
      'content-type': 'text/plain; charset=utf-8',
    })
    expect(await response.text()).toMatch(/^Forbidden/)
  })
})

test.for([
  [['Google'], REAL, true],
  ['bingbot, googlebot', REAL, true],
  [['googlebot'], IMPOSTOR, false],
  [['google-inspectiontool'], REAL, false],
])('with noCacheFor %j, Googlebot from %s comes with headers to set: %s', async ([noCacheFor, ip, expected]) => {
  const { headers } = await site({ trustProxy: false, noCacheFor }).check(ip)
  expect(headers?.['cache-control']).toBe(expected ? 'private, no-store' : undefined)
})

describe('hooks', () => {
  test.for([
    ['allow', { trustProxy: false, allow: fail }, 'spoofed no-ptr'],
    ['allow', { trustProxy: false, allow: async () => fail() }, 'spoofed no-ptr'],
    ['ip', { ip: fail }, 'unverifiable no-client-address'],
    ['ip', { ip: async () => fail() }, 'unverifiable no-client-address'],
    ['onVisit', { trustProxy: false, onVisit: fail }, 403],
    ['onVisit', { trustProxy: false, onVisit: async () => fail() }, 403],
  ])('a failing %s warns (%#)', async ([name, options, expected]) => {
    const { outcome, warnings } = site({ mode: 'block', ...options })
    expect(await outcome(IMPOSTOR)).toBe(expected)
    expect(warnings).toContainEqual({
      code: 'hook-failed',
      message: expect.stringContaining(`Your ${name} function`),
      cause: expect.any(SyntaxError),
    })
  })

  test('each hook has its own warning', async () => {
    const { outcome, warnings } = site({ mode: 'block', trustProxy: false, allow: fail, onVisit: fail })
    await outcome(IMPOSTOR, {}, { waitUntil: fail })
    expect(warnings.map(({ message }) => message.split(' ')[1])).toEqual(['waitUntil', 'allow', 'onVisit'])
  })

  test('a visit fires at the verdict, and an async hook goes to waitUntil', async () => {
    const visits = []
    const background = []
    const { check, warnings } = site({
      trustProxy: false,
      onVisit: (visit) => sleep(10).then(() => visits.push(visit)),
    })
    await check(REAL, { 'user-agent': AGENTS.browser })
    const { verdict } = await check(REAL, {}, { path: '/a/b?secret', waitUntil: (work) => background.push(work) })
    await Promise.all(background)
    const time = expect.stringMatching(/^\d{4}-.*Z$/)
    expect(visits).toStrictEqual([
      {
        v: 1,
        time,
        method: 'GET',
        host: 'example.com',
        path: '/a/b',
        query: '*',
        userAgent: AGENTS.desktop,
        verdict,
        action: 'pass',
        blocked: false,
      },
    ])
    expect(warnings).toEqual([])
  })

  test('waitUntil is given only promises', async () => {
    const waitUntil = vi.fn()
    await site({ onVisit() {} }).check('10.0.0.1', {}, { waitUntil })
    expect(waitUntil).not.toHaveBeenCalled()
  })

  test('a request with no claim reaches no hook', async () => {
    const hook = vi.fn()
    await site({ ip: hook, allow: hook, onVisit: hook }).check(REAL, { 'user-agent': AGENTS.browser })
    expect(hook).not.toHaveBeenCalled()
  })
})

describe('warnings about the set-up', () => {
  test.for([
    [{}, '10.1.2.3', 'no-client-address', /no public client address.*Set trustProxy/],
    [{}, CLOUDFLARE_EDGE, 'untrusted-proxy', /not trusted.*Set trustProxy/],
    [{}, undefined, 'no-client-address', /as peer/],
    [{ trustProxy: 'fly' }, undefined, 'no-client-address', /no fly-client-ip header/],
    [{ trustProxy: 'private' }, '10.1.2.3', 'no-client-address', /^(?!.*trustProxy).*proxy_set_header X-Forwarded-For/],
    [{ trustProxy: 1 }, 'unix:', 'no-client-address', /^(?!.*trustProxy).*proxy_set_header X-Forwarded-For/],
    [{ ip: () => null }, REAL, 'no-client-address', /the ip option/],
  ])('%j from %s', async ([options, peer, code, message]) => {
    const { check, warnings } = site(options)
    await check(peer)
    await check(peer)
    expect(warnings).toEqual([{ code, message: expect.stringMatching(message) }])
    expect(warnings[0].message).not.toMatch(/\d+\.\d+/)
  })

  test('a local request is told how to see each verdict, and the advice works', async () => {
    const { check, outcome, warnings } = site({ trustProxy: 'loopback' })
    await check('::1')
    const addresses = warnings[0].message.match(/(?:\d+\.){3}\d+/g)
    expect(await Promise.all(addresses.map((ip) => outcome('::1', { [XFF]: ip })))).toEqual([
      'verified dns',
      'spoofed no-ptr',
    ])
  })

  test.for([
    [IMPOSTOR, ['nothing-verified']],
    [REAL, []],
  ])('100 claims that begin with %s warn %j', async ([first, codes]) => {
    const { check, warnings } = site({ trustProxy: false })
    await check(first)
    await check(IMPOSTOR, { 'user-agent': 'Chrome-Lighthouse' })
    for (let n = 0; n < 98; n++) await check(IMPOSTOR)
    expect(warnings).toEqual([])
    await check(IMPOSTOR)
    expect(warnings.map(({ code }) => code)).toEqual(codes)
    await check(IMPOSTOR)
    expect(warnings.map(({ message }) => message)).toEqual(
      codes.map(() => expect.stringMatching(/^100 requests.*trustProxy/)),
    )
  })
})

test("the doctor's temporary token holds until it expires, and a wrong one spares no impostor", async () => {
  const doctorToken = 'a token for the doctor'
  const bots = botvouch((await offline({ mode: 'block', trustProxy: false, doctorToken })).options)
  async function statusWith(token, validMs) {
    const headers = { 'user-agent': 'Googlebot', 'botvouch-doctor': await temporaryToken(token, Date.now() + validMs) }
    return (await bots.check(new Request('https://example.com/', { headers }), { peer: IMPOSTOR })).response.status
  }
  const statuses = [
    await statusWith(doctorToken, 60_000),
    await statusWith(doctorToken, -1),
    await statusWith('other', 60_000),
  ]
  expect(statuses).toEqual([200, 403, 403])
})
