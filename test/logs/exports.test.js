// Logs as vendors and spreadsheets export them.
import { expect, test } from 'vitest'
import { auditJson, botvouch, jsonLine, scratchFile } from '../support/cli.js'
import { AGENTS, REAL } from '../support/world.js'

const UA = AGENTS.desktop
const ISO = '2026-12-01T10:00:00.000Z'
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')
const datadog = {
  network: { client: { ip: REAL } },
  http: { useragent: UA, method: 'GET', status_code: 200, url: '/a' },
}
const cloudflare = { ClientIP: REAL, ClientRequestUserAgent: UA, ClientRequestURI: '/a', EdgeStartTimestamp: ISO }
const fastly = { client_ip: REAL, request_user_agent: UA, url: '/a', timestamp: ISO }
const frontDoor = (isReceivedFromClient) => ({
  time: ISO,
  properties: { socketIp: REAL, userAgent: UA, requestUri: 'https://example.com/a', isReceivedFromClient },
})
const bunny = `HIT|200|${Date.parse(ISO)}|512|42|${REAL}|-|https://example.com/a|DE|${UA}|322b688b|US`

test.for([
  [
    "Athena's CSV",
    `"date","time","c_ip","cs_uri_stem","sc_status","cs_user_agent"\n"2026-12-01","10:00:00","${REAL}","/a","200","${UA.replaceAll(' ', '%20')}"\n`,
  ],
  [
    "Cloudflare's subrequests",
    lines(
      { ...cloudflare, ClientRequestSource: 'eyeball' },
      { ...cloudflare, ClientRequestSource: 'edgeWorkerFetch' },
      { ...cloudflare, WorkerSubrequest: true },
    ),
  ],
  ["Fastly's shield", lines({ ...fastly, fastly_is_edge: true }, { ...fastly, fastly_is_edge: false })],
  ["Front Door's inner hop", lines(frontDoor(true), frontDoor(false))],
  [
    'rows of units and of totals',
    `Time,IP,User Agent,Path,Bytes\nUTC,,,,B\n${ISO},${REAL},"${UA}",/a,512\nTotal,,,,512\n`,
  ],
  ["Datadog's archive", lines({ date: ISO, attributes: datadog })],
  ["Datadog's API", lines({ attributes: { timestamp: ISO, attributes: datadog } })],
  ["Bunny's longer line", `${bunny}|400|-|-\n`],
  [
    'AWS WAF',
    lines({
      timestamp: Date.parse(ISO),
      action: 'ALLOW',
      httpRequest: { clientIp: REAL, uri: '/a', httpMethod: 'GET', headers: [{ name: 'User-Agent', value: UA }] },
    }),
  ],
  [
    'Tomcat',
    `${REAL} [01/Dec/2026:10:00:00 +0000] GET /a HTTP/1.1 200 512 - ${UA} 0.012\n`,
    ['--log-format', '%h %t %r %s %b %{Referer}i %{User-Agent}i %T'],
  ],
  [
    'W3C in local time',
    `#Fields: date-local time-local c-ip cs-uri cs(User-Agent)\n2026-12-01 11:00:00 ${REAL} /a?b Googlebot\n`,
    ['--time-zone', 'Europe/Berlin'],
  ],
  [
    "HAProxy's local time",
    `2026-12-01T19:00:00+09:00 lb haproxy[1]: ${REAL}:4000 [01/Dec/2026:19:00:00.000] web app/s1 0/0/0/1/1 200 512 - - ---- 1/1/0/0/0 0/0 {${UA}} "GET /a HTTP/1.1"\n`,
  ],
])('%s gives the one request', async ([, log, flags]) => {
  expect(await auditJson(log, flags)).toMatchObject({
    requests: 1,
    totals: { verified: 1 },
    paths: [{ path: '/a' }],
    period: { from: ISO },
    lines: { skipped: 0 },
  })
})

test.for([
  ['Time Taken (ms)', '', 250],
  ['response_time_s', '', 0.25],
  ['duration', ',,ms\n', 250],
])('the column %s has its unit', async ([name, units, value]) => {
  const report = await auditJson(`ip,user_agent,${name}\n${units}${REAL},Googlebot,${value}\n`)
  expect(report.responseTimes.maxMs).toBe(250)
})

test.for([
  [',', '"1,250"', 1250],
  [',', '1.250', 1.3],
  [';', '1,25', 1.3],
  [';', '1.250', undefined],
])('between "%s", %s ms is %s', async ([mark, cell, ms]) => {
  const { responseTimes, warnings } = await auditJson(
    `ip,user_agent,duration_ms\n${REAL},Googlebot,`.replaceAll(',', mark) + cell,
  )
  expect([responseTimes?.maxMs, /two ways/.test(warnings)]).toEqual([ms, ms === undefined])
})

test('a duration with no unit is left out, with a warning', async () => {
  const { responseTimes, warnings } = await auditJson(jsonLine({ response_time: 12 }))
  expect([responseTimes, warnings]).toEqual([undefined, [expect.stringMatching(/response_time.*no unit.*--field/)]])
})

test('Parquet is refused by its name, with a way on', async () => {
  const { code, stderr } = await botvouch([
    'audit',
    scratchFile('part-0', Buffer.from('PAR1\x15\x04\x15\0\0\0', 'latin1')),
  ])
  expect([code, stderr]).toEqual([2, expect.stringMatching(/Parquet.*duckdb -csv/)])
})
