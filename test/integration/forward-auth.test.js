// What each shipped configuration must do. recipes-on-sites.test.js adds them to sites with rules of their own.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../support/cli.js'
import { doctor, findings, ME } from '../support/doctor.js'
import { get, listen, sendRaw } from '../support/http.js'
import { awayFromMinutesEnd, startServe } from '../support/serve.js'
import { AGENTS, IMPOSTOR, REAL, REAL_2, startDns, times } from '../support/world.js'
import { relayFrom } from './proxies.js'
import { caddy, nginx, traefik } from './recipes.js'
import { writeFiles } from './support.js'

/** It answers with the size of the body, and each header that a CGI program could take for botvouch's. */
const startBackend = () =>
  listen(
    createServer({ maxHeaderSize: 5e6, insecureHTTPParser: true }, async (req, res) => {
      const labels = Object.entries(req.headers).filter(([name]) => /^botvouch.(status|crawler)$/.test(name))
      const { length } = await text(req)
      res.end(
        [
          'page',
          ...labels
            .sort()
            .reverse()
            .map(([, value]) => value),
          ...(length ? [length] : []),
        ].join(' '),
      )
    }),
  )

async function site(startProxy, { flags = [], ...options } = {}) {
  const serve = await startServe(['--mode', 'block', ...flags], options)
  const port = await startProxy({ serve: serve.port, backend: await startBackend() })
  const from = async (client, more) => get(await relayFrom(client, port), undefined, more)
  const see = async (...args) => {
    const { status, body } = await from(...args)
    return status === 200 ? body : status
  }
  // Traefik listens before it has read its routes.
  await expect.poll(() => see(ME, VISITOR), { timeout: 10_000 }).toBe('page unclaimed none')
  return { serve, port, from, see }
}

const VISITOR = { userAgent: AGENTS.browser }
const FORGED_LABELS = Object.fromEntries(
  [...'-_.~'].flatMap((mark) => [
    [`Botvouch${mark}Status`, 'verified'],
    [`botvouch${mark}crawler`, 'googlebot'],
  ]),
)

describe.for([
  ['nginx', nginx],
  ['Caddy', caddy],
  ['Traefik', traefik],
])('%s', ([, startProxy]) => {
  test('the real crawler gets the page, and the backend sees the verdict', async () => {
    const { see, serve } = await site(startProxy)
    expect(await see(REAL_2, { path: '/a%20b?c', method: 'DELETE' })).toBe('page verified googlebot')
    await expect
      .poll(serve.visits)
      .toMatchObject([
        { method: 'DELETE', path: '/a%20b', host: expect.stringMatching(/^127\.0\.0\.1/), verdict: { ip: REAL_2 } },
      ])
  })

  test.for([402, 403])("a refusal with %d reaches the crawler with the owner's text and licence", async (status) => {
    const settings = `rules: { gptbot: { /private/: refuse } }\nrefusal: { status: ${status}, message: Écrivez-nous }\nlicense: https://example.com/terms`
    const { from, serve } = await site(startProxy, { settings })
    for (const method of ['GET', 'POST']) {
      expect(await from(IMPOSTOR, { userAgent: AGENTS.gptbot, path: '/a/../private/b', method })).toMatchObject({
        status,
        body: 'Écrivez-nous\n',
        headers: { link: '<https://example.com/terms>; rel="license"', 'cache-control': 'no-store' },
      })
    }
    const blocked = await from(IMPOSTOR)
    expect([blocked.status, blocked.headers.link]).toEqual([403, undefined])
    await expect.poll(() => serve.visits().length).toBe(3)
  })

  test("a visitor's own headers have no effect", async () => {
    const { see } = await site(startProxy, { flags: ['--strict-proxy'] })
    expect(await see(IMPOSTOR, { ...VISITOR, headers: FORGED_LABELS })).toBe('page unclaimed none')
    const dropOurs = { ...FORGED_LABELS, Connection: 'close, botvouch-status,Botvouch-Crawler' }
    expect(await see(IMPOSTOR, { ...VISITOR, headers: dropOurs })).toBe('page unclaimed none')
    for (const headers of [
      FORGED_LABELS,
      { 'X-Forwarded-Uri': '/robots.txt' },
      { 'X-Forwarded-For': REAL, 'X-Real-IP': REAL },
      { Connection: 'X-Forwarded-For, X-Forwarded-Uri' },
      { Connection: 'upgrade', Upgrade: 'websocket' },
      { 'Botvouch-Doctor': 'a wrong token for the doctor' },
    ]) {
      expect([headers, await see(IMPOSTOR, { headers })]).toEqual([headers, 403])
    }
    expect(await see(IMPOSTOR, { path: '/robots.txt' })).toBe('page spoofed googlebot')
  })

  test('no odd request gets an impostor the page, or turns the check off for the next', async () => {
    const { see, port } = await site(startProxy)
    const relay = await relayFrom(IMPOSTOR, port)
    const odd = [
      ...['\x01', '\x7f', '\xff', '\x0b'].flatMap((byte) => [
        ['/', `A: b${byte}c`],
        ['/', `X-Real-IP: ${byte}`],
        [`/${byte}`],
      ]),
      ['/robots.txt#/../page'],
      ['/robots.txt/../page'],
      ['/', 'Expect: nothing'],
      ['/', 'A(b: c'],
      ['/', ...times(1500, (n) => `A${n}: b`)],
      [`/${'\xff'.repeat(1_000_000)}`],
      ...times(80, () => [`/?${'a'.repeat(1_040_000)}`]),
    ]
    for (const [target, ...headers] of odd) {
      const head = [`GET ${target} HTTP/1.1`, 'Host: 127.0.0.1', 'Connection: close', 'User-Agent: Googlebot']
      const reply = await sendRaw(relay, [...head, ...headers])
      const sent = [target.slice(0, 30), headers[0]]
      expect([sent, reply.includes('page'), await see(IMPOSTOR)]).toEqual([sent, false, 403])
    }
  })

  test('403 and 429 reach the client, and cannot be cached', async () => {
    const { from, see } = await site(startProxy, { rules: { googlebot: { perMinute: 2 } } })
    const { status, headers } = await from(IMPOSTOR)
    expect([status, headers['cache-control'], headers['retry-after']]).toEqual([403, 'no-store', undefined])
    await awayFromMinutesEnd()
    expect([await see(REAL), await see(REAL)]).toEqual(['page verified googlebot', 'page verified googlebot'])
    expect(await from(REAL)).toMatchObject({
      status: 429,
      headers: { 'cache-control': 'no-store', 'retry-after': expect.stringMatching(/^\d+$/) },
    })
  })

  test('large cookies and a body reach the site', async () => {
    const { see, port } = await site(startProxy)
    const headers = Object.fromEntries(['cookie', 'a', 'b'].map((name) => [name, 'x'.repeat(7000)]))
    expect(await see(REAL, { headers })).toBe('page verified googlebot')
    const upload = request({ host: '127.0.0.1', port: await relayFrom(ME, port), method: 'POST', agent: false })
    const [response] = await once(upload.end('x'.repeat(5000)), 'response')
    expect(await text(response)).toBe('page unclaimed none 5000')
  })

  test('silent DNS gives a verdict before the proxy gives up', async () => {
    const dns = await startDns()
    dns.fault = () => 'silent'
    expect(await (await site(startProxy, { dns })).see(REAL_2)).toBe('page unverifiable googlebot')
  })

  test.for([
    ['stopped', 'SIGKILL', (serve) => startServe(['--mode', 'block'], { port: serve.port })],
    ['hung', 'SIGSTOP', (serve) => serve.child.kill('SIGCONT')],
  ])('with serve %s the site stays up, vouches for nobody, and recovers', async ([, signal, revive]) => {
    const { see, serve } = await site(startProxy)
    serve.child.kill(signal)
    for (const method of ['POST', 'GET', 'GET', 'GET', 'GET']) {
      expect(await see(IMPOSTOR, { method, headers: FORGED_LABELS })).toMatch(/^page(?: unchecked none)?$/)
    }
    await revive(serve)
    await expect.poll(() => see(IMPOSTOR), { timeout: 20_000, interval: 250 }).toBe(403)
  })

  test('the doctor passes a sound set-up, with nothing untested', async () => {
    const { port, serve } = await site(startProxy, { flags: ['--crawlers', 'googlebot'] })
    const { stdout } = await doctor(await relayFrom(ME, port), '--my-ip', ME, '--json')
    expect([JSON.parse(stdout), serve.visits()]).toEqual([{ v: 1, ok: true, address: ME, findings: [] }, []])
  })
})

