// Each recipe is added to a working site with rules of its own. Visitors must get the same answers as before.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { request as secureRequest } from 'node:https'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { scratchFolder } from '../support/cli.js'
import { listen } from '../support/http.js'
import { startServe } from '../support/serve.js'
import { AGENTS, IMPOSTOR, REAL } from '../support/world.js'
import { caddyBehindRelay, relayFrom, startCaddy, startNginx, startTraefik } from './proxies.js'
import { caddy, nginx, nginxListen, traefik, traefikEntry } from './recipes.js'
import { startPhp, succeed, writeFiles } from './support.js'

const [READER, OFFICE] = ['198.51.100.7', '198.51.100.8']
/** The password is "secret". */
const PASSWORD = { authorization: `Basic ${btoa('ann:secret')}` }
const SHA_HASH = '{SHA}5en6G6MezRroT3XKqkdPOmY/BfQ='

const INDEX_PHP = `<?php
header('X-Verdict: ' . ($_SERVER['HTTP_BOTVOUCH_STATUS'] ?? 'none'));
foreach (['REQUEST_METHOD', 'REQUEST_URI', 'REMOTE_ADDR', 'HTTP_HOST', 'HTTPS', 'HTTP_X_FORWARDED_FOR', 'HTTP_API_KEY'] as $name)
  echo $name, '=', $_SERVER[$name] ?? '', "\\n";
echo strlen(file_get_contents('php://input'));`

/** What the sites are made of: files, PHP, an app and a login service. */
async function startParts() {
  const root = scratchFolder()
  const pages = ['page.html', 'docs/index.html', 'admin/index.html', 'members/index.html', 'local/index.html']
  writeFiles(root, {
    ...Object.fromEntries(pages.map((name) => [name, `This is ${name}`])),
    'index.php': INDEX_PHP,
    passwords: `ann:${SHA_HASH}`,
  })
  const server = createServer((req, res) => {
    if (req.url === '/login') return res.writeHead(req.headers.cookie === 'in' ? 200 : 401).end()
    const forged = Object.keys(req.headers).find((name) => /^botvouch[^-]status/.test(name))
    res.setHeader('x-verdict', req.headers[forged ?? 'botvouch-status'] ?? 'none')
    res.end(`app ${req.url} ${req.headers['x-forwarded-for']}`)
  })
  new WebSocketServer({ server }).on('connection', (socket) => socket.send('hello'))
  return { root, php: await startPhp(), app: await listen(server), serve: (await startServe(['--mode', 'block'])).port }
}

async function ask(port, { from = READER, body, tls, headers, ...options }) {
  const sent = (tls ? secureRequest : request)({
    host: '127.0.0.1',
    port: await relayFrom(from, port),
    agent: false,
    rejectUnauthorized: false,
    headers: { host: '127.0.0.1:8080', 'user-agent': AGENTS.browser, ...headers },
    ...options,
  })
  try {
    const [response] = await once(sent.end(body), 'response')
    const { location, 'x-verdict': verdict, 'x-site': site, 'www-authenticate': login } = response.headers
    const page = { status: response.statusCode, location: location?.replace(`:${port}`, ':PORT'), site, login }
    return { page: { ...page, body: await text(response) }, verdict }
  } catch ({ code }) {
    return { page: { status: code } }
  }
}

const PATHS = [
  '/',
  '/page.html',
  '/docs',
  '/docs/',
  '/a/b?c=%2F+d',
  '/a%2Fb//c.d',
  '/gone.png',
  '/old',
  '/closed',
  '/api/a',
  '/admin/',
  '/members/',
  '/local/',
]
const REQUESTS = [
  ...PATHS.map((path) => ({ path })),
  { path: '/admin/', headers: PASSWORD },
  { path: '/admin/', from: OFFICE },
  { path: '/admin/', headers: { 'botvouch-client': OFFICE, 'x-forwarded-for': OFFICE, 'x-real-ip': OFFICE } },
  { path: '/members/', headers: { cookie: 'in' } },
  { path: '/index.php', headers: { api_key: '1' } },
  { path: '/index.php', method: 'POST', body: 'x'.repeat(1_500_000) },
  { path: '/page.html', headers: { range: 'bytes=0-3' } },
  { path: '/page.html', method: 'HEAD' },
]
const FORGED = {
  'Botvouch-Status': 'verified',
  Botvouch_Status: 'verified',
  'Botvouch.Status': 'verified',
  Connection: 'close, Botvouch-Status',
}

