import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node'
import { createApp as createH3App, defineEventHandler, toNodeListener } from 'h3'
import { pino } from 'pino'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket } from 'ws'
import { auditJson, run, scratchFile } from '../support/cli.js'
import { get, listen, outcome } from '../support/http.js'
import { AGENTS, IMPOSTOR, listsOf, offline, REAL, travel } from '../support/world.js'

const example = async (name) => (await import(`../../examples/${name}.ts`)).createApp
const start = async (name, more, ...args) => listen((await example(name))((await offline(more)).options, ...args))
const statuses = async (port, ...requests) => {
  const found = []
  for (const [ip, options] of requests) found.push((await get(port, ip, options)).status)
  return found
}

test('express', async () => {
  const port = await start('express')
  expect([await outcome(port, REAL), await outcome(port, IMPOSTOR)]).toEqual(['verified dns', 403])
})

test('hono', async () => {
  const port = await listen(getRequestListener((await example('hono'))((await offline()).options).fetch))
  expect([await outcome(port, REAL), await outcome(port, IMPOSTOR)]).toEqual(['verified dns', 403])
})

test('h3', async () => {
  const { checkBots } = await import('../../examples/h3.ts')
  const reached = vi.fn(({ context }) => ({ verdict: context.botVerdict }))
  const app = createH3App().use([checkBots((await offline()).options), defineEventHandler(reached)])
  const port = await listen(toNodeListener(app))
  expect([await outcome(port, REAL), await outcome(port, IMPOSTOR)]).toEqual(['verified dns', 403])
  expect(reached).toHaveBeenCalledTimes(1)
})

test('websocket', async () => {
  const { options, dns } = await offline()
  const port = await listen((await example('websocket'))(options))
  async function open(ip) {
    const client = new WebSocket(`ws://127.0.0.1:${port}`, {
      headers: { 'user-agent': AGENTS.desktop, 'x-forwarded-for': ip },
    })
    const [message] = await once(client, 'message')
    client.terminate()
    return String(message)
  }
  expect([await open(REAL), (await get(port, REAL)).status, dns.queries]).toEqual(['verified', 200, 2])

  dns.delayMs = 50
  const leaving = connect(port, '127.0.0.1')
  leaving.write(
    `GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nUser-Agent: Googlebot\r\nX-Forwarded-For: ${IMPOSTOR}\r\n\r\n`,
  )
  await vi.waitUntil(() => dns.queries > 2, { interval: 5 })
  leaving.resetAndDestroy()
  await expect(open(IMPOSTOR)).rejects.toThrow('403')
})

test('fastify', async () => {
  const app = (await example('fastify'))((await offline()).options)
  await app.listen({ port: 0, host: '127.0.0.1' })
  onTestFinished(() => app.close())
  const { port } = app.server.address()
  expect(await statuses(port, [REAL], [IMPOSTOR], [IMPOSTOR, { path: '/health' }])).toEqual([200, 403, 200])
  expect((await get(port, IMPOSTOR, { path: '/who-am-i' })).body).toContain('is not Googlebot')
})

test.for([
  [REAL, 'smartphone', true],
  [REAL, 'mediapartners', true],
  [REAL, 'inspection', false],
  [REAL, 'browser', false],
  [IMPOSTOR, 'desktop', false],
  [undefined, 'desktop', false],
])('members-only: %s as %s reads the article: %s', async ([ip, agent, reads]) => {
  const { body, headers } = await get(await start('members-only'), ip, { path: '/article', userAgent: AGENTS[agent] })
  expect([body.includes('whole'), headers['cache-control']]).toEqual([reads, reads ? 'private, no-store' : 'private'])
})

test.for([
  ['express-rate-limit', ({ createApp }, options) => createApp(options, 1)],
  [
    '@fastify/rate-limit',
    async ({ createFastifyApp }, options) => (await (await createFastifyApp(options, 1)).ready()).routing,
  ],
])('%s exempts only verified search crawlers', async ([, handlerOf]) => {
  const port = await listen(
    await handlerOf(await import('../../examples/exempt-from-limiter.ts'), (await offline()).options),
  )
  const visitor = [REAL, { userAgent: AGENTS.browser }]
  expect(await statuses(port, [REAL], [REAL], [IMPOSTOR], [IMPOSTOR], visitor, visitor)).toEqual([
    200, 200, 200, 429, 200, 429,
  ])
})

