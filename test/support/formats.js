// One line of each format, as a function of the client's address.
import { combined } from './cli.js'
import { AGENTS, IMPOSTOR, REAL, times } from './world.js'

export const UA = AGENTS.desktop
export const V6 = '2001:4860:4801:10::1'
export const ISO = '2026-12-01T10:00:00Z'
export const TIME = Date.parse(ISO)
const CLF = '01/Dec/2026:10:00:00'

export const both = [REAL, V6].map((ip) => ({ ip, userAgent: UA, time: TIME, path: '/a', status: 200, bytes: 512 }))
export const logOf = (line, head = '') => `${head}${line(REAL)}\n${line(V6)}\n`
export const plain = (ip, options) => combined(ip, options).trimEnd()
const withPort = (ip) => (ip.includes(':') ? `[${ip}]:4000` : `${ip}:4000`)
export const json = (entry) => (ip) => JSON.stringify(entry(ip))
export const vercel = (ip) => ({
  deploymentId: 'd',
  requestId: ip,
  proxy: {
    clientIp: ip,
    userAgent: [UA],
    timestamp: TIME,
    method: 'GET',
    path: '/a?b',
    statusCode: 200,
    responseByteSize: 512,
  },
})
export const nginx = (ip) => ({
  time_local: `${CLF} +0000`,
  remote_addr: ip,
  request: 'GET /a HTTP/1.1',
  status: '200',
  body_bytes_sent: '512',
  http_user_agent: UA,
})
export const haproxy = (ip, captures) =>
  `${ip}:4000 [${CLF}.000] web app/s1 0/0/0/1/1 200 512 - - ---- 1/1/0/0/0 0/0 ${captures}"GET /a HTTP/1.1"`
export const envoy = (forwarded, istio = '') =>
  `[${ISO}] "GET /a HTTP/2" 200 - ${istio}0 512 3 2 "${forwarded}" "${UA}" "id" "example.com" "10.0.0.5:80"`
export const traefik = (client, userAgent = UA) => `${plain(client, { userAgent })} 7 "web@file" "http://10.0.0.5" 2ms`

