// The adapters that take a web Request. throughput.js times the others, in whole servers.
import assert from 'node:assert/strict'
import { Hono } from 'hono'
import { isbot } from 'isbot'
import { botvouch as forFetch } from '../../dist/fetch.mjs'
import { botvouch as forHono } from '../../dist/hono.mjs'
import { botvouch as forNext } from '../../dist/next.mjs'
import { paired, report, timed } from './measure.js'
import { fresh, snapshot } from './traffic.js'

const callIsbot = async (request) => isbot(request.headers.get('user-agent'))
const honoWith = (middleware) => new Hono().use(middleware).get('/', (c) => c.text('hello')).fetch

export async function benchAdapters({ userAgents }) {
  const options = { trustProxy: 'vercel', dns: false, ranges: { snapshot: snapshot(), refresh: false } }
  const [next, bots] = [forNext(options), forFetch(options)]
  const timeOf = (handle) => () => {
    const requests = userAgents.map((userAgent) => {
      const headers = { 'user-agent': fresh(userAgent).replace(/[^ -~]/g, ''), 'x-vercel-forwarded-for': '66.249.66.1' }
      return new Request('http://127.0.0.1/', { headers })
    })
    return timed(async () => {
      for (const request of requests) await handle(request)
    })
  }
  const hono = forHono(options)
  for (const [name, { verifier }, subject, baseline] of [
    ["Next.js's proxy", next, next.proxy(), callIsbot],
    ['botvouch/fetch', bots, (request) => bots.check(request), callIsbot],
    ['a Hono app', hono, honoWith(hono), honoWith((c, goOn) => callIsbot(c.req.raw).then(goOn))],
  ]) {
    const { ratio } = await paired(timeOf(subject), timeOf(baseline), { rounds: 11 })
    assert.ok(verifier.stats().verified > 0)
    report(`${name}, to the same with isbot, in time`, ratio.toFixed(2), '≤ 1')
  }
}
