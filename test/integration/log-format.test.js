// Real nginx and Apache write logs in generated formats, and --log-format reads them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileLogFormat } from '../../packages/logs/src/templates/log-format.ts'
import { scratchFolder } from '../support/cli.js'
import { get } from '../support/http.js'
import { read } from '../support/logs.js'
import { AGENTS, IMPOSTOR, REAL } from '../support/world.js'
import { nginxFolder } from './proxies.js'
import { freePort, startServer, writeFiles } from './support.js'

const HOSTILE = `Googlebot" ${REAL} \\" - [x] | \t"${REAL}`
const REQUESTS = [
  [`${IMPOSTOR}, ${REAL}`, { userAgent: AGENTS.smartphone, path: '/a?b=1' }],
  [IMPOSTOR, { userAgent: HOSTILE, path: '/a?b=1', headers: { referer: HOSTILE }, auth: `${REAL} - x:secret` }],
]

/** Each format has every needed variable, and some others, in any order. The free texts are quoted unless tabs part them. */
function formats({ needed, optional }) {
  const variables = fc
    .tuple(fc.tuple(...needed.map((choices) => fc.constantFrom(...choices))), fc.subarray(optional))
    .chain((picked) => fc.shuffledSubarray(picked.flat(), { minLength: picked.flat().length }))
  const format = fc
    .tuple(variables, fc.constantFrom(' ', ' | ', ' - ', '\\t'))
    .map(([names, gap]) => names.map((name) => (gap === '\\t' ? name.replaceAll('"', '') : name)).join(gap))
  return fc.sample(format, { seed: Number(process.env.SEED ?? 1), numRuns: 40 })
}

async function expectAllRead(port, folder, directives) {
  const start = Date.now()
  for (const request of REQUESTS) await get(port, ...request)
  for (const [n, directive] of directives.entries()) {
    const text = () => readFileSync(join(folder, `${n}.log`), 'utf8')
    await expect.poll(() => text().split('\n').length).toBe(REQUESTS.length + 1)
    const options = { template: compileLogFormat(directive), trustProxy: 'loopback' }
    const { requests } = await read(text(), options).catch((error) => ({ requests: error }))
    const common = { path: '/a', status: 404, time: expect.closeTo(start, -4), bytes: expect.any(Number) }
    expect.soft(requests, `${directive}\n${text()}`).toEqual([
      { ...common, ip: REAL, userAgent: AGENTS.smartphone },
      { ...common, ip: IMPOSTOR, userAgent: HOSTILE },
    ])
  }
}

test('nginx', async () => {
  const directives = formats({
    needed: [
      ['$remote_addr', 'from=$remote_addr:$remote_port'],
      ['"$http_x_forwarded_for"'],
      ['"$http_user_agent"'],
      ['[$time_local]', '$time_iso8601', '$msec'],
      ['"$request"', '$request_uri', '$scheme://$host$request_uri', '"$uri$is_args$args"'],
      ['$status'],
      ['$body_bytes_sent', '$bytes_sent'],
    ],
    optional: [
      '"$remote_user"',
      '"$http_referer"',
      'rt=$request_time',
      '$request_method',
      '$ssl_protocol',
      '"$upstream_addr"',
      '$http_host',
    ],
  }).map((format, n) => `log_format f${n} ${n % 3 ? '' : 'escape=json '}'${format}.';`)
  const port = await freePort()
  const logs = directives.map((_, n) => `access_log ${n}.log f${n};`).join(' ')
  const [folder, args] = nginxFolder(
    `${directives.join('\n')} server { listen 127.0.0.1:${port}; ${logs} return 404; }`,
  )
  await startServer(port, 'nginx', args)
  await expectAllRead(port, folder, directives)
})

test('Apache', async () => {
  const directives = formats({
    needed: [
      ['%h', '%a', '%{c}a'],
      ['"%{X-Forwarded-For}i"'],
      ['"%{User-Agent}i"', '"%{user-agent}i"'],
      ['%t', '%{sec}t', '%{%F %T}t.%{msec_frac}t %{%z}t', '[%{%d/%b/%Y %I:%M:%S %p}t]'],
      ['"%r"', '"%U%q"'],
      ['%>s', '%s'],
      ['%b', '%O'],
    ],
    optional: ['%l', '"%u"', '"%{Referer}i"', '%D', '%{ms}T', '%v:%p', '%m', '%H', '"%{id}C"', '100%%'],
  }).map((format, n) => `LogFormat "${format.replaceAll('"', '\\"')}" f${n}`)
  const [port, folder] = [await freePort(), scratchFolder()]
  const modules = ['mpm_event', 'authz_core'].map(
    (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
  )
  const settings = [
    `Listen 127.0.0.1:${port}`,
    'ServerName localhost',
    'PidFile pid',
    'ErrorLog errors',
    'DocumentRoot /usr/lib/apache2',
  ]
  const logs = directives.map((_, n) => `CustomLog ${n}.log f${n}`)
  writeFiles(folder, { 'httpd.conf': [...modules, ...settings, ...directives, ...logs, ''].join('\n') })
  await startServer(port, 'apache2', ['-X', '-d', folder, '-f', 'httpd.conf'], { env: { TZ: 'UTC' } })
  await expectAllRead(port, folder, directives)
})
