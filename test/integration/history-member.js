// One process of an app with a history: `node history-member.js cluster|function DATABASE WEBHOOK PORT`.
import cluster from 'node:cluster'
import { createServer } from 'node:http'
import { botvouch as forFetch } from '../../dist/fetch.mjs'
import { openHistory } from '../../dist/history.mjs'
import { botvouch } from '../../dist/node.mjs'
import { fakeVerifier } from '../../dist/testing.mjs'

const [kind, place, webhook, port] = process.argv.slice(2)
const REAL = '66.249.66.1'
const options = () => ({
  trustProxy: 'loopback',
  verifier: fakeVerifier({ [REAL]: 'googlebot' }),
  history: openHistory(place, { webhook }),
})

if (kind === 'function') {
  const work = []
  const request = new Request('https://example.com/', { headers: { 'user-agent': 'Googlebot' } })
  await forFetch(options()).check(request, { peer: REAL, waitUntil: (promise) => work.push(promise) })
  await Promise.all(work)
  // A platform freezes a function as soon as that work is done.
  process.stdout.write('frozen', () => process.kill(process.pid, 'SIGSTOP'))
} else if (cluster.isPrimary) {
  for (let n = 0; n < 3; n++) cluster.fork()
} else {
  const bots = botvouch(options())
  createServer((req, res) => bots.check(req, res).then(() => res.writeHead(503).end())).listen(
    Number(port),
    '127.0.0.1',
  )
}
