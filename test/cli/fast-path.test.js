// The fast path only saves time. Each test compares it with its plain twin: the parsers, given every line.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isSendersUrl, referralOf, TAG_PARAMETER } from '../../packages/analysis/src/referrals.ts'
import { ADDRESS_HEADERS, siteOf } from '../../packages/core/src/gate/index.ts'
import { compileLogFormat, FastPath, FieldFlags, hashOf, LogReader, TimeZone } from '../../packages/logs/src/index.ts'
import { ByteMemo } from '../../packages/logs/src/scanning/byte-memo.ts'
import { viewOf } from '../../packages/logs/src/scanning/bytes.ts'
import { LOG_FORMATS, toRequest } from '../bench/log-formats.js'
import { auditJson, combined, jsonLine } from '../support/cli.js'
import { BARE_FORMATS, FORMATS, TIME, traffic } from '../support/formats.js'
import { holds } from '../support/property.js'
import { AGENTS, IMPOSTOR, REAL, times } from '../support/world.js'

const isVisitor = (userAgent) => !userAgent.includes('Googlebot')

/** All that a run takes from a request. */
function factsOf(userAgent, request) {
  const { header, referrer, ...facts } = request
  const headers = ADDRESS_HEADERS.slice(1).map((name) => header?.(name))
  return { userAgent, ...facts, headers, referral: referralOf(request) }
}

/** What a run learns from the blocks of a log, and how many lines it skimmed and read quickly. */
function learn(blocks, needs, { isFast, fields, ...options }) {
  const { period, host } = needs
  const found = { records: [], addresses: new Set(), hashes: [], ofHost: 0 }
  const used = { skimmed: 0, quick: 0 }
  const interests = { isVisitor, wantsReferrer: isSendersUrl, wantedParameter: TAG_PARAMETER }
  const fast = isFast && {
    fastPath: new FastPath({ ...needs, ...options, ...interests, wantsHashes: () => true }),
    onSkimmed({ lines, addresses, hashes, ofHost, inScope }) {
      for (const address of addresses) found.addresses.add(address)
      found.hashes.push(...hashes)
      found.ofHost += ofHost
      used.skimmed += lines
      return inScope
    },
  }
  const log = new LogReader('log', { ...options, fields: new FieldFlags(fields), ...fast }, (entry, text) => {
    const { userAgent = '', isRead } = entry
    const request = entry.request()
    const isOfHost = !host || siteOf(request) === host
    if (isRead) used.quick++
    log.days.add(request.time)
    if (needs.addresses) found.addresses.add(request.peer)
    if (isOfHost) found.ofHost++
    if (!isOfHost || (period && !(request.time >= period.since && request.time <= period.until))) return false
    if (!isVisitor(userAgent) || referralOf(request))
      found.records.push({ ...factsOf(userAgent, request), isRead, text: text() })
    return !!found.hashes.push(hashOf(text()))
  })
  for (const block of blocks) log.push({ bytes: Buffer.from(block) })
  log.end()
  const { read, requests, firstSkipped, days } = log
  const records = found.records.map(({ isRead, ...record }) => record)
  const learned = { ...found, hashes: found.hashes.sort(), records, read, requests, firstSkipped, days: days.days }
  return { used, learned, quickly: records.filter((_, at) => found.records[at].isRead) }
}

/** Returns the ways in which the fast path was used. */
function expectSameAsParsed(text, needs, options = {}) {
  const blocks = text.match(/(?:[^\n]*\n){1,100}/g)
  const [fast, plain] = [true, false].map((isFast) => learn(blocks, needs, { ...options, isFast }))
  expect(fast.learned).toEqual(plain.learned)
  expect(plain.learned.read).toBeGreaterThan(1100)
  return { skims: fast.used.skimmed > 0, readsQuickly: fast.used.quick > 0 }
}

const ALWAYS_PARSED = ['traefik', 'haproxy', 'vercel', 'logfmt', 'datadog']

test.for([...FORMATS, ...BARE_FORMATS])('it changes nothing in %s (%#)', ([name, line, head = '']) => {
  // Each line has its own address, since Vercel's also serves as its request id.
  const lines = times(1200, (n) => line(`198.51.${n >> 8}.${n & 255}`).replace(/google/gi, n % 10 ? 'Other' : '$&'))
  const text = `${head}${lines.join('\r\n')}\r\n`
  const { skims } = expectSameAsParsed(text, {})
  const isPlainest = line === FORMATS.find(([other]) => other === name)?.[1]
  // CloudFront's row has no header here.
  if (isPlainest && name !== 'cloudfront') expect(skims).toBe(!ALWAYS_PARSED.includes(name))
  expectSameAsParsed(text, { period: { since: TIME, until: TIME } }, { zone: new TimeZone('Asia/Tokyo') })
  expectSameAsParsed(text, { host: 'example.com' })
  expectSameAsParsed(text, { addresses: true })
})

