import assert from 'node:assert/strict'
import { IncomingMessage } from 'node:http'
import express from 'express'
import { isbot } from 'isbot'
import { botvouch } from '../../dist/express.mjs'
import { botvouch as fetchAdapter } from '../../dist/fetch.mjs'
import { classify, createVerifier } from '../../dist/index.mjs'
import { webBotAuth } from '../../dist/signatures.mjs'
import { googlebotName, SimulatedDns } from '../../examples/demo/simulated-dns.ts'
import { paired, report, timed } from './measure.js'
import { fresh, snapshot } from './traffic.js'

/** `run` gets what `prepare` made of each fresh user agent, and returns how many it found to be as expected. */
async function againstIsbot(work, goal, userAgents, run, prepare = (userAgent) => userAgent) {
  const measure = (job, make) => () => {
    const inputs = userAgents.map((userAgent) => make(fresh(userAgent)))
    return timed(async () => assert.ok((await job(inputs)) > 0))
  }
  const { ratio, subject, baseline } = await paired(
    measure(run, prepare),
    measure(
      (inputs) => inputs.reduce((found, userAgent) => found + isbot(userAgent), 1),
      (userAgent) => userAgent,
    ),
  )
  const nanoseconds = (ms) => Math.round((ms * 1e6) / userAgents.length)
  report(work, ratio.toFixed(3), goal, `${nanoseconds(subject)} ns against ${nanoseconds(baseline)} ns for isbot`)
}

export async function benchPerRequest({ userAgents }) {
  await againstIsbot('classify, all crawlers', '≤ 0.2', userAgents, (inputs) =>
    inputs.reduce((found, userAgent) => found + (classify(userAgent) ? 1 : 0), 1),
  )
  await benchVisitors(userAgents.filter((userAgent) => !classify(userAgent)))
  await benchCrawlers(userAgents.filter((userAgent) => classify(userAgent)?.id === 'googlebot'))
}

async function benchVisitors(userAgents) {
  const through = (middleware) => (requests) => {
    let passed = 0
    const next = () => passed++
    for (const request of requests) middleware(request, undefined, next)
    return passed === requests.length
  }
  const middleware = botvouch({ mode: 'block', trustProxy: 'loopback' })
  const plain = (userAgent) => ({ headers: { 'user-agent': userAgent } })
  await againstIsbot('a visitor through the middleware, plain request', '≤ 0.1', userAgents, through(middleware), plain)
  await againstIsbot("  with crawlers: 'all'", '', userAgents, through(botvouch({ crawlers: 'all' })), plain)
  const rules = { 'ai-training': 'refuse', seo: { perMinute: 30 }, ahrefsbot: 'allow' }
  await againstIsbot('  with rules', '', userAgents, through(botvouch({ rules })), plain)
  const doctorToken = 'a-token-for-the-doctor'
  await againstIsbot('  with doctorToken', '', userAgents, through(botvouch({ doctorToken })), plain)
  const signatures = webBotAuth({ hosts: ['example.com'] })
  await againstIsbot('  with signatures', '', userAgents, through(botvouch({ signatures })), plain)

  // Express swaps each request's prototype, after which V8 copies its whole shape for every new property.
  const app = express()
  const real = (userAgent) => Object.setPrototypeOf(Object.assign(new IncomingMessage(), plain(userAgent)), app.request)
  function setOneProperty(req, _res, next) {
    req.userAgent = req.headers['user-agent']
    next()
  }
  await againstIsbot("  on Express's own request", '≤ 0.1', userAgents, through(middleware), real)
  await againstIsbot('  a middleware that only sets one property there', '', userAgents, through(setOneProperty), real)
}

async function benchCrawlers(googlebots) {
  const userAgents = Array.from({ length: 10_000 }, (_, n) => googlebots[n % googlebots.length] ?? 'Googlebot')
  const dns = await SimulatedDns.start({
    '192.0.2.1': googlebotName('192.0.2.1'),
    '192.0.2.2': googlebotName('192.0.2.2'),
  })
  const verifier = createVerifier({ dns: { servers: [dns.address] }, ranges: { snapshot: snapshot(), refresh: false } })
  const run = async (claims) => {
    let verified = 0
    for (const claim of claims) verified += (await verifier.verify(claim)).status === 'verified'
    return verified === claims.length
  }
  for (const [kind, ip] of [
    ['listed', '66.249.66.1'],
    ['listed, IPv6', '2001:4860:4801:10::1'],
    ['cached', '192.0.2.1'],
  ]) {
    await againstIsbot(`a whole verdict, ${kind}`, '≤ 1', userAgents, run, (userAgent) => ({
      userAgent,
      ip: fresh(ip),
    }))
  }

  const before = dns.queries
  await Promise.all(userAgents.slice(0, 1000).map((userAgent) => verifier.verify({ userAgent, ip: '192.0.2.2' })))
  report('DNS queries for 1,000 claims at once', dns.queries - before, '= 2', 'against 2,000 with no cache')
  dns.stop()
}

const HOSTILE = {
  'user-agent': [
    'a',
    ' ',
    'Google',
    'like Googlebot ',
    'like   ',
    'Android Yeti ',
    'Googlebot Chrome/',
    'Googlebot-',
    '//Googlebot',
    'Googlebot@a. ',
  ],
  'x-forwarded-for': [',', ' ', '1', ':', '10.0.0.1,', 'fd00::1,', '[::1]:1, '],
}

/** 1 is linear; work that grew with the square of the length would give 16. */
export async function benchLongHeaders() {
  const bots = fetchAdapter({ crawlers: 'all', trustProxy: 'private', dns: false, ranges: false, onWarning() {} })
  for (const [header, pieces] of Object.entries(HOSTILE)) {
    const results = []
    for (const piece of pieces) {
      const measure = (length) => () => {
        const headers = { 'user-agent': 'Googlebot', [header]: `x,${piece.repeat(length / piece.length)}10.0.0.1` }
        const requests = Array.from({ length: 20 }, () => new Request('http://127.0.0.1/', { headers }))
        return timed(() => Promise.all(requests.map((request) => bots.check(request, { peer: '10.0.0.2' }))))
      }
      results.push(await paired(measure(16_384), measure(1024), { rounds: 11 }))
    }
    const worst = (key) => Math.max(...results.map((result) => result[key]))
    report(
      `${header}: time per byte, 16 KB over 1 KB`,
      (worst('ratio') / 16).toFixed(2),
      '≈ 1',
      `worst of ${pieces.length} hostile forms; ${(worst('subject') / 20).toFixed(2)} ms at most`,
    )
  }
}
