import assert from 'node:assert/strict'
import { execFileSync, fork } from 'node:child_process'
import { once } from 'node:events'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { classify } from '../../dist/index.mjs'
import { AGENTS } from '../../examples/demo/user-agents.ts'
import { median, report } from './measure.js'
import { snapshot } from './traffic.js'

const CONNECTIONS = 32
/** Two processes of one program differ by a few percent, so they are started anew several times. */
const ROUNDS = 7
const WARM_UP_MS = 10_000
const SETTLE_MS = 2000
const MEASURE_MS = 4000

const pinSelf = (cores) => execFileSync('taskset', ['-pc', cores, process.pid], { encoding: 'utf8' })

/** The apps run at once on one core, so that whatever slows the machine slows them alike. */
export async function benchThroughput({ userAgents }) {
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
  const traffic = { warmUp: withCrawlerEvery(2), measured: withCrawlerEvery(20) }

  const coresBefore = /list: (.*)/.exec(pinSelf('0'))[1]
  for (const framework of ['express', 'fastify']) {
    const rounds = []
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push(
        await Promise.all(['botvouch', 'empty', 'peer'].map((hook) => requestsPerCpuSecond(framework, hook, traffic))),
      )
    }
    const compare = (work, goal, index) => {
      const ratios = rounds.map((rates) => rates[0] / rates[index])
      const spread = `from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`
      report(
        work,
        median(ratios).toFixed(3),
        goal,
        `${spread}; against ${Math.round(median(rounds.map((rates) => rates[index])))} a second`,
      )
    }
    compare(`${framework} throughput, 5% crawlers, to an empty hook`, '≥ 0.97', 1)
    compare("  to a hook that reads the socket's address", '', 2)
  }
  pinSelf(coresBefore)
}

async function requestsPerCpuSecond(framework, hook, traffic) {
  const options = {
    mode: 'block',
    trustProxy: 'loopback',
    dns: false,
    ranges: { snapshot: snapshot(), refresh: false },
  }
  const server = fork(new URL('server.js', import.meta.url), [framework, hook, JSON.stringify(options)], {
    execPath: 'taskset',
    execArgv: ['-c', '1', process.execPath],
  })
  const [port] = await once(server, 'message')

  // Raw sockets, so that the client costs less than the server. On loopback each small response is one read.
  let sent = 0
  let requests = traffic.warmUp
  const sockets = Array.from({ length: CONNECTIONS }, () => {
    const socket = connect(port, '127.0.0.1')
    const send = () => socket.write(requests[sent++ % requests.length])
    send()
    return socket.on('data', (response) => {
      assert.equal(response.toString('latin1', 9, 12), '200')
      send()
    })
  })

  async function sampleAfter(ms) {
    await sleep(ms)
    server.send('cpu')
    const [{ user, system }] = await once(server, 'message')
    return { sent, seconds: (user + system) / 1e6 }
  }
  await sleep(WARM_UP_MS)
  requests = traffic.measured
  const [start, end] = [await sampleAfter(SETTLE_MS), await sampleAfter(MEASURE_MS)]
  for (const socket of sockets) socket.destroy()
  server.disconnect()
  return (end.sent - start.sent) / (end.seconds - start.seconds)
}
