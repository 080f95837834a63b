// The same requests as each server would write them.
const COMBINED = /^(\S+) \S+ \S+ \[(.*?)\] "(\S*) ?(\S*).*?" (\S+) (\S+) "(.*?)" "(.*?)"?$/

export function toRequest(line) {
  const [, ip, time, method, path, status, bytes, referrer, userAgent] = COMBINED.exec(line) ?? []
  const iso = time && new Date(time.replace(':', ' ')).toISOString()
  return (
    ip && { line, ip, time, iso, method, path, status: Number(status), bytes: Number(bytes) || 0, referrer, userAgent }
  )
}

const CLOUDFRONT_FIELDS =
  `date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent)
  cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken x-forwarded-for
  ssl-protocol ssl-cipher x-edge-response-result-type cs-protocol-version fle-status fle-encrypted-fields c-port
  time-to-first-byte x-edge-detailed-result-type sc-content-type sc-content-len sc-range-start sc-range-end`.split(
    /\s+/,
  )

export const LOG_FORMATS = {
  combined: { write: ({ line }) => line },
  CSV: {
    head: 'time,ip,method,path,status,bytes,referer,user_agent\n',
    write: (r) =>
      [r.iso, r.ip, r.method, r.path, r.status, r.bytes, r.referrer, r.userAgent].map((cell) => `"${cell}"`).join(),
  },
  HAProxy: {
    write: (r) =>
      `Dec  1 10:00:00 lb haproxy[7]: ${r.ip}:40123 [${r.time.slice(0, 20)}.250] web app/one 0/0/1/11/12 ${r.status} ${r.bytes} - - ---- 1/1/0/0/0 0/0 {${r.userAgent}} "${r.method} ${r.path} HTTP/1.1"`,
  },
  Docker: { write: (r) => JSON.stringify({ log: `${r.line}\n`, stream: 'stdout', time: r.iso }) },
  Caddy: {
    write: (r) =>
      JSON.stringify({
        level: 'info',
        ts: Date.parse(r.iso) / 1000 + 0.25,
        logger: 'http.log.access',
        msg: 'handled request',
        request: {
          remote_ip: r.ip,
          remote_port: '40123',
          client_ip: r.ip,
          proto: 'HTTP/2.0',
          method: r.method,
          host: 'example.com',
          uri: r.path,
          headers: { Accept: ['*/*'], Referer: [r.referrer], 'User-Agent': [r.userAgent] },
        },
        bytes_read: 0,
        user_id: '',
        duration: 0.012,
        size: r.bytes,
        status: r.status,
        resp_headers: { Server: ['Caddy'], 'Content-Type': ['text/html'] },
      }),
  },
  CloudFront: {
    head: `#Version: 1.0\n#Fields: ${CLOUDFRONT_FIELDS.join(' ')}\n`,
    write: (r) =>
      `${r.iso.slice(0, 10)} ${r.iso.slice(11, 19)} FRA2-C1 ${r.bytes} ${r.ip} ${r.method} d1.cloudfront.net ${r.path} ${r.status} ${r.referrer} ${r.userAgent.replaceAll(' ', '%20')} - - Hit SOX4xwn4XV6Q4rgb7XiVGOHms_BGlTAC4KyHmureZmBNrjGdRLiNIQ== example.com https 310 0.012 - TLSv1.3 TLS_AES_128_GCM_SHA256 Hit HTTP/2.0 - - 40123 0.010 Hit text/html ${r.bytes} - -`.replaceAll(
        ' ',
        '\t',
      ),
  },
}
