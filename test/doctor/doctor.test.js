// Against proxies written here. test/integration/doctor.test.js uses real ones.
import { request } from 'node:http'
import { describe, expect, test } from 'vitest'
import { doctor, findings, ME, startApp, TOKEN } from '../support/doctor.js'
import { listen } from '../support/http.js'
import { CLOUDFLARE_EDGE } from '../support/world.js'

const EDGE = '198.51.100.7'
const XFF = 'x-forwarded-for'
const matching = (patterns) => patterns.map((pattern) => expect.stringMatching(pattern))

/** `rewrite` gives the headers to change, or a status to answer with. */
const proxy = (port, rewrite) =>
  listen((req, res) => {
    const change = rewrite(req.headers, req)
    if (typeof change === 'number') return res.writeHead(change).end()
    const headers = Object.fromEntries(Object.entries({ ...req.headers, ...change }).filter(([, value]) => value))
    request({ host: '127.0.0.1', port, path: req.url, headers }, (reply) =>
      reply.pipe(res.writeHead(reply.statusCode, reply.headers)),
    ).end()
  })
const appends =
  (...hops) =>
  (headers) => ({ [XFF]: [headers[XFF], ...hops].filter(Boolean).join(', ') })
const viaCloudflare =
  (...hops) =>
  (headers) => ({ ...appends(...hops)(headers), 'cf-connecting-ip': ME })

test('a sound site gets a checklist, from a few dozen requests for random paths', async () => {
  const paths = []
  const port = await proxy(await startApp(), (headers, { url }) => paths.push(url) && appends(ME)(headers))
  const { stdout, code } = await doctor(`http://user:secret@127.0.0.1:${port}/shop`)
  expect([code, stdout.match(/^ok /gm).length]).toEqual([0, 6])
  expect(stdout).toContain(`takes ${ME} for the client`)
  expect(stdout).toContain(`strictProxy: true is safe for http://127.0.0.1:${port}/shop.`)
  expect(paths.length).toBeLessThan(36)
  expect(paths.filter((path) => !/^\/shop\/botvouch-doctor-\w{24}$/.test(path))).toEqual([])
})

