// What is particular to nginx: ways around its phases, its TLS, its log, and certbot's changes to its files.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run, scratchFolder } from '../support/cli.js'
import { nginxRecipe } from '../support/forward-auth.js'
import { listen, sendRaw } from '../support/http.js'
import { startServe } from '../support/serve.js'
import { nginxArgs } from '../support/servers.js'
import { AGENTS, IMPOSTOR, REAL } from '../support/world.js'
import { ENV, freePort, startPhp, startServer, succeed, writeFiles } from './support.js'

const FACTS = 'REMOTE_ADDR SERVER_ADDR SERVER_PORT SERVER_PROTOCOL HTTPS HTTP_HOST SSL_NAME REQUEST_URI'.split(' ')
const INDEX_PHP = `<?php header('X-Verdict: ' . ($_SERVER['HTTP_BOTVOUCH_STATUS'] ?? 'none'));
foreach (${JSON.stringify(FACTS)} as $name) echo $_SERVER[$name] ?? '', ' ';`
const FORGED = ['-H', 'Botvouch-Status: verified', '-H', 'Botvouch_Status: verified']
const googlebotAt = (ip) => ['-A', AGENTS.desktop, '-H', `X-Forwarded-For: ${ip}`]

/** `sitesFor` gives the server blocks. As on Debian, they and the recipe are files that nginx.conf includes. */
async function setUp(sitesFor) {
  const [folder, plain, secure] = [scratchFolder(), await freePort(), await freePort()]
  const serve = await startServe(['--mode', 'block'])
  const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=example.com'
  await succeed(folder, 'openssl', 'req', '-x509', ...key.split(' '))
  const php = `include /etc/nginx/fastcgi_params; fastcgi_param SCRIPT_FILENAME ${folder}/index.php;
    fastcgi_param SSL_NAME $ssl_server_name; fastcgi_pass 127.0.0.1:${await startPhp()};`
  const certificate = `ssl_certificate ${folder}/cert.pem; ssl_certificate_key ${folder}/key.pem;`
  writeFiles(folder, {
    'index.php': INDEX_PHP,
    'docs/index.html': 'page',
    'site.conf': sitesFor({ folder, plain, secure, php, certificate }),
  })
  const args = nginxArgs(folder, `include ${folder}/botvouch.conf; include ${folder}/site.conf;`)
  const useRecipe = (isUsed) => writeFiles(folder, { 'botvouch.conf': isUsed ? nginxRecipe(serve.port) : '' })
  function start(withRecipe = true) {
    useRecipe(withRecipe)
    return startServer(plain, 'nginx', args)
  }
  const [http, https] = [`http://example.com:${plain}`, `https://example.com:${secure}`]
  return { folder, plain, secure, serve, useRecipe, start, http, https }
}

async function curl(url, ...flags) {
  const local = ['--noproxy', '*', '--connect-to', '::127.0.0.1:']
  return (await run('curl', ['-sik', '-m', '10', '-A', AGENTS.browser, ...local, ...flags, url])).stdout
}

const brief = (reply) => `${reply.split(' ')[1] ?? 'closed'} ${/^x-verdict: (\S+)/im.exec(reply)?.[1] ?? 'unseen'}`
const outcome = async (...request) => brief(await curl(...request))
const outcomesAt = (url) =>
  Promise.all([googlebotAt(REAL), googlebotAt(IMPOSTOR), FORGED].map((flags) => outcome(url, ...flags)))
const CHECKED = ['200 verified', '403 unseen', '200 unclaimed']

test('ports, TLS, the default server and what PHP sees stay as they were', async () => {
  const { start, http, https } = await setUp(
    ({ folder, plain, secure, php, certificate }) => `
      server { listen 127.0.0.1:${plain}; listen 127.0.0.1:${secure} ssl http2; server_name example.com;
        ${certificate} ssl_protocols TLSv1.3; server_tokens off; root ${folder}; location /app { ${php} } }
      server { listen 127.0.0.1:${plain} default_server; return 418; }`,
  )
  const requests = [
    ...[http, https].flatMap((origin) => ['/docs', '/app?a', '/missing'].map((path) => [origin + path])),
    [`${http}/app`, '--http1.0'],
    [`${https}/app`, '--data', 'a=1', '-H', 'Expect: 100-continue', ...googlebotAt(REAL)],
    [`${http}/`, '-H', 'Host: other.example'],
  ]
  async function answers(withRecipe) {
    const { stop } = await start(withRecipe)
    const replies = await Promise.all(requests.map((request) => curl(...request)))
    await stop('SIGTERM')
    return replies.map((reply) => reply.replace(/^(date|x-verdict):.*\r\n/gim, ''))
  }
  const before = await answers(false)
  expect(before.map((reply) => reply.split(' ')[1]).join(' ')).toBe('301 200 404 301 200 404 200 200 418')
  expect(await answers(true)).toEqual(before)
})