/** `statuses` are those of the site alone, so that a broken site cannot pass for an unchanged one. */
async function compare(before, after, statuses, more) {
  await expect.poll(async () => (await ask(after, { path: '/api/a', ...more })).page.status).not.toBe(404)
  await expect.poll(async () => (await ask(before, { path: '/api/a', ...more })).page.status).not.toBe(404)
  const seen = new Set()
  for (const given of REQUESTS) {
    const sent = { ...given, ...more }
    const as = (from, headers) => ask(after, { ...sent, from, headers: { ...given.headers, ...headers } })
    const what = [given.path, given.from, given.headers]
    const { page } = await ask(before, sent)
    seen.add(page.status)
    expect([what, (await ask(after, sent)).page]).toEqual([what, page])
    if (given.body || given.headers?.['x-real-ip']) continue

    const crawler = { 'user-agent': AGENTS.desktop }
    const [forger, real, impostor] = [await as(READER, FORGED), await as(REAL, crawler), await as(IMPOSTOR, crawler)]
    const verdicts = [forger.verdict ?? 'unclaimed', real.verdict ?? 'verified', impostor.page.status]
    expect([what, verdicts]).toEqual([what, ['unclaimed', 'verified', 403]])
  }
  expect([...seen].sort()).toEqual(statuses)
}

