// The servers take short turns on one core, so that whatever slows the machine slows them alike.
// If they ran at once, each would push the others' code out of the processor's caches.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { classify } from '../../dist/index.mjs'
import { AGENTS } from '../../examples/demo/user-agents.ts'
import { toRequest } from './log-formats.js'
import { median, report } from './measure.js'

const CONNECTIONS = 32
/** Two processes of one program differ by a few percent, so they are started anew several times. */
const ROUNDS = 3
const TURNS = { warmUp: 130, settle: 70, measured: 130 }
/** Short, since the speed of a shared machine changes many times a second. */
const TURN_MS = 15

const pinSelf = (cores) => execFileSync('taskset', ['-pc', cores, process.pid], { encoding: 'utf8' })

export function spawnPinned(command, args, options) {
  const child = spawn('taskset', ['-c', '1', command, ...args], options)
  // So that a run that fails leaves no server behind.
  const stop = () => child.kill()
  process.once('exit', stop)
  return child.once('exit', () => process.off('exit', stop))
}

/** Starts a Node program that prints its URL on standard error. */
export async function startPinned(...args) {
  const child = spawnPinned(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] })
  const [line] = await once(child.stderr, 'data')
  const port = /127\.0\.0\.1:(\d+)/.exec(line)?.[1]
  assert.ok(port, String(line))
  return { port, processes: [child] }
}

/** The log's own requests, with their senders and referrers. */
export function loggedRequests({ lines }) {
  const all = lines
    .map(toRequest)
    .filter((request) => /^\/[\w./-]*$/.test(request?.path) && !/[^ -~]/.test(request.line))
  const asSent = ({ path, userAgent, ip, referrer }) =>
    Buffer.from(
      `GET ${path} HTTP/1.1\r\nHost: example.com\r\nUser-Agent: ${userAgent}\r\nReferer: ${referrer}\r\nX-Forwarded-For: ${ip}\r\n\r\n`,
    )
  // A turn is short, so each must get a fair share of the log.
  const measured = all.filter((_, n) => n % 9 === 0).map((_, n) => asSent(all[(n * 7919) % all.length]))
  return { warmUp: measured, measured }
}

function requestsFor({ userAgents }, claimEvery) {
  const visitors = userAgents.filter((userAgent) => !classify(userAgent))
  const withCrawlerEvery = (period) =>
    Array.from({ length: 1000 }, (_, n) => {
      const [userAgent, ip] =
        n % period ? [visitors[n % visitors.length], '203.0.113.7'] : [AGENTS.smartphone, `66.249.66.${n % 256}`]
      return Buffer.from(
        `GET / HTTP/1.1\r\nHost: example.com\r\nAccept: */*\r\nUser-Agent: ${userAgent}\r\nX-Forwarded-For: ${ip}\r\n\r\n`,
        'latin1',
      )
    })
  // At 5%, the compiler would still be at work on the crawler's path while it is measured.
  return { warmUp: withCrawlerEvery(2), measured: withCrawlerEvery(claimEvery) }
}

/** Linux gives each thread's time on a processor, in nanoseconds. */
const cpuSecondsOf = ({ pid }) =>
  readdirSync(`/proc/${pid}/task`)
    .map((thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e9)
    .reduce((sum, seconds) => sum + seconds)

const open = (port) => connect(port, '127.0.0.1').on('end', () => assert.fail('a server closed a connection'))

/** Keeps each connection busy for a time, and gives the number of requests. Raw sockets cost less than the server. */
async function load(sockets, requests, ms) {
  const end = performance.now() + ms
  let sent = 0
  const keepBusy = (socket) =>
    new Promise((resolve) => {
      const send = () => socket.write(requests[sent++ % requests.length])
      // On loopback each small response is one read.
      socket.removeAllListeners('data').on('data', (response) => {
        assert.equal(response.toString('latin1', 9, 12), '200')
        if (performance.now() < end) send()
        else resolve()
      })
      send()
    })
  await Promise.all(sockets.map(keepBusy))
  return sent
}

/** For each server, the CPU seconds that a request costs each of its processes. It ends them afterwards. */
async function costsOf(servers, { warmUp, measured }) {
  const sockets = servers.map(({ port }) => Array.from({ length: CONNECTIONS }, () => open(port)))
  // Also to warm up, because V8 shrinks the heap of a process that is idle for long.
  async function loadInTurns(requests, turns) {
    const sent = servers.map(() => 0)
    for (let turn = 0; turn < turns; turn++) {
      for (const [at, own] of sockets.entries()) sent[at] += await load(own, requests, TURN_MS)
    }
    return sent
  }
  await loadInTurns(warmUp, TURNS.warmUp)
  await loadInTurns(measured, TURNS.settle)

  const before = servers.map(({ processes }) => processes.map(cpuSecondsOf))
  const sent = await loadInTurns(measured, TURNS.measured)
  const costs = servers.map(({ processes }, at) =>
    processes.map((child, index) => (cpuSecondsOf(child) - before[at][index]) / sent[at]),
  )

  for (const socket of sockets.flat()) socket.destroy()
  for (const child of servers.flatMap(({ processes }) => processes)) await (child.kill() && once(child, 'exit'))
  return costs
}

/** `start` gives the `port` and the `processes` of a subject. The result has the costs of each round. */
export async function compareServers(
  subjects,
  start,
  traffic,
  { requests = requestsFor(traffic, 20), roundCount = ROUNDS } = {},
) {
  const coresBefore = /list: (.*)/.exec(pinSelf('0'))[1]
  const rounds = []
  for (let round = 0; round < roundCount; round++) {
    // Every other round goes backwards, so that no server is always the first.
    const inOrder = (items) => (round % 2 ? items.toReversed() : items)
    rounds.push(inOrder(await costsOf(await Promise.all(inOrder(subjects).map(start)), requests)))
  }
  pinSelf(coresBefore)
  return rounds
}

/** `costs` has a pair for each round: what a request costs the subject, and the baseline. */
export function reportThroughput(work, goal, costs) {
  const ratios = costs.map(([subject, baseline]) => baseline / subject)
  const spread = `from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`
  const rate = Math.round(1 / median(costs.map(([, baseline]) => baseline)))
  report(work, median(ratios).toFixed(3), goal, `${spread}; against ${rate} a second`)
}
