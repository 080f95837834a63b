// What every adapter must do. The rules themselves are tested once, in test/gate.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { webBotAuth } from 'botvouch/signatures'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { scratchFile } from '../support/cli.js'
import { addressReads, get, getWithFiller, listen, outcome } from '../support/http.js'
import { startSigner } from '../support/signer.js'
import { AGENTS, IMPOSTOR, offline, REAL, times, travel } from '../support/world.js'

export const CACHEABLE = {
  'cache-control': 'public, max-age=600',
  'cdn-cache-control': 'max-age=600',
  'x-accel-expires': '600',
}
const TOKEN = 'sixteen letters é'

const headerInRequest = ({ headers }, name) => headers.get?.(name) ?? headers[name]

/**
 * `createHandler(options)` gives a `node:http` handler. Behind the adapter, it answers every request with
 * `{ verdict }` as JSON and the `CACHEABLE` headers.
 * `seesResponse` says that the adapter can watch the app's response. `headerOf` reads a header from what hooks get.
 */
export function testConformance(name, createHandler, { seesResponse = false, headerOf = headerInRequest } = {}) {
  async function site(more) {
    const visits = []
    const parts = await offline({
      mode: 'block',
      trustProxy: 'loopback',
      onVisit: (visit) => visits.push(visit),
      ...more,
    })
    const handler = await createHandler(parts.options)
    const onlyVisit = async () => (await vi.waitUntil(() => visits.length > 0 && visits)).length === 1 && visits[0]
    return { ...parts, handler, visits, onlyVisit, port: await listen(handler) }
  }

  describe(name, () => {
    test('lets the real crawler and visitors in', async () => {
      const { port } = await site()
      expect([await outcome(port, REAL), await outcome(port, REAL)]).toEqual(['verified dns', 'verified dns'])
      expect(await outcome(port, IMPOSTOR, { userAgent: AGENTS.browser })).toBe('unclaimed')
    })

    test.runIf(seesResponse)("reads a visitor's address once, which keeps all sockets alike", async () => {
      expect(await addressReads(createServer((await site()).handler))).toEqual([1])
    })

    test('publishes robots.txt to anyone, and only for GET and HEAD', async () => {
      const { port } = await site({ mode: 'report', robots: { base: '# café\n', publish: true } })
      const ask = (more) => get(port, IMPOSTOR, { path: '/robots.txt', ...more })
      for (const userAgent of [AGENTS.browser, AGENTS.desktop]) {
        expect(await ask({ userAgent })).toMatchObject({
          status: 200,
          body: '# café\n',
          headers: { 'content-type': 'text/plain; charset=utf-8' },
        })
      }
      expect(await ask({ method: 'HEAD' })).toMatchObject({ status: 200, body: '' })
      for (const more of [{ method: 'POST' }, { path: '/a/robots.txt' }, { path: '/?/robots.txt' }])
        expect((await ask(more)).body).toContain('verdict')
    })

    test("sends the gate's response whole", async () => {
      const { port } = await site()
      expect(await get(port, IMPOSTOR, { method: 'POST' })).toMatchObject({
        status: 403,
        headers: { 'cache-control': 'no-store', 'content-type': 'text/plain; charset=utf-8' },
        body: expect.stringMatching(/^Forbidden/),
      })
    })

    test('applies rules', async () => {
      travel(0)
      const { port } = await site({ rules: { 'ai-training': 'refuse', googlebot: { perMinute: 1 } } })
      expect([await outcome(port, REAL, { userAgent: AGENTS.gptbot }), await outcome(port, REAL)]).toEqual([
        403,
        'verified dns',
      ])
      expect(await get(port, REAL)).toMatchObject({
        status: 429,
        headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
      })
    })

    test('shows a signature the method, path and query as they were sent', async () => {
      const { definition, sign } = await startSigner()
      const { port } = await site({ signatures: webBotAuth({ hosts: ['example.com'], signers: [definition] }) })
      const [method, path] = ['POST', '/caf%C3%A9/a%2Fb?q=a+b%20c']
      const covers = ['@target-uri', '@method', 'signature-agent']
      const request = {
        userAgent: AGENTS.browser,
        method,
        headers: await sign({ url: `https://example.com${path}`, method, covers }),
      }
      expect(await outcome(port, IMPOSTOR, { ...request, path })).toBe('verified signature')
      expect(await outcome(port, IMPOSTOR, request)).toBe('unverifiable bad-signature')
    })

    test('refuses nobody in report mode', async () => {
      expect(await outcome((await site({ mode: 'report' })).port, IMPOSTOR)).toBe('spoofed no-ptr')
    })

    test('shows the gate the socket, and every header', async () => {
      const { port } = await site()
      expect(await outcome(port, [REAL, IMPOSTOR])).toBe('unverifiable untrusted-proxy')
      expect(await outcome(port, IMPOSTOR, { headers: { 'True-Client-IP': REAL } })).toBe(
        'unverifiable untrusted-proxy',
      )
      const direct = await site({ trustProxy: false })
      expect(JSON.parse((await get(direct.port, REAL)).body).verdict.ip).toBe('127.0.0.1')
    })

    test.for([
      ['distinct', (n) => `a${n}: b`],
      ['repeated', () => 'a: b'],
      ['empty', () => 'a:'],
      ['cookie', () => 'cookie: b'],
    ])("finds no address when 1,100 %s headers push out the proxy's line", async ([, line]) => {
      const { port } = await site({ strictProxy: true })
      expect(await getWithFiller(port, times(1100, line))).toContain('no-client-address')
      expect(await getWithFiller(port, times(900, line))).toMatch(/^HTTP\/1.1 403/)
    })

    test("gives the user's hooks its own request", async () => {
      const { port } = await site({
        trustProxy: undefined,
        ip: (req) => headerOf(req, 'x-real-ip'),
        allow: async (req) => headerOf(req, 'x-pass') === 'yes',
      })
      const from = (headers) => outcome(port, undefined, { headers: { 'x-real-ip': IMPOSTOR, ...headers } })
      expect([await from(), await from({ 'x-pass': 'yes' })]).toEqual([403, 'spoofed no-ptr'])
    })

    test('never refuses robots.txt', async () => {
      expect(await outcome((await site()).port, IMPOSTOR, { path: '/robots.txt?a' })).toBe('spoofed no-ptr')
    })

    test('reports one visit for a claim, and none for a visitor', async () => {
      const { port, onlyVisit } = await site()
      await get(port, REAL, { userAgent: AGENTS.browser })
      const { body } = await get(port, IMPOSTOR, { path: '/a/b?key=secret' })
      expect(await onlyVisit()).toMatchObject({
        method: 'GET',
        host: `127.0.0.1:${port}`,
        path: '/a/b',
        userAgent: AGENTS.desktop,
        verdict: { status: 'spoofed', ip: IMPOSTOR },
        blocked: true,
        ...(seesResponse && { statusCode: 403, bytes: body.length, durationMs: expect.any(Number) }),
      })
    })

    test('reports a client that leaves during the look-up', async () => {
      const { dns, port, onlyVisit } = await site()
      dns.delayMs = 200
      const leaving = request({
        host: '127.0.0.1',
        port,
        headers: { 'user-agent': 'Googlebot', 'x-forwarded-for': REAL },
      })
      leaving.on('error', () => {}).end()
      await vi.waitUntil(() => dns.queries > 0, { interval: 5 })
      leaving.destroy()
      const visit = await onlyVisit()
      expect([visit.verdict.status, visit.statusCode]).toEqual(['verified', undefined])
    })

    test('keeps only a privileged response out of caches', async () => {
      const { port } = await site({ noCacheFor: ['googlebot'] })
      const { headers } = await get(port, REAL)
      expect(headers['cache-control']).toBe('private, no-store')
      expect(`${headers['cdn-cache-control']} ${headers['x-accel-expires']}`).not.toContain('600')
      expect((await get(port, REAL, { userAgent: AGENTS.inspection })).headers).toMatchObject(CACHEABLE)
    })

    test("answers the doctor's token, and no other", async () => {
      const { port, visits } = await site({ doctorToken: TOKEN })
      const withToken = (token) => get(port, IMPOSTOR, { headers: { 'botvouch-doctor': encodeURIComponent(token) } })
      const { body, headers } = await withToken(TOKEN)
      expect([JSON.parse(body).address, headers['cache-control'], visits]).toEqual([IMPOSTOR, 'no-store', []])
      expect(body).not.toContain('sixteen')
      for (const wrong of ['', TOKEN.slice(0, -2), `${TOKEN}!`, TOKEN.toUpperCase()]) {
        expect((await withToken(wrong)).status).toBe(403)
      }
    })

    test('throws at set-up for a wrong option', async () => {
      await expect(async () => createHandler({ mode: 'deny' })).rejects.toThrow(/mode cannot be "deny"/)
    })

    test.runIf(seesResponse)('takes a Unix socket for loopback', async () => {
      const path = scratchFile('app.sock')
      const server = createServer((await site()).handler).listen(path)
      onTestFinished(() => server.close())
      await once(server, 'listening')
      expect(await outcome(path, REAL)).toBe('verified dns')
    })
  })
}
