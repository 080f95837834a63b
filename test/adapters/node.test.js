import { once } from 'node:events'
import { connect, createServer } from 'node:http2'
import { text } from 'node:stream/consumers'
import { botvouch } from 'botvouch/node'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { get, listen } from '../support/http.js'
import { AGENTS, brief, IMPOSTOR, offline, REAL, travel } from '../support/world.js'
import { CACHEABLE } from './conformance.js'

async function adapter(more) {
  const visits = []
  const { options, dns } = await offline({
    mode: 'block',
    trustProxy: 'loopback',
    onVisit: (visit) => visits.push(visit),
    ...more,
  })
  return { bots: botvouch(options), visits, dns }
}

test('without a response it sends nothing, and says what to send', async () => {
  travel(0)
  const { bots, visits } = await adapter({ rules: { googlebot: { perMinute: 1 } } })
  const port = await listen(async (req, res) => res.end(JSON.stringify(await bots.check(req))))
  const check = async (ip) => JSON.parse((await get(port, ip)).body)
  expect(await check(REAL)).toEqual({ verdict: expect.objectContaining({ status: 'verified' }), done: false })
  expect(await check(REAL)).toMatchObject({
    done: true,
    response: { status: 429, headers: { 'retry-after': expect.any(String) } },
  })
  expect(await check(IMPOSTOR)).toMatchObject({ done: true, response: { status: 403 } })
  expect(visits.map(({ blocked }) => blocked)).toEqual([false, true, true])
})

describe('HTTP/2', () => {
  async function site(more) {
    const parts = await adapter(more)
    const results = []
    const server = createServer(async (req, res) => {
      const result = await parts.bots.check(req, res)
      results.push(result)
      if (!result.done) res.writeHead(200, CACHEABLE).end(brief(result.verdict))
    })
    const port = await listen(server)
    const session = connect(`http://127.0.0.1:${port}`)
    onTestFinished(() => session.destroy())
    const send = (ip) => session.request({ ':path': '/a?b', 'user-agent': AGENTS.desktop, 'x-forwarded-for': ip })
    async function ask(ip) {
      const stream = send(ip)
      const [headers] = await once(stream, 'response')
      return [headers[':status'], headers['cache-control'], await text(stream)]
    }
    return { ...parts, port, results, send, ask }
  }

  test('verdicts, refusals, noCacheFor and visits', async () => {
    const { ask, visits, port } = await site({ noCacheFor: 'google' })
    expect(await ask(REAL)).toEqual([200, 'private, no-store', 'verified dns'])
    expect(await ask(IMPOSTOR)).toEqual([403, 'no-store', expect.stringMatching(/^Forbidden/)])
    await expect
      .poll(() => visits)
      .toMatchObject([{ host: `127.0.0.1:${port}`, path: '/a', statusCode: 200, bytes: 12 }, { statusCode: 403 }])
  })

  test.for([REAL, IMPOSTOR])('%s may leave during the look-up', async (ip) => {
    const { send, dns, results, visits } = await site({ noCacheFor: 'google' })
    dns.delayMs = 100
    const stream = send(ip)
    await vi.waitUntil(() => dns.queries > 0, { interval: 5 })
    stream.close()
    await expect.poll(() => [results.length, visits.length], { timeout: 5000 }).toEqual([1, 1])
  })
})
