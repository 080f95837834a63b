// `botvouch serve` behind the shipped nginx configuration, which sends a small file.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { nginxRecipe } from '../../test/support/forward-auth.js'
import { freePort, nginxArgs } from '../../test/support/servers.js'
import { compareServers, reportThroughput, spawnPinned, startPinned } from './load.js'
import { snapshot } from './traffic.js'

const NGINX_START_MS = 500
const EMPTY_SERVER = `const server = require('node:http').createServer((req, res) =>
    res.writeHead(200, { 'botvouch-status': 'unclaimed', 'botvouch-crawler': 'none', 'content-length': 0 }).end())
  server.listen(0, '127.0.0.1', () => console.error('127.0.0.1:' + server.address().port))`

export async function benchServe(traffic) {
  const folder = mkdtempSync(join(tmpdir(), 'botvouch-bench-'))
  writeFileSync(join(folder, 'page'), 'hello')
  writeFileSync(join(folder, 'ranges.json'), JSON.stringify(snapshot()))
  // Each crawler is in the list, so nothing needs the DNS server, where nobody listens.
  const offline = ['--ranges', join(folder, 'ranges.json'), '--dns-server', '127.0.0.1:1']
  const serve = ['dist/cli.mjs', 'serve', '--listen', '127.0.0.1:0', '--mode', 'block', ...offline]

  const start = async (args) => behindNginx(await startPinned(...args), folder)
  const rounds = await compareServers([serve, ['-e', EMPTY_SERVER]], start, traffic)
  const [both, nodeOnly] = [([node, nginx]) => node + nginx, ([node]) => node]
  const costs = (part) => rounds.map((pair) => pair.map(part))
  reportThroughput('nginx and serve, 5% crawlers, to an empty server', '≥ 0.85', costs(both))
  reportThroughput("  without nginx's share of the work", '', costs(nodeOnly))
  rmSync(folder, { recursive: true })
}

async function behindNginx(checker, folder) {
  const port = await freePort()
  const site = `${nginxRecipe(checker.port)}
    server { listen 127.0.0.1:${port}; keepalive_requests 1000000; root ${folder}; try_files /page =404; }`
  const child = spawnPinned('nginx', nginxArgs(mkdtempSync(join(folder, 'nginx-')), site), {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'inherit',
  })
  await sleep(NGINX_START_MS)
  return { port, processes: [...checker.processes, child] }
}
