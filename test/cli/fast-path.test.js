// The fast path only saves time. Each test compares it with its plain twin: the parsers, given every line.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isSendersUrl, referralOf, TAG_PARAMETER } from '../../packages/analysis/src/referrals.ts'
import { ADDRESS_HEADERS, siteOf } from '../../packages/core/src/gate/index.ts'
import { compileLogFormat, FastPath, FieldFlags, hashOf, LogReader, TimeZone } from '../../packages/logs/src/index.ts'
import { LOG_FORMATS, toRequest } from '../../tools/bench/log-formats.js'
import { auditJson, botvouch, combined, jsonLine, scratchFile } from '../support/cli.js'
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
    fastPath: new FastPath({
      ...needs,
      ...options,
      ...interests,
      rowHashes: true,
      wantsHashes: () => true,
      onUnavailable: expect.unreachable,
    }),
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
    return !!found.hashes.push(entry.hash ?? hashOf(text()))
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

test('each text keeps its own value, also after so many that the earlier ones are forgotten', () => {
  // Their lengths lie around each 16 bytes that are compared at once, and around the longest text that is remembered.
  const path = (n) => `/${'é'.repeat(n % 1500 < 20 ? 480 + (n % 20) : n % 20)}${n % 45_000}`
  const lines = times(60_000, (n) => combined(REAL, { userAgent: 'Googlebot', path: path(n) }))
  const blocks = lines.join('').match(/(?:[^\n]*\n){1,7000}/g)
  const { learned, used } = learn(blocks, {}, { isFast: true })
  expect(learned.records.map(({ target }) => target).join()).toBe(lines.map((_, n) => path(n)).join())
  expect(used.quick).toBeGreaterThan(58_000)
})

test('a line has the hash that the history knows it by, whatever its letters and its end', () => {
  const line = (n) =>
    combined(REAL, {
      userAgent: n % 2 ? 'Googlebot' : 'Firefox',
      path: `/${'aé😀'.slice(0, [0, 1, 2, 4][n % 7] ?? 1)}${n}`,
    })
  const text = times(1500, (n) => line(n).replace('\n', ['\n', '\r\n', ' \t\n', '\u00a0\n', '\n'][n % 5])).join('')
  expect(expectSameAsParsed(text, {})).toEqual({ skims: true, readsQuickly: true })
})

test('a block of more short lines than the scanner has rows for loses none', () => {
  const template = compileLogFormat('$remote_addr $msec "$http_user_agent"')
  const lines = (count) => `${REAL} ${TIME / 1000} "Googlebot"\n`.repeat(count)
  const { learned, used } = learn([lines(1100), lines(70_000)], {}, { isFast: true, template })
  expect([learned.records.length, used.quick > 60_000]).toEqual([71_100, true])
})

test.for([
  (n) =>
    `2026-12-01T10:0${n % 3}:${10 + (n % 55)}.${'0123456789012'.slice(n % 4, 4 + (n % 10))}${n % 2 ? 'Z' : '+05:45'}`,
  (n) => `2026-03-29 0${1 + (n % 3)}:59:${10 + (n % 55)}${['', '.5', ',25', '.', ' PM'][n % 5]}`,
  (n) => `2026-12-01T2${3 + (n % 2)}:00:0${n % 3}Z`,
  (n) => `01/Dec/2026:10:00:${10 + (n % 55)}${['', '.999', ' +0100', '.5 -0330'][n % 4]}`,
  (n) => `${TIME / 1000 + n}${['', '.5', '.0004999', '.12345678', '123', '123456789'][n % 6]}`,
])('it reads times as the parsers do (%#)', (timeOf) => {
  const text = times(1700, (n) => jsonLine({ ua: 'Googlebot', time: timeOf(n) })).join('')
  expect(expectSameAsParsed(text, {}, { zone: new TimeZone('Europe/Berlin') }).readsQuickly).toBe(true)
})

test('without WebAssembly the report is the same, and a warning names the cause', async () => {
  const log = scratchFile('access.log', `${traffic(3000).join('\n')}\n`)
  const [fast, plain] = await Promise.all(
    [[], ['--require', scratchFile('no-wasm.cjs', 'delete globalThis.WebAssembly')]].map((nodeFlags) =>
      botvouch(['audit', log, '--json'], { nodeFlags }),
    ),
  )
  expect({ ...JSON.parse(plain.stdout), judgedAt: 0 }).toEqual({ ...JSON.parse(fast.stdout), judgedAt: 0 })
  expect([fast, plain].map(({ stderr }) => stderr.match(/WebAssembly cannot run here/g)?.length)).toEqual([
    undefined,
    1,
  ])
})
