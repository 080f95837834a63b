// test/integration/log-format.test.js has real nginx and Apache write the lines.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileLogFormat } from '../../packages/logs/src/templates/log-format.ts'
import { auditJson, botvouch, combined } from '../support/cli.js'
import { read } from '../support/logs.js'
import { holds } from '../support/property.js'
import { IMPOSTOR, REAL } from '../support/world.js'

const readWith = (format, content) => read(content, { template: compileLogFormat(format) })

test.for([
  '$remote_addr "$http_user_agent"',
  `'$remote_addr "$http_user_agent"';`,
  '"$remote_addr \\"$http_user_agent\\""',
  `log_format own '$remote_addr ' # who's there\n  '"\${http_user_agent}"';`,
  '%a "%{user-agent}i"',
  'LogFormat "%h \\\n\\"%{User-Agent}i\\"" own',
  'CustomLog "logs/access log" "%{c}a \\"%{User-Agent}i\\""',
  '$http_x_real_ip "$http_user_agent"',
])('the format may be pasted as %j', async (format) => {
  for (const wrap of [String, (line) => `Dec  1 10:00:00 web nginx: ${line}`, (log) => JSON.stringify({ log })]) {
    const { requests } = await readWith(format, wrap(`${REAL} "Googlebot \\x22"`))
    // A prefix cannot be told from the start of a header that a visitor writes.
    const ip = format.includes('real_ip') && wrap('').includes('nginx') ? undefined : REAL
    expect(requests).toMatchObject([{ ip, userAgent: 'Googlebot "' }])
  }
})

test.for(['\t', '|', ' | '])('%j keeps a bare user agent apart from ignored variables', async (gap) => {
  const format = ['$remote_addr', '"$request"', '$remote_user', '$http_referer', '$http_user_agent'].join(gap)
  const { requests } = await readWith(format, [REAL, '"GET / HTTP/1.1"', '-', '-', 'Googlebot 2'].join(gap))
  expect(requests).toMatchObject([{ ip: REAL, userAgent: 'Googlebot 2' }])
})

test('a bare format may begin with a quote', async () => {
  expect((await readWith('"$remote_addr" "$http_user_agent"', `"${REAL}" "A"`)).requests).toMatchObject([{ ip: REAL }])
})

test('whatever a visitor sends, a line is read right or not at all', async () => {
  const text = fc
    .array(fc.constantFrom(' ', '|', ', ', '-', 'x', '200', REAL, '[', ']'), { minLength: 1, maxLength: 6 })
    .map((parts) => `${parts.join('')}x`)
  const layout = fc.shuffledSubarray(['remote_addr', 'http_user_agent', 'status', 'http_referer', 'remote_user'], {
    minLength: 5,
  })
  const gaps = fc.array(fc.constantFrom(' ', '|', ' - ', '] ['), { minLength: 4, maxLength: 4 })
  let wasRead = 0
  await holds(
    fc.asyncProperty(
      layout,
      gaps,
      fc.array(text, { minLength: 3, maxLength: 3 }),
      async (names, between, [http_user_agent, http_referer, remote_user]) => {
        const values = { remote_addr: IMPOSTOR, status: 200, http_user_agent, http_referer, remote_user }
        const write = (textOf) => `>${names.map((name, at) => textOf(name) + (between[at] ?? '')).join('')}`
        const { requests } = await readWith(
          write((name) => `$${name}`),
          write((name) => values[name]),
        ).catch(() => ({ requests: [] }))
        // No browser's referrer has a space. A sender who adds one only moves its own words into its own user agent.
        const expected = http_referer.includes(' ') ? { ip: IMPOSTOR } : { ip: IMPOSTOR, userAgent: http_user_agent }
        for (const request of requests) expect(request).toMatchObject(expected)
        wasRead += requests.length
      },
    ),
  )
  expect(wasRead).toBeGreaterThan(200)
})

test('--field names keys and columns, and outranks the usual ones', async () => {
  const json = JSON.stringify({ ip: IMPOSTOR, a: { 'b.c': REAL }, ua: 'Googlebot', took: 12 })
  expect(await auditJson(json, ['--field', 'ip=a.b.c', '--field', 'durationMs=took'])).toMatchObject({
    totals: { verified: 1 },
    responseTimes: { maxMs: 12 },
  })
  const csv = `Größe;Wer;Womit\n1.024;${REAL};Googlebot\n`
  expect(
    (
      await auditJson(
        csv,
        ['ip=Wer', 'userAgent=womit', 'bytes=Größe'].flatMap((flag) => ['--field', flag]),
      )
    ).bytes.verified,
  ).toBe(1024)
})

test.for([
  [['--log-format', '$remote_addr|$http_user_agent'], /--log-format does not fit.*line 1/],
  [['--log-format', 'combined'], /no user agent/],
  [['--log-format', '$http_user_agent'], /no client address/],
  [['--log-format', '$remote_addr $http_user_agent$http_referer'], /nothing between them/],
  [['--field', 'address=a'], /--field cannot be "address=a".*userAgent/],
  [['--field', 'ip=nowhere'], /--field ip=nowhere does not fit/],
  [['--encoding', 'klingon'], /--encoding cannot be "klingon"/],
])('%j exits 2 with one line', async ([flags, cause]) => {
  const { code, stderr } = await botvouch(['audit', '-', ...flags], { input: combined(REAL) })
  expect([code, stderr.split('\n')]).toEqual([2, [expect.stringMatching(cause), '']])
})

test("Tomcat's last field may hold the separator", async () => {
  const userAgent = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)'
  const line = (referrer) =>
    `${REAL};${REAL};GET /a;jsessionid=1 HTTP/1.1;200;[01/Dec/2026:10:00:00 +0000];${referrer};${userAgent}\n`
  const { requests } = await readWith(
    '%a;%h;%r;%s;%t;%{Referer}i;%{User-Agent}i',
    line('-') + line('https://example.com/'),
  )
  expect(requests).toMatchObject(Array(2).fill({ ip: REAL, userAgent, status: 200 }))
})

test("Splunk's src is the address", async () => {
  const { requests } = await read(`src="${REAL}" http_x_forwarded_for="-" http_user_agent="Googlebot"\n`)
  expect(requests).toMatchObject([{ ip: REAL }])
})
