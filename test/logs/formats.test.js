import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { hashOf } from '../../packages/logs/src/index.ts'
import { combined } from '../support/cli.js'
import {
  BARE_FORMATS,
  both,
  envoy,
  FORMATS,
  haproxy,
  ISO,
  json,
  logOf,
  nginx,
  plain,
  TIME,
  traefik,
  UA,
  V6,
  vercel,
} from '../support/formats.js'
import { read } from '../support/logs.js'
import { CLOUDFLARE_EDGE, IMPOSTOR, REAL } from '../support/world.js'

test.for(BARE_FORMATS)('%s (%#)', async ([name, line, head]) => {
  const { requests, log } = await read(logOf(line, head))
  expect([requests, [...log.formats].map((format) => format.name), log.skipped]).toEqual([both, [name], 0])
})

const WRAPPERS = {
  nothing: (line) => line,
  syslog: (line) => `Dec  1 10:00:00 10.0.0.9 web[7]: ${line}`,
  'RFC 5424': (line) => `<190>1 ${ISO} 10.0.0.9 web - - [meta a="b"] ${line}`,
  CRI: (line) => `${ISO} stdout P ${line.slice(0, 30)}\n${ISO} stdout F ${line.slice(30)}`,
  Docker: (line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout', time: ISO }),
  journald: (line) => JSON.stringify({ _PID: '7', MESSAGE: line }),
  'Docker Compose in colour': (line) => `\x1b[36mweb-1  | \x1b[0m${line}`,
  kubectl: (line) => `[pod/web-0/nginx] ${ISO} ${line}`,
  grep: (line) => `/var/log/access.log.1:${line}`,
  'grep -n': (line) => `2600:${line}`,
  'grep -Hn': (line) => `access.log:12:${line}`,
  'cat -n': (line) => `    12\t${line}`,
}

describe.for(Object.entries(WRAPPERS))('behind %s', ([, wrap]) => {
  test.for(FORMATS)('%s (%#)', async ([name, line, head]) => {
    const { requests, log } = await read(logOf(line, head).replace(/.+/g, wrap))
    expect(requests).toEqual(both)
    expect([[...log.formats].map((format) => format.name), log.read, log.skipped]).toEqual([[name], 2, 0])
  })
})

describe('as saved', () => {
  const text = logOf(plain)
  const entries = [vercel(REAL), vercel(V6)]
  test.for([
    ['a BOM on each file, CRLF and blank lines', `\ufeff${plain(REAL)}\r\n \r\n\ufeff${plain(V6)}\r\n`],
    ['CR alone', text.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16, zipped', gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le').swap16())],
    ['concatenated gzip', Buffer.concat([gzipSync(combined(REAL)), gzipSync(combined(V6))])],
    ['a hole of zeros', '\0'.repeat(5000) + text],
    ['comments', `# exported today\n${text}`],
    ['no closing quote', text.slice(0, -2)],
    ['a JSON array on one line', JSON.stringify(entries)],
    ['the same with a BOM', `\ufeff${JSON.stringify(entries)}`],
    ['an indented array', JSON.stringify(entries, undefined, 2)],
    [
      "CloudWatch's object",
      JSON.stringify(
        { events: [REAL, V6].map((ip) => ({ message: plain(ip) })), searchedLogStreams: [] },
        undefined,
        4,
      ),
    ],
    ["Azure's object", JSON.stringify({ records: entries })],
    ['an array a line', entries.map((entry) => JSON.stringify([entry])).join('\n')],
    ['indented objects', entries.map((entry) => JSON.stringify(entry, undefined, '\t')).join('\r\n')],
    ["nginx's \\x escapes in JSON", logOf(json(nginx)).replaceAll('Googlebot', '\\x47ooglebot')],
  ])('%s', async ([, content]) => {
    for (const pieces of [undefined, 7]) {
      const { requests, log } = await read(content, { pieces })
      expect([requests, log.skipped]).toEqual([both, 0])
    }
  })

  test.for([
    ['UTF-8', 'Café', 'utf8', undefined, 'Café'],
    ['escaped UTF-8', 'Caf\\xC3\\xA9', 'utf8', undefined, 'Café'],
    ['Latin-1', 'Café', 'latin1', 'windows-1252', 'Café'],
    ['Latin-1 with no --encoding', 'Café', 'latin1', undefined, 'Caf\ufffd'],
    ['escaped Cyrillic', '\\xEC\\xE8\\xF0', 'utf8', 'windows-1251', 'мир'],
    ['escaped UTF-8 in UTF-16', 'Caf\\xC3\\xA9', 'utf16le', 'utf-16le', 'Café'],
  ])('%s', async ([, written, savedAs, encoding, word]) => {
    const line = combined(REAL, { userAgent: `${written} \\"x\\" \\\\`, path: `/${written}` })
    const { requests } = await read(Buffer.from(line, savedAs), { encoding })
    expect(requests).toMatchObject([{ userAgent: `${word} "x" \\`, path: `/${word}` }])
  })

  test('unreadable and overlong lines are counted and named', async () => {
    const { requests, log } = await read(
      `Title\n{\n  port: 80\n}\n${combined(REAL)}${'x'.repeat(3e6)}\n{\n"broken\n${combined(V6)}66.24`,
    )
    expect([requests, log.firstSkipped]).toEqual([both, [1, 2, 6, 7, 10]])
  })

  test('gzip that ends early gives all that it holds', async () => {
    const { requests, log } = await read(gzipSync(text.repeat(2000)).subarray(0, -8))
    expect([requests.length, log.isCutShort]).toEqual([4000, true])
  })

  test.for([
    [text.replaceAll('"-"', '"example.com" "-"'), /user agent is not where.*--log-format/],
    [text.replace(/"-" (".*")/g, '$1 "-"'), /user agent is not where.*--log-format/],
    [text.replace(/^(?=.)/gm, `${IMPOSTOR} `), /two addresses.*--log-format/],
    [text.replace(/^(?=.)/gm, `${IMPOSTOR} x: `), /two addresses.*--log-format/],
    [`{"who":"${REAL}","http_user_agent":"Googlebot"}\n`, /--field/],
    [`ip,browser\n${REAL},Googlebot\n`, /no user agents.*--field userAgent/],
    ['Dear all,\n', /no known access-log format/],
    [text.replace(/ "-" ".*/g, ''), /no user agents.*combined format/],
    [logOf((ip) => traefik(ip, '-')), /no user agents.*User-Agent=keep/],
    [logOf((ip) => haproxy(ip, '')), /no user agents.*capture request header/],
    [`${ISO} heroku[router]: at=info method=GET path="/" fwd="${REAL}" status=200\n`, /no user agents.*Heroku/],
  ])('%# is refused with its cause', async ([content, cause]) => {
    await expect(read(content)).rejects.toThrow(cause)
  })
})

test('one request in several entries counts once', async () => {
  const revalidation = { ...vercel(IMPOSTOR), proxy: { ...vercel(IMPOSTOR).proxy, statusCode: -1 } }
  const entries = [
    vercel(REAL),
    vercel(REAL),
    { deploymentId: 'd', message: 'built' },
    revalidation,
    { req: { method: 'GET' }, msg: 'hello' },
    vercel(V6),
  ]
  const { requests, log } = await read(entries.map((entry) => JSON.stringify(entry)).join('\n'))
  expect([requests, log.read]).toEqual([both, 6])
})

test.for([
  ['a forwarded address', `${plain('10.0.0.2')} "${IMPOSTOR}, ${REAL}"`, 'private', REAL],
  ['Cloudflare without its header', `${plain(CLOUDFLARE_EDGE)} "${IMPOSTOR}, ${REAL}"`, 'cloudflare', REAL],
  ["a platform's own log", JSON.stringify(vercel(REAL)), 'vercel', REAL],
  ['a forwarded address that was cut short', `${plain('10.0.0.2')} "${REAL}`, 'private', undefined],
  ['a host name', plain('crawl-66-249-66-1.googlebot.com'), undefined, undefined],
  ['a forged user name', plain(IMPOSTOR).replace(' - - ', ` - ${REAL} - - `), undefined, IMPOSTOR],
  [
    'a forged user name after a host name',
    plain('vps.example.net').replace(' - - ', ` - ${REAL} - - `),
    undefined,
    undefined,
  ],
  ['a forged list', traefik(`${REAL} - x, ${IMPOSTOR}`), undefined, undefined],
  ['a forged field in Traefik', traefik('10.0.0.2', `${UA}" "${REAL}`), 'private', undefined],
  ['a forged Host in HAProxy', haproxy('10.0.0.2', `{${REAL}|${IMPOSTOR}|${UA}} `), 'private', undefined],
])('the client with %s', async ([, line, trustProxy, ip]) => {
  expect((await read(line, { trustProxy })).requests.map((request) => request.ip)).toEqual([ip])
})

test('a line quoted in an error message is no request', async () => {
  const { requests } = await read(`${logOf(plain)}2026/12/01 [error] 7#7: request: "GET /${plain(IMPOSTOR)}"\n`)
  expect(requests).toEqual(both)
})

// Each forged line follows two honest ones, from behind a trusted proxy where that matters.
test.for([
  [
    'a user name after a host',
    (ip) => plain(ip).replace(' - ', ' example.com '),
    plain(IMPOSTOR).replace(' - - ', ` example.com ${REAL} - x `),
  ],
  ['a header after the socket', (ip) => plain(`${ip} -`), plain(`${IMPOSTOR} ${REAL}`)],
  ['a cookie after the user agent', (ip) => `${plain(ip)} "id=7"`, `${plain('10.0.0.2')} "${REAL}"`],
  ["Envoy's X-Forwarded-For", envoy, envoy(`${REAL}" "Googlebot" "a" "b" "c" \\`)],
  ["HAProxy's referrer", (ip) => haproxy(ip, `{|${UA}} `), haproxy('10.0.0.2', `{${REAL}|${UA}} `)],
  [
    'a cut capture',
    (ip) => haproxy('10.0.0.2', `{${ip}|${UA}} `),
    haproxy('10.0.0.2', `{${'1.1.1.1, '.repeat(5)}1.1.1.1,${REAL}|${UA}} `),
  ],
  ['a second logfmt key', (ip) => `ip=${ip} ua=Googlebot`, `ip=${IMPOSTOR} ua=Googlebot remote_addr=${REAL}`],
  ['a repeated LTSV key', (ip) => `host:${ip}\tua:Googlebot`, `host:${IMPOSTOR}\tua:Googlebot\thost:${REAL}`],
  ['an unquoted cell', (ip) => `Googlebot,${ip}`, `Googlebot,${REAL},${IMPOSTOR}`, 'ua,ip\n'],
  [
    "Bunny's URL",
    BARE_FORMATS[1][1],
    BARE_FORMATS[1][1](IMPOSTOR).replace('/a|', `/a|HIT|200|${TIME}|1|1|${REAL}|-|/a|`),
  ],
])('an address in %s is not taken for the client', async ([, line, forged, head = '']) => {
  const { requests } = await read(`${head}${line('192.0.2.1')}\n${line('192.0.2.2')}\n${forged}\n`, {
    trustProxy: 'private',
  })
  const clients = requests.map(({ ip }) => ip)
  expect([clients.slice(0, 2), clients.includes(REAL)]).toEqual([['192.0.2.1', '192.0.2.2'], false])
})

test.for([
  ['a lone brace', [json(nginx)(REAL), '{', json(nginx)(V6)]],
  [
    'an open quote',
    [
      'ip,time,path,status,bytes,ua',
      `${REAL},${ISO},/a,200,512,"${UA}"`,
      `${REAL},${ISO},"/cut`,
      `${V6},${ISO},/a,200,512,"${UA}"`,
    ],
  ],
])('a line cut to %s costs one line', async ([, lines]) => {
  const { requests, log } = await read(lines.join('\n'))
  expect([requests, log.skipped]).toEqual([both, 1])
})

test.for([
  [`example.com:443 ${plain(REAL)} rt=0.250`, 'example.com:443', 250],
  [`${plain(REAL)} 310 0.004 [web] [] 10.0.0.5:80 512 0.004 200 0f3a`, undefined, 4],
  [traefik(REAL), undefined, 2],
  [haproxy(REAL, `{${UA}} `).replace('0/0/0/1/1', '0/0/-1/1/+37'), undefined, 37],
  [envoy(REAL), 'example.com', 3],
  [
    `#Fields: date c-ip cs-host cs(User-Agent) time-taken\n2026-12-01 ${REAL} example.com Googlebot 15`,
    'example.com',
    15,
  ],
  [`#Fields: date c-ip cs(User-Agent) time-taken\n2026-12-01\t${REAL}\tGooglebot\t0.015`, undefined, 15],
  [JSON.stringify({ httpRequest: { remoteIp: REAL, userAgent: UA, latency: '0.5s' } }), undefined, 500],
  [`ip;ua;host;request_time\n${REAL};Googlebot;example.com;0,25`, 'example.com', 250],
])('the host and the duration (%#)', async ([content, host, durationMs]) => {
  const [request] = (await read(content)).whole
  expect([request.host, request.durationMs]).toEqual([host, durationMs])
})

test.for(['1200.5', '1200,5', '1,200.5', '1.200,5', '1 200,5', '1\u00a0200,5 ms'])(
  'a duration may be saved as %j',
  async (cell) => {
    const { whole } = await read(`ip;user_agent;duration_ms\n${REAL};Googlebot;${cell}`)
    expect(whole).toMatchObject([{ durationMs: 1200.5 }])
  },
)

test("a line's hash is the one that 0.3.0 stored", () => {
  expect(['', 'a', 'ab', 'café ☃', combined(REAL).trim()].map(hashOf)).toMatchInlineSnapshot(`
    [
      7487494329033277,
      4976240551779167,
      7996987325323129,
      8604889978360735,
      8839647030847801,
    ]
  `)
})
