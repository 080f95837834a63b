// The option `history`, the history's own questions, and the mounted dashboard.
import { AsyncLocalStorage } from 'node:async_hooks'
import { once } from 'node:events'
import { connect } from 'node:net'
import { expressDashboard, fastifyDashboard, fetchDashboard } from 'botvouch/dashboard'
import { botvouch } from 'botvouch/express'
import { botvouch as plugin } from 'botvouch/fastify'
import { botvouch as forFetch } from 'botvouch/fetch'
import { openHistory } from 'botvouch/history'
import { fakeVerifier } from 'botvouch/testing'
import express from 'express'
import fastify from 'fastify'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFile } from '../support/cli.js'
import { get, listen } from '../support/http.js'
import { AGENTS, IMPOSTOR, REAL, times } from '../support/world.js'

const GPTBOT = '192.0.2.1'
const verifier = () => fakeVerifier({ [REAL]: 'googlebot', [GPTBOT]: 'gptbot' }, { crawlers: 'google' })

function newHistory(options, place = scratchFile('botvouch.db')) {
  const history = openHistory(place, options)
  onTestFinished(() => history.close().catch(() => {}))
  return history
}

/** A path such as /503 answers with that status, and /never does not answer. */
function startApp(options, before = (app) => app) {
  const middleware = botvouch({ trustProxy: 'loopback', verifier: verifier(), ...options })
  const app = before(express().use(middleware))
  app.use(
    (req, res) => req.path === '/never' || res.status(Number(req.path.slice(1, 4)) || 200).send(req.botVerdict.status),
  )
  return listen(app).then((port) => ({ port, verifier: middleware.verifier }))
}

test('every crawler, other bots and referrals are recorded, and the app sees what it saw before', async () => {
  const history = newHistory()
  const { port, verifier } = await startApp({ history, onVisit: (visit) => history.record(visit) })
  const fromChat = { userAgent: AGENTS.browser, headers: { referer: 'https://chatgpt.com/c/1' } }
  const answers = []
  for (const [ip, request] of [
    [REAL, {}],
    [GPTBOT, { userAgent: AGENTS.gptbot }],
    [IMPOSTOR, { userAgent: 'ZyxBot/1.0' }],
    [IMPOSTOR, fromChat],
    [IMPOSTOR, { ...fromChat, path: '/404' }],
    [IMPOSTOR, { userAgent: AGENTS.browser }],
  ])
    answers.push((await get(port, ip, request)).body)
  expect([answers, verifier.stats().verified]).toEqual([['verified', ...Array(5).fill('unclaimed')], 1])
  await expect
    .poll(() => history.report())
    .toMatchObject({
      totals: { verified: 2, spoofed: 0, unverifiable: 0 },
      otherBots: [{ name: 'ZyxBot', requests: 1 }],
      referrals: [{ operator: 'openai', source: 'ai', requests: 1 }],
      unrecorded: [],
    })
})

test('a crawler that a rule refuses is verified afterwards, and one that leaves got no answer', async () => {
  const history = newHistory()
  const { port } = await startApp({ history, mode: 'block', rules: { googlebot: { '/private': 'refuse' } } })
  expect((await get(port, REAL, { path: '/private' })).status).toBe(403)
  const socket = connect(port, '127.0.0.1')
  socket.end(`GET /never HTTP/1.1\r\nHost: a\r\nUser-Agent: Googlebot\r\nX-Forwarded-For: ${REAL}\r\n\r\n`).resume()
  await once(socket, 'close')
  await expect
    .poll(() => history.crawls('/never'))
    .toMatchObject([{ crawler: 'googlebot', verdict: 'verified', status: 499 }])
  expect([await history.crawls('/private?a=1'), (await history.report()).failures.map(({ url }) => url)]).toMatchObject(
    [[{ verdict: 'verified', status: 403 }], ['/never']],
  )
})

test('a running app with no request is recording', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date', 'performance'] })
  onTestFinished(() => vi.useRealTimers())
  const history = newHistory()
  const bots = forFetch({ trustProxy: false, verifier: verifier(), history })
  await bots.check(new Request('https://example.com/', { headers: { 'user-agent': 'Googlebot' } }), { peer: REAL })
  for (let hours = 0; hours < 26; hours++) {
    vi.advanceTimersByTime(3_600_000)
    await history.crawls('/')
  }
  const { alerts, unwatched } = await history.alerts()
  expect([alerts, unwatched.map(({ code }) => code)]).toEqual([[], ['statuses', 'baseline']])
})