export const FORMATS = [
  ['combined', plain],
  ['combined', (ip) => `example.com:443 ${plain(withPort(ip))}`],
  ['combined', (ip) => plain(ip, { time: '01/Dec/2026:03:30:00 -0630' })],
  ['combined', (ip) => plain(ip, { time: '2026-12-01T11:00:00+01:00' })],
  ['combined', (ip) => plain(ip).replace(' - - ', ' example.com - ')],
  ['combined', (ip) => plain(ip).replace(' - - ', ' - "" ')],
  ['combined', (ip) => plain(ip).replace(' - - ', ` - [${ip}] - - `)],
  ['combined', (ip) => `${plain(ip)} 310 0.004 [default-web-80] [] 10.0.0.5:8080 512 0.004 200 0f3a`],
  ['traefik', (ip) => traefik(`${IMPOSTOR}, ${ip}`)],
  [
    'iis',
    (ip) => `2026-12-01 10:00:00 GET /a ${ip} ${UA.replaceAll(' ', '+')} 200 512`,
    '#Version: 1.0\n#Fields: date time cs-method cs-uri-stem c-ip cs(User-Agent) sc-status sc-bytes\n',
  ],
  [
    'iis',
    (ip) => `2026-12-01 10:00:00 /a ${ip} "${UA}" 200 512`,
    '#Fields: date time cs-uri-stem c-ip cs(User-Agent) sc-status sc-bytes\n',
  ],
  [
    'cloudfront',
    (ip) =>
      [
        '2026-12-01',
        '10:00:00',
        'FRA2',
        512,
        ip,
        'GET',
        'd.example',
        '/a',
        200,
        '-',
        UA.replaceAll(' ', '%2520'),
        '-',
      ].join('\t'),
  ],
  [
    'alb',
    (ip) =>
      `h2 ${ISO} app/web/50dc ${ip}:4000 - -1 -1 -1 200 - 34 512 "GET https://example.com:443/a HTTP/2.0" "${UA}" - -`,
  ],
  [
    'haproxy',
    (ip) => haproxy(ip, `{example.com|https://example.net/Googlebot|${UA.replace('(', '#28')}} {text/html} `),
  ],
  ['envoy', (ip) => envoy(withPort(ip))],
  ['envoy', (ip) => envoy(ip, 'via_upstream - "-" ')],
  [
    'envoy',
    json((ip) => ({
      response_flags: '-',
      downstream_remote_address: withPort(ip),
      'user-agent': UA,
      start_time: ISO,
      'x-envoy-origin-path': '/a',
      response_code: 200,
      bytes_sent: 512,
    })),
  ],
  [
    'traefik',
    json((ip) => ({
      ClientAddr: withPort(ip),
      ClientHost: ip,
      'request_User-Agent': UA,
      StartUTC: ISO,
      RequestPath: '/a',
      DownstreamStatus: 200,
      DownstreamContentSize: 512,
    })),
  ],
  [
    'caddy',
    json((ip) => ({
      ts: TIME / 1000,
      request: { remote_ip: ip, client_ip: IMPOSTOR, uri: '/a', headers: { 'User-Agent': [UA] } },
      status: 200,
      size: 512,
    })),
  ],
  ['nginx-json', json(nginx)],
  [
    'pino-http',
    json((ip) => ({
      time: TIME,
      req: { method: 'GET', url: '/a', remoteAddress: ip, headers: { 'user-agent': UA } },
      res: { statusCode: 200, headers: { 'content-length': '512' } },
    })),
  ],
  [
    'cloudflare',
    json((ip) => ({
      ClientIP: ip,
      ClientRequestUserAgent: UA,
      EdgeStartTimestamp: TIME * 1e6,
      ClientRequestURI: '/a',
      EdgeResponseStatus: 200,
      EdgeResponseBytes: 512,
    })),
  ],
  ['vercel', json(vercel)],
  [
    'google-cloud',
    json((ip) => ({
      timestamp: ISO,
      httpRequest: {
        remoteIp: ip,
        userAgent: UA,
        requestUrl: 'https://example.com/a',
        status: 200,
        responseSize: '512',
      },
    })),
  ],
  [
    'fastly',
    json((ip) => ({
      fastly_is_edge: true,
      client_ip: ip,
      request_user_agent: UA,
      timestamp: '2026-12-01T10:00:00+0000',
      url: '/a',
      response_status: 200,
      response_body_size: 512,
    })),
  ],
  [
    'netlify',
    json((ip) => ({
      log_type: 'traffic',
      client_ip: ip,
      user_agent: UA,
      timestamp: ISO,
      url: '/a',
      status_code: 200,
      response_size: 512,
    })),
  ],
]