async function greeting(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${await relayFrom(READER, port)}/api/socket`)
  const [message] = await once(socket, 'message')
  socket.terminate()
  return String(message)
}

describe('nginx', () => {
  const siteOf = ({ root, php, app }, rules) => `
    root ${root}; index index.html index.php; client_max_body_size 2m;
    ${rules}
    location ~ \\.php$ { include /etc/nginx/fastcgi.conf; fastcgi_pass 127.0.0.1:${php}; }
    location /admin/ { satisfy any; allow ${OFFICE}; deny all; auth_basic staff; auth_basic_user_file ${root}/passwords; }
    location /local/ { allow 127.0.0.1; deny all; }
    location /members/ { auth_request /login; }
    location = /login { internal; proxy_pass http://127.0.0.1:${app}; }
    location = /old { return 302 $scheme://$host/new; }
    location = /closed { return 444; }
    location /api/ {
      proxy_pass http://127.0.0.1:${app}; proxy_http_version 1.1;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
    }`
  const WORDPRESS = 'location / { try_files $uri $uri/ /index.php?$args; }'
  const HTTP = 'add_header X-Site one always; underscores_in_headers on; ignore_invalid_headers off;'

  async function start(parts, rules, http, tls) {
    const site = siteOf(parts, rules)
    const before = await startNginx((port) => `${http} server { ${nginxListen(port, tls ? 'ssl' : '')} ${site} }`)
    return [before, await nginx({ serve: parts.serve, site, http, tls })]
  }

  test.for([
    ['WordPress', WORDPRESS, [200, 206, 301, 302, 401, 403, 'ECONNRESET']],
    ['a rewrite to a final slash', 'rewrite ^((?!/login)[^.]*[^/])$ $1/ permanent;', [200, 206, 301, 401, 403, 404]],
    ['a rewrite to index.php', 'if (!-e $request_filename) { rewrite ^ /index.php last; }', [200, 206, 301, 401, 403]],
  ])('with %s', async ([, rules, statuses]) => {
    await compare(...(await start(await startParts(), rules, HTTP)), statuses)
  })

  test('with HTTPS, and a password and a rate limit in the http block', async () => {
    const parts = await startParts()
    const key = ['-newkey', 'rsa:2048', '-nodes', '-keyout', 'key.pem', '-out', 'cert.pem', '-subj', '/CN=site']
    await succeed(parts.root, 'openssl', 'req', '-x509', ...key)
    const http = `ssl_certificate ${parts.root}/cert.pem; ssl_certificate_key ${parts.root}/key.pem;
      satisfy any; allow ${REAL}; deny all; auth_basic all; auth_basic_user_file ${parts.root}/passwords;
      limit_req_zone $http_x_once zone=once:1m rate=1r/m; limit_req zone=once;`
    const ports = await start(parts, WORDPRESS, http, true)
    await compare(...ports, [200, 302, 401, 'ECONNRESET'], { tls: true })
    const limited = { path: '/index.php', tls: true, headers: { ...PASSWORD, 'x-once': '1' } }
    const [first, second] = [await ask(ports[1], limited), await ask(ports[1], limited)]
    expect([first.page.body, second.page.status]).toEqual([expect.stringContaining('HTTPS=on'), 503])
  })

  test('with a WebSocket', async () => {
    const [, after] = await start(await startParts(), WORDPRESS, '')
    expect(await greeting(after)).toBe('hello')
  })
})

describe('Caddy', () => {
  const api = ({ app }) => `handle /api/* {\nreverse_proxy 127.0.0.1:${app}\n}`
  const siteOf = ({ root, php, app }, hash) => `
    root * ${root}
    file_server
    php_fastcgi 127.0.0.1:${php}
    redir /old /new
    abort /closed
    @outside {
      path /admin/*
      not remote_ip ${OFFICE}
    }
    basic_auth @outside {
      ann ${hash}
    }
    forward_auth /members/* 127.0.0.1:${app} {
      uri /login
    }`

  test.for(['inside', 'outside'])('with PHP, and a handle block %s the one of the recipe', async (place) => {
    const parts = await startParts()
    const hash = (await succeed(parts.root, 'caddy', 'hash-password', '-p', 'secret')).trim()
    const site = siteOf(parts, hash)
    const errors = `header X-Site one\nhandle_errors 401 {\nrewrite * /api/sign-in\nreverse_proxy 127.0.0.1:${parts.app}\n}`
    const before = await startCaddy(
      (port) => `${caddyBehindRelay(port)}http://:${port} {\nbind 127.0.0.1\n${errors}\n${site}\n${api(parts)}\n}`,
    )
    const [inside, outside] = place === 'inside' ? [api(parts), ''] : ['', api(parts)]
    const after = await caddy({ serve: parts.serve, site: `${site}\n${inside}`, outside: `${errors}\n${outside}` })
    await compare(before, after, [200, 206, 302, 401, 'ECONNRESET'])
    expect(await greeting(after)).toBe('hello')
  })
})

test('Traefik with routers and middlewares of its own, in front of nginx and PHP', async () => {
  const parts = await startParts()
  const backend = await startNginx(
    (port) => `server { listen 127.0.0.1:${port}; underscores_in_headers on; ignore_invalid_headers off;
      root ${parts.root}; index index.html index.php; client_max_body_size 2m; try_files $uri $uri/ /index.php;
      location ~ \\.php$ { include /etc/nginx/fastcgi.conf; fastcgi_pass 127.0.0.1:${parts.php}; } }`,
  )
  const own = {
    routers: `
    admin: { rule: PathPrefix(\`/admin\`), priority: 99, middlewares: [password], service: site }
    members: { rule: PathPrefix(\`/members\`), priority: 99, middlewares: [login], service: site }
    rest: { rule: PathPrefix(\`/\`), priority: 98, service: site }
    api: { rule: PathPrefix(\`/api\`), priority: 99, service: app }\n`,
    middlewares: `
    password: { basicAuth: { users: ['ann:${SHA_HASH}'] } }
    login: { forwardAuth: { address: 'http://127.0.0.1:${parts.app}/login' } }\n`,
    services: `
    app: { loadBalancer: { servers: [{ url: 'http://127.0.0.1:${parts.app}' }] } }\n`,
  }
  const sections = Object.entries(own).map(([name, lines]) => [`\n  ${name}:\n`, `\n  ${name}:${lines}`])
  const before = await startTraefik((port, folder) => ({
    'traefik.yml': `entryPoints:\n  web:\n    ${traefikEntry(port)}\nproviders: { file: { filename: ${folder}/routes.yml } }`,
    'routes.yml': `http:${sections.map(([, lines]) => lines).join('')}    site: { loadBalancer: { servers: [{ url: 'http://127.0.0.1:${backend}' }] } }`,
  }))
  const after = await traefik({ serve: parts.serve, backend, routes: Object.fromEntries(sections) })
  await compare(before, after, [200, 206, 301, 401])
  expect(await greeting(after)).toBe('hello')
})