const withFormat = (format, write) => ({ flags: ['--log-format', format], write })
const COMMON_FORMATS = {
  ...LOG_FORMATS,
  vhost: { write: ({ line }) => `example.com:443 ${line}` },
  "nginx's main": { write: ({ line, status }) => `${line} "${status % 2 ? '-' : `${IMPOSTOR}, 10.0.0.1`}"` },
  'with bars': withFormat(
    '$msec|$http_user_agent|$remote_addr|$host|$request_uri|$status|$http_referer',
    (r) => `${Date.parse(r.iso) / 1000}.125|${r.userAgent}|${r.ip}|example.com|${r.path}|${r.status}|${r.referrer}`,
  ),
  'with no escapes': withFormat(
    `log_format a escape=none '$host "$http_user_agent" "$http_referer" $remote_addr $time_local "$request_method $request_uri" $status'`,
    (r) => `example.com "${r.userAgent}" "${r.referrer}" ${r.ip} ${r.time} "GET ${r.path}" ${r.status}`,
  ),
  'JSON with --field': {
    fields: ['ip=who.ip', 'path=page', 'microseconds=took'],
    write: (r) =>
      `{ "who": { "ip": "${r.ip}" }, "time": "${r.iso}", "host": "example.com", "page": "${r.path}", "request": "GET /not HTTP/1.1", "status": 200, "took": 1500, "request_time": 9, "ua": "${r.userAgent}", "referer": "${r.referrer.replaceAll('/', '\\/')}", "more": [1, {"a": "\\"}"}, null] }`,
  },
}

describe.for(Object.entries(COMMON_FORMATS))('in the format %s', ([name, { write, head = '', flags, fields }]) => {
  const lines = traffic(3000).map((line, n) =>
    write(toRequest(line)).replaceAll('example.com', n % 3 ? '$&' : 'B.example'),
  )
  const text = `${head}${lines.toSpliced(2500, 0, 'damaged').join('\n')}\n`
  const options = { template: flags && compileLogFormat(flags[1]), fields }

  test.for([
    ['no filter', {}, true],
    ['a period', { period: { since: Date.UTC(2026, 11, 5, 10, 30), until: Date.UTC(2026, 11, 8, 10, 30) } }, true],
    ['a host', { host: 'b.example' }, !['combined', "nginx's main", 'nginx JSON'].includes(name)],
    ['addresses', { addresses: true }, name !== "nginx's main"],
  ])('a run with %s skims if it can, and learns the same', ([, needs, skims]) => {
    expect(expectSameAsParsed(text, needs, options)).toEqual({ skims, readsQuickly: true })
  })

  const PIECES = [
    ...'"\\ \t|,:[]{}-=?.é\x01',
    ...['" "', '\\"', '\\x22', '\\u0041', '","', 'null', '1e3', '9'.repeat(20), '%20', 'X-ARR-a=b'],
    ...[
      REAL,
      ` ${REAL} `,
      `|${REAL}|`,
      `\t${REAL}`,
      `","remote_addr":"${REAL}`,
      `"],"X-Real-Ip":["${REAL}`,
      '"vhost":"a",',
    ],
  ]

  test('it reads a damaged line as the parsers do, or leaves it to them', () => {
    const sample = `${head}${lines.slice(0, 1100).join('\n')}\n`
    const claim = write(toRequest(combined(IMPOSTOR, { path: '/a?b=c', referrer: 'https://example.com/a' }).trimEnd()))
    const edit = fc.tuple(fc.nat(claim.length), fc.nat(2), fc.constantFrom('', ...PIECES))
    const damaged = fc
      .array(edit, { minLength: 1, maxLength: 2 })
      .map((edits) => edits.reduce((line, [at, cut, piece]) => line.slice(0, at) + piece + line.slice(at + cut), claim))
    holds(
      fc.property(fc.noShrink(fc.array(damaged, { minLength: 400, maxLength: 400 })), (some) => {
        const blocks = [sample, `${some.map((line) => `${claim}\n${line}\n`).join('')}${claim}\n`]
        const [fast, plain] = [true, false].map((isFast) => learn(blocks, {}, { ...options, isFast }))
        const parsed = new Map(plain.learned.records.map((record) => [record.text, record]))
        expect(fast.quickly.filter(({ text }) => text !== claim).length).toBeGreaterThan(0)
        for (const record of fast.quickly) {
          // A parser also refuses a line for damage in a value that nobody needs.
          if (parsed.has(record.text)) expect(record).toEqual(parsed.get(record.text))
          else expect(record.peer, record.text).not.toBe(REAL)
        }
      }),
      Number(process.env.DAMAGE_RUNS ?? 4),
    )
  })
})