test('an outage is told within seconds, by one of two processes', async () => {
  const [place, told] = [scratchFile('botvouch.db'), []]
  const onAlert = ({ code, state, host }) => told.push(`${code} ${state} ${host}`)
  const sites = await Promise.all(times(2, () => startApp({ history: newHistory({ onAlert }, place) })))
  for (let n = 0; n < 12; n++) await get(sites[n % 2].port, REAL, { path: `/503/${n}` })
  await expect.poll(() => told, { timeout: 15_000 }).toEqual(['search-errors opened 127.0.0.1'])
})

test('a wrong option or question names its fix, and shows no secret', async () => {
  const history = newHistory()
  expect(() => botvouch({ history: 'postgres://me:hunter2@db/app' })).toThrow(/^(?!.*hunter2).*openHistory/)
  expect(() => openHistory('a.db', { keep: '400' })).toThrow(/keep cannot be/)
  expect(() => openHistory('a.db', { webhook: 'hooks.slack.com/secret' })).toThrow(/^(?!.*secret).*webhook must be/)
  expect(() => fetchDashboard(history, { allow: () => true })).toThrow(/path/)
  await expect(history.report({ last: 'week' })).rejects.toThrow(/: last cannot be/)
  await expect(history.crawls('/', { limit: 0 })).rejects.toThrow(/limit/)
})

test("onVerdict runs in the request's context, before a blocked request is answered", async () => {
  const [context, seen] = [new AsyncLocalStorage(), []]
  const onVerdict = (verdict, req) => seen.push([context.getStore(), verdict.status, req.res.headersSent])
  const middleware = botvouch({ mode: 'block', trustProxy: 'loopback', verifier: verifier(), onVerdict })
  const port = await listen(
    express().use(
      (req, _, next) => context.run(req.path, next),
      middleware,
      (_, res) => res.end(),
    ),
  )
  await Promise.all([get(port, IMPOSTOR, { path: '/a' }), get(port, REAL, { path: '/b' })])
  expect(seen.sort()).toEqual([
    ['/a', 'spoofed', false],
    ['/b', 'verified', false],
  ])
})

const MOUNTS = {
  async express(history, allow) {
    const { port } = await startApp({ history }, (app) => app.use('/admin/bots', expressDashboard(history, { allow })))
    return (path, headers) => fetch(`http://127.0.0.1:${port}${path}`, { headers })
  },
  async fastify(history, allow) {
    const app = fastify({ forceCloseConnections: true })
    onTestFinished(() => app.close())
    await app
      .register(plugin, { verifier: verifier(), history })
      .register(fastifyDashboard, { prefix: '/admin/bots', history, allow })
    const origin = await app.listen({ port: 0, host: '127.0.0.1' })
    return (path, headers) => fetch(origin + path, { headers })
  },
  fetch(history, allow) {
    const handle = fetchDashboard(history, { path: '/admin/bots/', allow })
    return (path, headers) => handle(new Request(`https://example.com${path}`, { headers }))
  },
}

test.for(Object.entries(MOUNTS))(
  'the dashboard in %s answers only those whom it allows, with or without a last slash',
  async ([, mount]) => {
    const ANSWERS = {
      admin: async () => true,
      truthy: () => 'yes',
      throwing: () => expect.fail(),
      rejecting: () => Promise.reject(new Error()),
    }
    const ask = await mount(newHistory(), ({ headers }) => ANSWERS[headers.cookie ?? headers.get('cookie')]())
    for (const page of ['/admin/bots', '/admin/bots/']) {
      const [, script] = /src="(.*?)"/.exec(await (await ask(page, { cookie: 'admin' })).text())
      expect(new URL(script, `http://a${page}`).pathname).toBe('/admin/bots/page.js')
    }
    for (const path of ['', '/page.js', '/api/report', '/api/view'])
      expect(
        await Promise.all(
          Object.keys(ANSWERS).map(async (cookie) => (await ask(`/admin/bots${path}`, { cookie })).status),
        ),
      ).toEqual([200, 403, 403, 403])
  },
)