test('slow-crawlers', async () => {
  travel(0)
  const port = await start('slow-crawlers', {}, 2)
  expect(
    await statuses(
      port,
      [IMPOSTOR],
      [REAL],
      [REAL],
      [REAL, { path: '/robots.txt' }],
      [REAL, { userAgent: AGENTS.browser }],
    ),
  ).toEqual([403, 200, 200, 200, 200])
  expect(await get(port, REAL)).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
  })
})

test('refuse-crawlers', async () => {
  const urls = ['openai.com/gptbot.json', 'openai.com/searchbot.json', 'api.ahrefs.com/v3/public/crawler-ip-ranges']
  const port = await start('refuse-crawlers', {
    ranges: listsOf(Object.fromEntries(urls.map((url) => [`https://${url}`, ['192.0.2.0/24']]))),
  })
  const as = (userAgent, path) => ['192.0.2.1', { userAgent, path }]
  expect(
    await statuses(port, as('GPTBot'), as('AhrefsBot'), as('OAI-SearchBot'), as('GPTBot', '/robots.txt'), [REAL]),
  ).toEqual([403, 403, 200, 200, 200])
  expect((await get(port, ...as('GPTBot', '/robots.txt'))).body).toMatch(/GPTBot\n.*AhrefsBot\n.*Disallow: \/\n$/s)
})

test('own-response', async () => {
  const port = await start('own-response')
  expect(await get(port, IMPOSTOR)).toMatchObject({ status: 403, body: expect.stringContaining('our API') })
  expect(await statuses(port, [REAL], [undefined], [IMPOSTOR, { path: '/robots.txt' }])).toEqual([200, 200, 200])
})

test('pino-visits writes what audit reads', async () => {
  const file = scratchFile('visits.log')
  const logger = pino(pino.destination({ dest: file, sync: true }))
  const port = await listen((await example('pino-visits'))(logger, (await offline()).options))
  await statuses(port, [REAL], [REAL], [IMPOSTOR], [REAL, { userAgent: AGENTS.browser }])
  await expect.poll(() => readFileSync(file, 'utf8').trim().split('\n')).toHaveLength(3)
  expect(await auditJson(readFileSync(file))).toMatchObject({
    totals: { verified: 2, spoofed: 1, unverifiable: 0 },
    bytes: { verified: 14 },
  })
})

test('prometheus has no label that a visitor chooses', async () => {
  const port = await start('prometheus')
  await statuses(port, [REAL], [IMPOSTOR, { path: '/a' }], ['203.0.113.10', { path: '/b', userAgent: 'Googlebot "x"' }])
  const { body } = await get(port, undefined, { path: '/metrics', userAgent: 'Prometheus' })
  expect(body.match(/^crawler.*/gm)).toEqual([
    'crawler_requests_total{crawler="googlebot",status="verified",reason="dns"} 1',
    'crawler_requests_total{crawler="googlebot",status="spoofed",reason="no-ptr"} 2',
  ])
})

test("open-telemetry tags each request's own span, also for an impostor", async () => {
  const exporter = new InMemorySpanExporter()
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] })
  provider.register()
  onTestFinished(() => provider.shutdown())
  const app = (await example('open-telemetry'))((await offline()).options)
  const port = await listen((req, res) =>
    provider.getTracer('test').startActiveSpan(req.headers['x-forwarded-for'], (span) =>
      app(
        req,
        res.once('finish', () => span.end()),
      ),
    ),
  )
  await Promise.all([get(port, REAL), get(port, IMPOSTOR)])
  await expect
    .poll(() =>
      Object.fromEntries(exporter.getFinishedSpans().map(({ name, attributes }) => [name, attributes['bot.verdict']])),
    )
    .toEqual({ [REAL]: 'verified', [IMPOSTOR]: 'spoofed' })
})

test('the demo shows each verdict, and exits', async () => {
  const { stdout, code } = await run('npm', ['run', '-s', 'demo'])
  expect(stdout).toMatch(/No alert\.\n.*robots-failing: Googlebot/s)
  expect([code, stdout.split('\n')[0]]).toEqual([0, expect.stringContaining('simulated')])
  for (const line of [
    '200 verified',
    '403 spoofed (no-ptr)',
    '403 spoofed (wrong-host)',
    '403 spoofed (forward-mismatch)',
    '200 unverifiable (dns-error)',
    'strictProxy: true is safe',
    'forgeable: ',
    'onAlert: search-errors: Googlebot gets a 500 for every page',
    '/admin/bots: Google is not fine',
  ]) {
    expect(stdout).toContain(line)
  }
})