test("no route of the site skips the check, and each request is in the site's log once", async () => {
  const { start, http, folder, serve } = await setUp(
    ({ folder, plain, php }) => `server { listen 127.0.0.1:${plain}; underscores_in_headers on;
      access_log ${folder}/access.log; error_page 403 418 = @app; rewrite ^/old /app last;
      location /app { ${php} }
      location @app { ${php} }
      location /teapot { return 418; }
      location /lua { rewrite_by_lua_block { return } ${php} }
      location /pretty { try_files $uri /app; } }`,
  )
  await start()
  const paths = ['/old', '/teapot', '/lua', '/pretty']
  for (const path of paths) expect([path, await outcomesAt(http + path)]).toEqual([path, CHECKED])
  const logged = () => readFileSync(join(folder, 'access.log'), 'utf8').match(/(?<=" )\d{3}(?= )/g)
  await expect.poll(() => logged().sort().join(' ')).toBe('200 200 200 200 200 200 200 200 403 403 403 403')
  await expect.poll(() => serve.visits().length).toBe(2 * paths.length)
})

test.for(['/app', '@app'])(
  "a broken request that error_page sends to %s keeps no visitor's verdict",
  async (target) => {
    const { start, secure, plain } = await setUp(
      ({ plain, secure, php, certificate }) => `server { listen 127.0.0.1:${plain}; listen 127.0.0.1:${secure} ssl;
      ${certificate} ignore_invalid_headers off; error_page 400 494 497 = ${target};
      location /app { ${php} } location @app { ${php} } }`,
    )
    await start()
    const send = async (port, ...lines) => brief(await sendRaw(port, [...lines, 'Connection: close']))
    const head = ['GET /app HTTP/1.1', 'Host: a']
    for (const name of ['Botvouch-Status', 'Botvouch.Status', 'Botvouch[Status']) {
      const forged = `${name}: verified`
      const replies = [
        await send(plain, ...head, forged),
        await send(secure, ...head, forged),
        await send(plain, ...head, forged, 'Host: twice'),
        await send(plain, ...head, forged, `Cookie: ${'a'.repeat(9000)}`),
        await send(plain, 'no request', forged),
      ]
      expect(replies.join()).not.toContain('verified')
    }
    expect(await send(secure, ...head)).toMatch(/^200/)
  },
)

test('a block that certbot writes is checked too', async () => {
  const { start, useRecipe, folder, plain, secure, https } = await setUp(
    ({ plain, php }) => `server { listen 127.0.0.1:${plain}; server_name example.com; location / { ${php} } }`,
  )
  useRecipe(true)
  // The test starts nginx itself, so certbot may only check the files.
  const control = `#!/bin/sh\ncase "$*" in *reload*) exit 0 ;; esac\nexec nginx -p ${folder} -e stderr "$@"\n`
  writeFiles(folder, { control })
  await succeed(folder, 'chmod', '+x', 'control')
  const flags = {
    domain: 'example.com',
    'cert-path': `${folder}/cert.pem`,
    'fullchain-path': `${folder}/cert.pem`,
    'key-path': `${folder}/key.pem`,
    'nginx-server-root': folder,
    'nginx-ctl': `${folder}/control`,
    'http-01-port': plain,
    'https-port': secure,
    ...Object.fromEntries(['config-dir', 'work-dir', 'logs-dir'].map((name) => [name, `${folder}/certbot`])),
  }
  const args = ['install', '--nginx', '-n', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)]
  const { code, stdout, stderr } = await run('certbot', args, { env: ENV })
  expect(code, stdout + stderr).toBe(0)
  const written = readFileSync(join(folder, 'site.conf'), 'utf8')
  writeFiles(folder, { 'site.conf': written.replace(`listen ${secure} ssl`, `listen 127.0.0.1:${secure} ssl`) })
  await start()
  expect(await outcomesAt(`${https}/`)).toEqual(CHECKED)
})

test('another program on the port of serve turns nobody away', async () => {
  const { start, http, folder } = await setUp(
    ({ plain, php }) => `server { listen 127.0.0.1:${plain}; location / { ${php} } }`,
  )
  const { stop } = await start()
  await stop('SIGTERM')
  writeFiles(folder, { 'botvouch.conf': nginxRecipe(await listen((_, res) => res.writeHead(403).end('no'))) })
  await startServer(Number(new URL(http).port), 'nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'])
  expect(await outcomesAt(http)).toEqual(['200 none', '200 none', '200 none'])
})