test.for([
  [
    'Cloudflare and Caddy',
    { trustProxy: 'loopback, cloudflare' },
    () => ({ [XFF]: CLOUDFLARE_EDGE, 'cf-connecting-ip': ME }),
    [],
  ],
  [
    'a second hop in X-Real-IP',
    { trustProxy: 2 },
    (headers) => ({ ...appends(ME, EDGE)(headers), 'x-real-ip': EDGE }),
    [],
  ],
  ['Fly', { trustProxy: 'fly' }, (headers) => ({ ...appends(ME, EDGE)(headers), 'fly-client-ip': ME }), []],
  ['a CDN that rejects a header', {}, (headers) => (headers['cf-connecting-ip'] ? 403 : appends(ME)(headers)), []],
  [
    'three hops too many',
    { trustProxy: 4 },
    appends(ME),
    [/^no-client-address.*trustProxy: 'loopback'\.$/, /^forgeable.*X-Forwarded-For with many.*'loopback'\.$/],
  ],
  [
    'no trustProxy',
    { mode: 'report', trustProxy: undefined },
    appends(ME),
    [/^hop-missing.*trustProxy: 'loopback'\.$/],
  ],
  ['a private hop too few', {}, appends(ME, '10.0.0.1'), [/^hop-missing.*trustProxy: 'private'\.$/]],
  ['a public hop too few', {}, appends(ME, EDGE), [/^hop-missing.*trustProxy: 2\.$/]],
  [
    'Cloudflare forgotten',
    {},
    viaCloudflare(ME, CLOUDFLARE_EDGE),
    [/^hop-missing.*trustProxy: 'loopback, cloudflare'\.$/],
  ],
  ['Cloudflare with no trace', {}, () => ({ [XFF]: CLOUDFLARE_EDGE }), [/^hop-missing.*CF-Connecting-IP/]],
  ['CloudFront with no trace', {}, () => ({ [XFF]: '198.51.100.8' }), [/^hop-missing.*a CDN's/]],
  [
    'a CDN with its own header',
    {},
    () => ({ [XFF]: EDGE, 'true-client-ip': ME }),
    [/^hop-missing.*ip option that reads true-client-ip/],
  ],
  [
    'the wrong platform',
    { trustProxy: 'vercel' },
    appends(ME),
    [/^no-client-address.*'loopback'/, /^forgeable.*X-Vercel-Forwarded-For/],
  ],
  [
    'the leftmost entry',
    { trustProxy: undefined, ip: ({ headers }) => headers[XFF].split(',')[0] },
    appends(ME),
    [/^forgeable.*Replace the ip option/],
  ],
  [
    'underscores read as hyphens',
    {},
    (headers) => ({ [XFF]: headers.x_forwarded_for ?? ME }),
    [/^forgeable.*X-Forwarded-For with underscores/],
  ],
  [
    'only the first of two lines extended',
    {},
    (_, { headersDistinct: { [XFF]: [first, ...rest] = [] } }) => ({ [XFF]: [first, ME, ...rest].filter(Boolean) }),
    [/^forgeable.*in two lines/],
  ],
  [
    'one spelling overwritten',
    {},
    (headers, { rawHeaders }) => ({ [XFF]: rawHeaders.some((name) => /^x-fOR/.test(name)) ? headers[XFF] : ME }),
    [/^forgeable.*mixed letter case/],
  ],
  ['the doctor inside', { trustProxy: 'private' }, appends('10.0.0.5'), [/^inside/]],
  ['the doctor inside, and a hop too many', { trustProxy: 2 }, appends('127.0.0.1'), [/^inside/, /^forgeable/]],
])('%s', async ([, options, rewrite, expected]) => {
  const app = await startApp(options, { '198.51.100.8': 'server-1.r.cloudfront.net' })
  expect(await findings(await proxy(app, rewrite))).toEqual(matching(expected))
})

test('a site that limits its requests is not called safe', async () => {
  let requests = 0
  const { stdout, code } = await doctor(
    await proxy(await startApp(), (headers) => (++requests > 5 ? 429 : appends(ME)(headers))),
  )
  expect([code, /UNTESTED.*429/.test(stdout), stdout.includes('strictProxy')]).toEqual([0, true, false])
})

test.for([
  [1, [/^origin-reachable.*X-Forwarded-For/]],
  ['10.0.0.1', []],
])('an origin that trusts %j gives %j', async ([trustProxy, expected]) => {
  const origin = `http://127.0.0.1:${await startApp({ trustProxy })}`
  expect(await findings(await proxy(await startApp(), appends(ME)), '--origin', origin)).toEqual(matching(expected))
})

test('a redirect that keeps the origin and the random path is followed', async () => {
  const app = await proxy(await startApp(), appends(ME))
  const port = await listen((req, res) => {
    if (!req.url.startsWith('/en/')) return res.writeHead(307, { location: `/en${req.url}/` }).end()
    request({ host: '127.0.0.1', port: app, path: req.url, headers: req.headers }, (reply) => reply.pipe(res)).end()
  })
  expect(await findings(port)).toEqual([])
})

test("a site's text stays text, and the token is never printed", async () => {
  const port = await proxy(await startApp(), (headers) => ({
    ...appends(ME)(headers),
    'user-agent': `\x9b2J ${headers['botvouch-doctor']}`,
  }))
  for (const flags of [[], ['--json']]) {
    const { stdout } = await doctor(port, ...flags)
    expect(stdout).toMatch(/user-agent-replaced.*\[token\]/s)
    expect(stdout).not.toContain('\x9b')
  }
})

describe('it exits 2 with one line for', () => {
  const page = (status, headers, body) => listen((_req, res) => res.writeHead(status, headers).end(body))
  test.for([
    ['a wrong token', () => startApp({ doctorToken: `${TOKEN}!` }), [], /answered 404.*doctorToken/],
    ['a short token', () => 1, ['--token', 'short'], /16 to 256 characters/],
    ['a closed port', () => 1, [], /connection was refused/],
    ['HTTPS to a plain server', async () => `https://127.0.0.1:${await startApp()}`, [], /does not speak HTTPS/],
    ['another scheme', () => 'ftp://127.0.0.1', [], /URL cannot be/],
    ['a wrong --my-ip', () => 1, ['--my-ip', 'me'], /--my-ip "me"/],
    ['a redirect to a real page', () => page(302, { location: '/login' }), [], /redirects to .*\/login/],
    [
      'a redirect elsewhere',
      () => page(301, { location: 'http://127.0.0.1:1/' }),
      [],
      /redirects to http:..127.0.0.1:1\//,
    ],
    ['a malformed answer', () => page(200, {}, '{"botvouchDoctor":1,"headers":{"a":1}}'), [], /answered 200/],
    ['an endless page', () => listen((_req, res) => res.write(Buffer.alloc(1e6))), [], /answered 200/],
  ])('%s', async ([, start, flags, cause]) => {
    const { code, stdout, stderr } = await doctor(await start(), ...flags)
    expect([code, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringMatching(cause), '']])
  })
})