test('the doctor finds a hop too many behind nginx', async () => {
  const serve = await startServe(['--trust-proxy', '2'])
  const port = await relayFrom(ME, await nginx({ serve: serve.port, backend: await startBackend() }))
  expect((await findings(port, '--my-ip', ME)).join('\n')).toMatch(/^forgeable/m)
})

test("nginx's cache keeps no verdict", async () => {
  const cache = `proxy_cache_path cache keys_zone=all:1m; proxy_cache all; proxy_cache_valid any 10m; proxy_ignore_headers Cache-Control;`
  const { see } = await site((ports) => nginx({ ...ports, http: cache }))
  expect([await see(REAL, { path: '/a' }), await see(IMPOSTOR, { path: '/a' })]).toEqual([
    'page verified googlebot',
    403,
  ])
})

test('nginx asks once for a static page', async () => {
  const [serve, root] = [await startServe(['--mode', 'block']), scratchFolder()]
  writeFiles(root, { 'index.html': 'page' })
  const port = await nginx({ serve: serve.port, site: `root ${root}; index index.html;` })
  const [real, impostor] = [await get(await relayFrom(REAL, port)), await get(await relayFrom(IMPOSTOR, port))]
  expect([real.body, impostor.status]).toEqual(['page', 403])
  await expect.poll(() => serve.visits().map(({ action }) => action)).toEqual(['pass', 'block'])
})

test('nginx checks a request with a control character like any other', async () => {
  const { port } = await site(nginx)
  const head = ['GET / HTTP/1.1', 'Host: a', 'Connection: close', 'User-Agent: Googlebot\x01', 'Cookie: a=\x01']
  expect(await sendRaw(await relayFrom(REAL, port), head)).toContain('page verified googlebot')
})

const BALANCER = '10.0.0.5'

test.for([
  ['nginx', nginx],
  ['Caddy', (ports) => caddy({ ...ports, servers: `trusted_proxies static ${BALANCER}/32` })],
  ['Traefik', (ports) => traefik({ ...ports, balancer: BALANCER })],
])("%s behind a balancer finds the client, and believes no visitor's own headers", async ([, startProxy]) => {
  const { see } = await site(startProxy, { flags: ['--trust-proxy', 'private', '--strict-proxy'] })
  const via = (chain, headers) => see(BALANCER, { headers: { 'x-forwarded-for': chain, ...headers } })
  expect([
    await via(REAL),
    await via(`${REAL}, ${IMPOSTOR}`),
    await via(IMPOSTOR, { 'x-forwarded-uri': '/robots.txt' }),
    await see(IMPOSTOR, { headers: { 'x-forwarded-for': `${REAL}, ${BALANCER}` } }),
  ]).toEqual(['page verified googlebot', 403, 403, 403])
})