test('a header that moves the columns hides no claim', () => {
  const rows = (columns) => times(1250, () => `2026-12-01 10:00:00 ${REAL} ${columns} 200\n`).join('')
  const header = (names) => `#Fields: date time c-ip ${names} sc-status\n`
  const text = `${header('cs(User-Agent) cs(Cookie)')}${rows('Firefox -')}${header('cs(Cookie) cs(User-Agent)')}${rows('Firefox Googlebot')}`
  expect(expectSameAsParsed(text, {})).toEqual({ skims: true, readsQuickly: true })
})

test.for([
  ['a prefix', (line) => `Dec  1 10:00:00 web nginx: ${line}`],
  ["grep's line numbers", (line, n) => `${2000 + n}:${line.replace(REAL, '2001:4860:4801:10::1')}`],
  ['more columns', (line) => `${line} 310 0.004 [default-web-80] [] 10.0.0.5:8080 512 0.004 200 0f3a`],
])('lines with %s are skimmed, and their claims are parsed', ([, change]) => {
  const text = `${traffic(3000).map(change).join('\n')}\n`
  expect(expectSameAsParsed(text, {})).toEqual({ skims: true, readsQuickly: false })
})

test("a CDN's inner hops and a server's messages are not skimmed as requests", () => {
  const request = { ClientIP: REAL, ClientRequestUserAgent: 'Firefox', EdgeStartTimestamp: TIME }
  const hops = times(1300, (n) => ({ ...request, ClientRequestSource: n % 7 ? 'eyeball' : 'edgeWorkerFetch' }))
  const message = { ts: TIME / 1000, request: { remote_ip: REAL, headers: { 'User-Agent': ['Firefox'] } } }
  const caddy = times(1300, (n) => (n % 7 ? { ...message, size: 1 } : message))
  for (const objects of [hops, caddy])
    expect(expectSameAsParsed(objects.map((object) => `${JSON.stringify(object)}\n`).join(''), {}).skims).toBe(true)
})

test('a key that the first lines lack still gives its referrer or its host', () => {
  const more = [{}, { referer: 'https://www.google.com/' }, { referer: 'https://example.org/' }, { vhost: 'b.example' }]
  const line = (n) => jsonLine({ ua: 'Firefox', host: 'example.com', ...(n > 1100 && more[n % 4]) })
  for (const needs of [{}, { host: 'example.com' }])
    expect(expectSameAsParsed(times(1400, line).join(''), needs).skims).toBe(true)
})

test('a referrer in percent-encoding is neither skimmed nor passed over', async () => {
  const visit = {
    reqTimeSec: `${TIME / 1000}`,
    cliIP: IMPOSTOR,
    reqPath: 'a',
    statusCode: '200',
    UA: encodeURI(AGENTS.browser),
  }
  const log = `${JSON.stringify({ ...visit, referer: encodeURIComponent('https://www.google.com/') })}\n`.repeat(2000)
  expect((await auditJson(log)).referrals).toEqual([{ operator: 'google', source: 'search', requests: 2000 }])
})

test('a day with one visitor, between days with crawlers, is not called missing', async () => {
  const on = (day, userAgent) => combined(REAL, { userAgent, time: `0${day}/Dec/2026:10:00:00 +0000` })
  const log = on(1, AGENTS.browser).repeat(9000) + on(2, AGENTS.browser) + on(3, AGENTS.browser) + on(5).repeat(9000)
  expect((await auditJson(log)).warnings).toEqual([expect.stringMatching(/^Nothing was logged on 1 day: 2026-12-04\./)])
})

test('a memo gives each text its own result, while it grows and after it is full', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'B', 'é'), maxLength: 1100, size: 'small' }), {
    minLength: 2000,
  })
  holds(
    fc.property(texts, (some) => {
      const memo = new ByteMemo(1024, (text) => text)
      // The first two of these have the same hash.
      const all = [...some, 'Aaaabaaa', 'BaaaCaaa', 'x'.repeat(999), 'x'.repeat(1001)]
      for (const text of [...all, ...all]) {
        const bytes = Buffer.from(`"${text}"1234`)
        expect(memo.get(viewOf(bytes), 1, bytes.length - 5)).toBe(text)
      }
    }),
    5,
  )
})
