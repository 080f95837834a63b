// The doctor through real nginx, Caddy, HAProxy and Traefik, each sound and misconfigured.
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLI, run, scratchFolder } from '../support/cli.js'
import { doctor, findings, ME, startApp, TOKEN } from '../support/doctor.js'
import { get, listen } from '../support/http.js'
import { caddyBehindRelay, relayFrom, startCaddy, startHaproxy, startNginx, startTraefik } from './proxies.js'
import { succeed } from './support.js'

const APPEND = 'proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;'
const CACHE = `${APPEND} proxy_cache pages;`

const nginx = (lines) => (app) =>
  startNginx(
    (port) => `proxy_cache_path cache keys_zone=pages:1m;
    server {
      listen 127.0.0.1:${port} proxy_protocol;
      set_real_ip_from 127.0.0.1;
      real_ip_header proxy_protocol;
      location / { proxy_pass http://127.0.0.1:${app}; ${lines} }
    }`,
  )

const caddy = (lines) => (app) =>
  startCaddy(
    (port) => `${caddyBehindRelay(port)}
    http://:${port} {
      bind 127.0.0.1
      reverse_proxy 127.0.0.1:${app} {
        ${lines}
      }
    }\n`,
  )

const haproxy = (lines) => (app) =>
  startHaproxy(
    (port) => `listen site
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s
      bind 127.0.0.1:${port} accept-proxy
      ${lines}
      server app 127.0.0.1:${app}\n`,
  )

const traefik = (entryPoint) => async (app) => {
  const port = await startTraefik((port, folder) => ({
    'traefik.yml': `entryPoints: { web: { address: '127.0.0.1:${port}', proxyProtocol: { insecure: true }, ${entryPoint} } }
providers: { file: { filename: ${folder}/routes.yml } }`,
    'routes.yml': `http:
      routers: { app: { rule: 'PathPrefix(\`/\`)', service: app } }
      services: { app: { loadBalancer: { servers: [url: 'http://127.0.0.1:${app}'] } } }`,
  }))
  // Traefik listens before it has read its routes.
  await expect.poll(async () => (await get(port)).headers['x-powered-by'], { timeout: 10_000 }).toBe('Express')
  return port
}

const byRealIp = { trustProxy: undefined, ip: (req) => req.get('x-real-ip') }
const NO_ADDRESS = /^no-client-address/
const FORGEABLE = /^forgeable.*X-Forwarded-For/
const CACHED = /^cache-ignores-no-store/

test.for([
  ['nginx that appends', nginx(APPEND), {}, []],
  ['nginx with X-Real-IP', nginx('proxy_set_header X-Real-IP $remote_addr;'), byRealIp, []],
  [
    'nginx without its line',
    nginx(''),
    {},
    [/^no-client-address.*proxy_add_x_forwarded_for/, /^forgeable.*proxy_add_x_forwarded_for;$/],
  ],
  [
    'nginx with X-Real-IP, but trustProxy',
    nginx('proxy_set_header X-Real-IP $remote_addr;'),
    {},
    [NO_ADDRESS, FORGEABLE],
  ],
  ['nginx and a hop too many', nginx(APPEND), { trustProxy: 2 }, [NO_ADDRESS, /^forgeable.*'loopback'\.$/]],
  [
    'nginx with its own user agent',
    nginx(`${APPEND} proxy_set_header User-Agent nginx;`),
    {},
    [/^user-agent-replaced/],
  ],
  ["nginx's cache", nginx(`${CACHE} proxy_cache_valid any 1m;`), {}, []],
  [
    'a cache that ignores Cache-Control',
    nginx(`${CACHE} proxy_cache_valid 200 1m; proxy_ignore_headers Cache-Control;`),
    {},
    [CACHED],
  ],
  [
    'a cache that keeps only errors',
    nginx(`${CACHE} proxy_cache_valid 403 1m; proxy_cache_min_uses 2; proxy_ignore_headers Cache-Control;`),
    {},
    [CACHED],
  ],
  ['Caddy by default', caddy(''), {}, []],
  ['Caddy, and the app reads X-Real-IP', caddy(''), byRealIp, [NO_ADDRESS, /^forgeable.*X-Real-IP.*'loopback'\.$/]],
  [
    'Caddy that trusts everyone, and a hop too many',
    caddy('trusted_proxies 0.0.0.0/0'),
    { trustProxy: 2 },
    [NO_ADDRESS, FORGEABLE],
  ],
  ['Caddy that is not trusted', caddy(''), { trustProxy: false }, [/^hop-missing.*'loopback'\.$/]],
  ['HAProxy with forwardfor', haproxy('option forwardfor'), {}, []],
  ['HAProxy with if-none', haproxy('option forwardfor if-none'), {}, [FORGEABLE]],
  ['HAProxy without forwardfor', haproxy(''), {}, [NO_ADDRESS, FORGEABLE]],
  [
    'HAProxy that adds to X-Real-IP',
    haproxy('http-request add-header X-Real-IP %[src]'),
    byRealIp,
    [/^forgeable.*X-Real-IP can hide/],
  ],
  ['Traefik by default', traefik(''), {}, []],
  [
    'Traefik that trusts everyone, and a hop too many',
    traefik('forwardedHeaders: { insecure: true }'),
    { trustProxy: 2 },
    [NO_ADDRESS, FORGEABLE],
  ],
])('%s', async ([, startProxy, options, expected]) => {
  const port = await relayFrom(ME, await startProxy(await startApp(options)))
  expect(await findings(port, '--my-ip', ME)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
})

test('nginx on the same machine as the doctor', async () => {
  const port = await relayFrom('127.0.0.1', await nginx(APPEND)(await startApp()))
  expect(await findings(port)).toEqual([expect.stringMatching(/^inside/)])
})

test('a certificate must be accepted, for the site and for its origin', async () => {
  const folder = scratchFolder()
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  await succeed(folder, 'openssl', ...request.split(' '))
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)))
  const url = `https://127.0.0.1:${await listen(createServer({ key, cert }, (_req, res) => res.end()))}`

  const refused = {
    code: 2,
    stderr: expect.stringMatching(/^[^\n]*certificate is not accepted.*NODE_EXTRA_CA_CERTS.*\n$/),
  }
  expect(await doctor(url)).toMatchObject(refused)
  expect(await doctor(await startApp(), '--origin', url)).toMatchObject(refused)
  const env = { NODE_EXTRA_CA_CERTS: join(folder, 'cert') }
  expect((await run(process.execPath, [CLI, 'doctor', url, '--token', TOKEN], { env })).stderr).toContain(
    'answered 200',
  )
})
