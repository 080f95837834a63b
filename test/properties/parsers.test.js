import { readFileSync } from 'node:fs'
import { classify, createVerifier } from 'botvouch'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildReport } from '../../packages/analysis/src/build-report.ts'
import { sourcesOf } from '../../packages/analysis/src/log-sources.ts'
import { Tally } from '../../packages/analysis/src/tally.ts'
import { LogReader } from '../../packages/logs/src/index.ts'
import { UTC } from '../../packages/logs/src/time-zone.ts'
import { claimsWriter } from '../../packages/report/src/claims-csv.ts'
import { renderPage } from '../../packages/report/src/html-file.ts'
import { renderSummary } from '../../packages/report/src/summary.ts'
import { combined } from '../support/cli.js'
import { loggedAddress } from '../support/logs.js'
import { holds } from '../support/property.js'
import { GOOGLE_LISTS, IMPOSTOR, REAL } from '../support/world.js'

const LOGS = [
  combined(REAL),
  `#Fields: date time c-ip cs(User-Agent) sc-status\n2026-12-01 10:00:00 ${REAL} Googlebot 200\n`,
  `${REAL}:4000 [01/Dec/2026:10:00:00.000] web app/s1 0/0/0/1/1 200 512 - - ---- 1/1/0/0/0 0/0 {a|Googlebot} "GET /a HTTP/1.1"\n`,
  `[2026-12-01T10:00:00Z] "GET /a HTTP/2" 200 - 0 512 3 2 "${REAL}" "Googlebot" "id" "example.com" "-"\n`,
  `h2 2026-12-01T10:00:00Z app ${REAL}:4000 - -1 -1 -1 200 - 34 512 "GET https://example.com/a HTTP/2.0" "Googlebot" - -\n`,
  `[{\n"ts":1796119200,"size":1,"request":{"remote_ip":"${REAL}","headers":{"User-Agent":["Googlebot"]}}}]\n`,
  readFileSync('test/fixtures/visits-v1.jsonl', 'latin1'),
]
const LISTS = [
  '{"prefixes":[{"ipv4Prefix":"192.0.2.0/24"}]}',
  '<code>{"prefixes":["192.0.2.1"]}</code>',
  '[[prefix_sets]]\nname = "a"\nipv4_prefixes = ["192.0.2.1"]\n',
  '192.0.2.0/24,NZ,\n',
]
const PIECES = [
  ...'"\\{}[],:-#<> \t\r\n\0\x1b\xff',
  'null',
  '[]',
  '9'.repeat(30),
  '1e999',
  '" "',
  '\\x',
  '<code ',
  '<1>1 ',
  '__proto__',
]

const bytes = fc.uint8Array({ maxLength: 40 }).map((array) => Buffer.from(array).toString('latin1'))
const damaged = (samples) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.tuple(fc.nat(1200), fc.nat(8), fc.oneof(fc.constantFrom(...PIECES), bytes)), { maxLength: 4 }),
    )
    .map(([sample, edits]) =>
      edits.reduce(
        (text, [at, cut, insert]) =>
          text.slice(0, at % sample.length) + insert + text.slice((at % sample.length) + cut),
        sample,
      ),
    )

/** Every step of an audit but DNS, between two good lines. */
function audit(text) {
  const tally = new Tally({ zone: UTC })
  const csv = claimsWriter(() => {})
  let requests = 0
  function onRequest({ userAgent = '', request, judged: visit }) {
    const ip = loggedAddress('private, cloudflare', request)
    const crawler = classify(userAgent) ?? classify('Googlebot')
    const judged = visit ?? { ...request, userAgent, verdict: { status: 'verified', crawler, ip, via: 'dns' } }
    tally.addClaim(judged)
    csv.add(judged)
    requests++
  }
  const log = new LogReader('log', {}, { onRequest })
  for (const chunk of [combined(REAL), text, `\n${combined(REAL)}`]) log.push(chunk)
  log.end()
  csv.flush()
  const report = buildReport(tally, { ...sourcesOf([], requests), gaps: [], unrecorded: [] })
  const counted = { report, recording: { hosts: [], gaps: [], unrecorded: [] } }
  renderPage(counted, { zone: UTC })
  return { report, summary: renderSummary(counted) }
}

async function judgeWithList(body, ip = IMPOSTOR) {
  const fetch = async (url) => new Response(url === GOOGLE_LISTS.common ? Buffer.from(body, 'latin1') : '198.51.100.1')
  return createVerifier({ dns: false, ranges: { fetch }, onWarning() {} }).verify({
    ip,
    userAgent: 'Googlebot',
  })
}

test('no damage to a log throws, loses the next line, or reaches the terminal', () => {
  holds(
    fc.property(damaged(LOGS), (text) => {
      const { report, summary } = audit(text)
      expect(report.requests).toBeGreaterThanOrEqual(2)
      expect(summary.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
    }),
    1500,
  )
})

test('a whole list tells its members from strangers, and no damage to it throws or vouches for a stranger', async () => {
  await holds(
    fc.asyncProperty(damaged(LISTS), async (body) => {
      const [stranger, member] = [await judgeWithList(body), await judgeWithList(body, '192.0.2.1')]
      expect(stranger.status).not.toBe('verified')
      if (LISTS.includes(body)) expect([stranger.status, member.status]).toEqual(['spoofed', 'verified'])
    }),
    300,
  )
})

// Work that grows with the square of such a run would take many minutes, and so outlast the test.
test('no long run of one piece stalls a parser', async () => {
  const run = (piece) => piece.repeat(Math.floor(600_000 / piece.length))
  const spliced = (samples) =>
    fc
      .tuple(fc.constantFrom(...samples), fc.nat(250), fc.constantFrom(...PIECES, 'a', '1', 'a.', ', '))
      .map(([sample, at, piece]) => sample.slice(0, at % sample.length) + run(piece) + sample.slice(at % sample.length))
  holds(
    fc.property(spliced(LOGS), (text) => {
      expect(audit(text).report.requests).toBeGreaterThan(0)
    }),
    Number(process.env.STALL_RUNS ?? 40),
  )
  await holds(
    fc.asyncProperty(spliced(LISTS), async (body) => {
      expect((await judgeWithList(body)).status).not.toBe('verified')
    }),
    Number(process.env.STALL_RUNS ?? 40),
  )
})