const pairs = (ip) => ({ time: ISO, ip, method: 'GET', path: '/a', status: 200, bytes: 512, user_agent: UA })
const inPercents = UA.replaceAll(' ', '%20')
FORMATS.push(
  [
    'kinsta',
    (ip) =>
      `example.com ${ip} [${CLF} +0000] GET "/a" HTTP/1.1 200 "-" "${UA}" 10.0.0.1 "/index.php" - - 512 0.004 0.002, 0.002`,
  ],
  [
    'nginx-proxy-manager',
    (ip) =>
      `[${CLF} +0000] - 502, 200 200 - GET https example.com "/a" [Client ${ip}] [Length 512] [Gzip -] [Sent-to app] "${UA}" "-"`,
  ],
  [
    'nginx-proxy-manager',
    (ip) => `[${CLF} +0000] 200 - GET https example.com "/a" [Client ${ip}] [Length 512] [Gzip 2.10] "${UA}" "-"`,
  ],
  [
    'logfmt',
    (ip) =>
      Object.entries(pairs(ip))
        .map(([key, value]) => `${key}=${key === 'user_agent' ? JSON.stringify(value) : value}`)
        .join(' '),
  ],
  [
    'nginx-json',
    json((ip) => ({ Timestamp: ISO, ClientIp: ip, URL: '/a', StatusCode: 200, Bytes: 512, 'User-Agent': UA })),
  ],
  [
    'cloudfront',
    json((ip) => ({
      date: '2026-12-01',
      time: '10:00:00',
      'c-ip': ip,
      'cs-uri-stem': '/a',
      'sc-status': '200',
      'sc-bytes': '512',
      'cs(User-Agent)': inPercents,
    })),
  ],
  [
    'akamai',
    json((ip) => ({
      reqTimeSec: `${TIME / 1000}`,
      cliIP: ip,
      reqPath: 'a',
      statusCode: '200',
      bytes: '512',
      UA: inPercents,
    })),
  ],
  [
    'azure-front-door',
    json((ip) => ({
      time: ISO,
      properties: {
        clientIp: IMPOSTOR,
        socketIp: ip,
        requestUri: 'https://example.com:443/a',
        httpStatusCode: '200',
        responseBytes: '512',
        userAgent: UA,
      },
    })),
  ],
  [
    'azure-application-gateway',
    json((ip) => ({
      timeStamp: ISO,
      properties: { clientIP: ip, requestUri: '/a', httpStatus: 200, sentBytes: 512, userAgent: UA },
    })),
  ],
  [
    'ecs',
    json((ip) => ({
      '@timestamp': ISO,
      source: { ip },
      'url.original': '/a',
      http: { response: { status_code: 200, 'body.bytes': 512 } },
      user_agent: { original: UA },
    })),
  ],
  [
    'datadog',
    json((ip) => ({
      timestamp: TIME,
      network: { client: { ip }, bytes_written: 512 },
      http: { url: '/a', status_code: 200, useragent: UA },
    })),
  ],
)

/** These are read only without a collector's prefix, or only from the first line of a file. */
export const BARE_FORMATS = [
  ['combined', (ip) => plain(`"${ip}"`)],
  ['bunny', (ip) => `HIT|200|${TIME}|512|390|${ip}|-|https://example.com/a|WA|${UA}|0f3a|US`],
  [
    'ltsv',
    (ip) => `time:[${CLF} +0000]\thost:${ip}\treq:GET /a HTTP/1.1\tstatus:200\tsize:512\tua:${UA}\tvhost:example.com`,
  ],
  ['csv', (ip) => `01.12.2026 10:00;${ip};/a;200;512;"${UA}"`, 'Date;Client IP;URL;Status;Bytes;User-Agent\n;;;;;\n'],
  [
    'csv',
    (ip) => `"${UA}","${ip}",2026/12/01,10:00:00 AM,/a,200,512,"two\nlines"`,
    'ua,ip,date,time,path,status,size,note\n',
  ],
  ['csv', (ip) => `${ISO}\t${ip}\t/a\t200\t512\t${UA}\t\t`, 'time\tip\tpath\tstatus\tbytes\tagent\ta\tb\n'],
  ['combined', (ip) => `${ISO},"${plain(ip).replaceAll('"', '""')}"`, '@timestamp,@message\n'],
]

/** Ten days of a site's traffic. Only visitors come on the 8th, and nobody on the 9th. */
export function traffic(length) {
  return times(length, (n) => {
    const day = Math.floor((n / length) * 9) + 1
    const isBot = n % 9 === 0 && day !== 8
    return combined(isBot ? (n % 2 ? REAL : IMPOSTOR) : `198.51.${(n >> 8) % 256}.${(n % 255) + 1}`, {
      userAgent: isBot ? (n % 5 ? AGENTS.desktop : 'curl/8.5') : AGENTS.browser,
      path: `/page-${n % 700}${n % 31 ? '' : '?utm_source=chatgpt.com'}`,
      referrer: n % 23 || day === 8 ? 'https://example.com/' : 'https://www.google.com/',
      time: `${day < 9 ? `0${day}` : 10}/Dec/2026:10:${10 + (n % 50)}:00 +0000`,
    }).trimEnd()
  })
}
