// npm run soak [-- [IMPOSTORS] [--serve]]: distinct impostors and real crawlers, while DNS and downloads misbehave.
import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { Agent, createServer, get } from 'node:http'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { googlebotName, SimulatedDns } from '../../examples/demo/simulated-dns.ts'

const { values, positionals } = parseArgs({ allowPositionals: true, options: { serve: { type: 'boolean' } } })
const IMPOSTORS = Number(positionals[0] ?? 500_000)
const CYCLES = 5
const CONNECTIONS = 200
const TIMEOUT_MS = 500
const GRACE_MS = 250
const MAX_RUN_MS = 20 * 60_000

/** Each lasts until that share of a cycle's impostors is sent. DNS changes while requests are in flight. */
const PHASES = [
  { until: 0.03, delayMs: 120 },
  { until: 0.06, fault: () => 'silent' },
  { until: 0.16, fault: () => 'servfail' },
  { until: 0.26, fault: () => 'nxdomain' },
  { until: 0.46 },
  { until: 0.56, fault: (name) => (name.endsWith('.googlebot.com') ? 'nxdomain' : undefined) },
  { until: 1 },
]
const LIST_FAULTS = [
  (res) => res.writeHead(503).end(),
  (res) => res.end('{}'),
  (res) => res.destroy(),
  (res) => res.write('{'),
]

setTimeout(() => assert.fail('the soak ran out of time'), MAX_RUN_MS).unref()
const dns = await SimulatedDns.start()
let downloads = 0
const lists = createServer((_req, res) => LIST_FAULTS[downloads++ % LIST_FAULTS.length](res)).listen(0, '127.0.0.1')
await once(lists, 'listening')
const [program, ...args] = values.serve
  ? `dist/cli.mjs serve --listen 127.0.0.1:0 --mode block --dns-server ${dns.address} --timeout ${TIMEOUT_MS}`.split(
      ' ',
    )
  : ['tools/soak/server.js', dns.address, TIMEOUT_MS]
const server = fork(program, args, {
  execArgv: ['--expose-gc', '--import', './tools/soak/probe.js'],
  env: { LIST_PORT: lists.address().port },
  silent: true,
})
server.stdout.resume()
const [, port] = /127\.0\.0\.1:(\d+)/.exec(await once(server.stderr, 'data'))

const agent = new Agent({ keepAlive: true })
const outcomes = { real: {}, impostor: {} }
/** Spread over many networks, since one /48 gets only a share of the look-ups. */
const addressOf = (block, n) => `2001:db8:${(n & 0xffff).toString(16)}:${block}::${(n >> 16) + 1}`

async function claim(kind, ip) {
  const headers = { 'user-agent': 'Googlebot', 'x-forwarded-for': ip, 'x-forwarded-uri': `/${ip}` }
  const [response] = await once(get({ host: '127.0.0.1', port, path: '/check', agent, headers }), 'response')
  await text(response)
  const outcome = response.statusCode === 200 ? response.headers['botvouch-status'] : response.statusCode
  outcomes[kind][outcome] = (outcomes[kind][outcome] ?? 0) + 1
}

let sent = 0
async function runCycle() {
  const [start, size] = [sent, IMPOSTORS / CYCLES]
  async function connection() {
    while (sent < start + size) {
      const n = sent++
      const { delayMs = 0, fault = () => undefined } = PHASES.find(({ until }) => (n - start) / size < until)
      Object.assign(dns, { delayMs, fault })

      if (n % 10 === 0) dns.setPtr(addressOf(1, n), googlebotName('66.249.66.1'))
      await claim('impostor', addressOf(1, n))
      if (n % 10 !== 5) continue
      // A new address each time, so that no cache protects it.
      dns.addHost(addressOf(2, n), googlebotName(addressOf(2, n)))
      await claim('real', addressOf(2, n))
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection))
  await sleep(TIMEOUT_MS + GRACE_MS)
  server.send('report')
  return (await once(server, 'message'))[0]
}

const samples = []
for (let cycle = 0; cycle < CYCLES; cycle++) {
  samples.push(await runCycle())
  console.log(`${sent} impostors:`, JSON.stringify(samples.at(-1)))
}
console.log(outcomes, { downloads, dnsQueries: dns.queries })
server.disconnect()
dns.stop()
lists.close()

assert.deepEqual(
  Object.keys(outcomes.real).sort(),
  ['unverifiable', 'verified'],
  'a real crawler was refused, or none verified',
)
assert.deepEqual(
  Object.keys(outcomes.impostor).sort(),
  ['403', 'unverifiable'],
  'an impostor was verified, or none refused',
)
assert.ok(
  samples.every(({ slowestMs }) => slowestMs < TIMEOUT_MS + GRACE_MS),
  'a request waited well past timeoutMs',
)
// By the middle of the run both caches are full.
const [settled, last] = [samples[CYCLES >> 1], samples.at(-1)]
for (const key of ['heapMb', 'rssMb', 'descriptors', 'timers'])
  assert.ok(last[key] <= settled[key] * 1.15 + 4, `${key} kept growing`)
console.log('The soak passed.')
