// What the history knows of its own recording, and that nothing is lost or doubled. suite.js runs it on each engine.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { openHistory } from 'botvouch/history'
import { expect, test } from 'vitest'
import { sampleWeeks } from '../../examples/demo/sample-weeks.ts'
import { auditJson, botvouch, combined, NOW, scratchFile, scratchFolder } from '../support/cli.js'
import { AGENTS, DAY, HOUR, IMPOSTOR, MINUTE, REAL, times } from '../support/world.js'
import { line, logFile, pages, rowsOf, runSql } from './support.js'

const iso = (ago) => new Date(NOW - ago).toISOString()
const figures = ({ files, lines, requests, warnings, judgedAt, previous, changes, failures, ...rest }) => rest
const GOOGLEBOT = {
  id: 'googlebot',
  name: 'Googlebot',
  operator: 'google',
  category: 'search',
  purpose: 'search',
  robotsTokens: ['googlebot', '*'],
}

export const visitOf = (path, ago, more) => ({
  v: 1,
  time: iso(ago),
  method: 'GET',
  host: 'shop.example',
  path,
  userAgent: AGENTS.desktop,
  verdict: { status: 'verified', via: 'ranges', ip: REAL, crawler: GOOGLEBOT },
  action: 'pass',
  blocked: false,
  ...more,
})

async function recordVisits(place, visits) {
  const history = openHistory(place)
  for (const visit of visits) history.record(visit)
  await history.close()
}

/** The sums of each width must say what the rows say. */
async function expectSumsToMatch(place) {
  const of = (rest) =>
    rowsOf(
      place,
      `SELECT host_id, kind, is_covered, coalesce(status, 0), sum(requests), coalesce(sum(bytes), 0), coalesce(sum(duration_tenths), 0), ${rest} GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`,
    )
  const rows = await of('min(time), max(time) FROM botvouch_requests')
  for (const width of [HOUR, DAY])
    expect(await of(`min(first_time), max(last_time) FROM botvouch_sums WHERE width = ${width}`)).toEqual(rows)
}

export function testKeeping(newHistory) {
  test.for([
    ['Asia/Kolkata', '2026-10-20T10:17:30', '2026-12-01T07:41:00'],
    ['Australia/Lord_Howe', '2026-10-02T00:10:00', '2026-10-05T23:00:00'],
    ['Europe/Berlin', '2026-10-24T20:00:01', '2026-10-25T08:00:00'],
    ['America/St_Johns', '2026-10-25', '2026-11-08'],
  ])("in %s from %s, it gives audit's report", async ([zone, since, until]) => {
    const { record, report } = await newHistory()
    const log = sampleWeeks({ days: 76, end: NOW, scale: 0.2 })
    await record(logFile(log))
    const rules = scratchFile('rules.json', '{"ai-training":"refuse","bingbot":{"/teas/":"refuse"}}')
    const flags = ['--time-zone', zone, '--since', since, '--until', until, '--rules', rules]
    const stored = await report(...flags)
    expect([stored.totals.verified > 0, figures(stored)]).toEqual([true, figures(await auditJson(log, flags))])
  })

  test("a gap is a host's own, and a day with only visitors is none", async () => {
    const { record, report } = await newHistory()
    const hours = (host, isLogged) =>
      times(14 * 24, (n) => (n + 1) * HOUR)
        .filter(isLogged)
        .map((ago) => line('/', { host, ago, ua: ago % (3 * DAY) ? AGENTS.browser : AGENTS.desktop }))
    const strangers = [9, 2].map((days) => line('/', { host: 'stranger.example', ip: IMPOSTOR, ago: days * DAY }))
    await record(
      logFile(
        hours('a.example', () => true),
        hours('b.example', (ago) => ago >= 8 * DAY || ago <= 5 * DAY),
        strangers,
      ),
    )
    const { gaps, previous, warnings } = await report('--since', iso(7 * DAY), '--until', iso(1))
    expect([gaps, previous.gaps.map(({ from }) => from), warnings]).toEqual([
      [{ host: 'b.example', from: iso(7 * DAY), to: iso(5 * DAY) }],
      [iso(8 * DAY)],
      [expect.stringMatching(/Nothing was recorded.* on b\.example/)],
    ])
  })

  test('a failure begins with its first error, and a change is found behind any number of other crawls', async () => {
    const { record, report } = await newHistory()
    const answers = (path, ...steps) => steps.map(([days, status]) => line(path, { ago: days * DAY, status }))
    await record(
      logFile(
        answers('/checkout', [30, 200], [20, 500], [4, 500], [1, 503]),
        answers('/flaky', [6, 500], [5, 200], [4, 404], [3, 301]),
        answers('/long-mended', [12, 500], [11, 200], [1, 200]),
        answers('/busy', [40, 200], [2, 404]),
        times(60, (n) => line('/busy', { ago: 30 * DAY - n * HOUR, ua: 'Googlebot-Image/1.0' })),
      ),
    )
    const { failures, changes } = await report()
    expect(failures.map(({ url, status, since, until, requests }) => [url, status, since, until, requests])).toEqual([
      ['/busy', 404, iso(2 * DAY), undefined, 1],
      ['/checkout', 503, iso(20 * DAY), undefined, 3],
      ['/flaky', 404, iso(4 * DAY), iso(3 * DAY), 1],
      ['/flaky', 500, iso(6 * DAY), iso(5 * DAY), 1],
    ])
    expect(changes).toContainEqual({ url: '/busy', crawler: 'googlebot', from: 200, to: 404, at: iso(2 * DAY) })
  })

  test("two sites' equal lines both count, and a line with no host goes to the first site that gives it", async () => {
    const { place, record, report } = await newHistory()
    const folder = scratchFolder()
    const line = combined(REAL, { time: '14/Dec/2026:10:00:00 +0000' }).replace('\n', ' 0.250\n')
    writeFileSync(join(folder, 'my-shop.example-2026-12-14.log'), line)
    writeFileSync(join(folder, 'Blog.example-2026-12-14.log.gz'), gzipSync(line))
    await record(logFile(line))
    const format =
      '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent" $request_time'
    expect(await record([join(folder, '{host}-*.log*'), '--log-format', format])).toEqual({ added: 1, known: 1 })
    expect(await record(logFile(line))).toEqual({ added: 0, known: 1 })
    expect(await rowsOf(place, 'SELECT host, duration_ms FROM botvouch_claims ORDER BY host')).toEqual([
      ['blog.example', 250],
      ['my-shop.example', 250],
    ])
    expect((await report('--host', 'blog.example')).responseTimes.maxMs).toBe(250)
    await expectSumsToMatch(place)
  })

  test('the hour that comes twice is read by the order of the lines, and is not counted again', async () => {
    const { place, record } = await newHistory()
    const lines = ['01:50', '02:10', '02:50', '02:05', '02:40', '03:10'].map((clock) =>
      combined(REAL, { path: `/${clock}`, time: `25/Oct/2026:${clock}:00` }),
    )
    const flags = ['--time-zone', 'Europe/Berlin']
    await record([logFile(lines), ...flags])
    // Alone, these lines are read as the first of the two hours, as 0.3.0 read them.
    expect((await record([logFile(lines.slice(3)), ...flags])).added).toBe(0)
    const stored = await rowsOf(place, 'SELECT time FROM botvouch_requests ORDER BY time')
    expect(stored.map(([time]) => new Date(time).toISOString().slice(11, 16))).toEqual([
      '23:50',
      '00:10',
      '00:50',
      '01:05',
      '01:40',
      '02:10',
    ])
  })

  test('a file that cannot be read is named, and the others are recorded', async () => {
    const { place, verified } = await newHistory()
    const { code, stderr } = await botvouch([
      'record',
      scratchFile('error.log', 'open() failed\n'),
      'no-such.log',
      'none-*.log',
      logFile(pages(0, 3)),
      '--history',
      place,
    ])
    expect([code, stderr.trim().split('\n'), await verified()]).toEqual([
      2,
      [
        expect.stringContaining('error.log'),
        expect.stringContaining('no-such.log'),
        expect.stringContaining('none-*.log'),
      ],
      3,
    ])
  })

  test.for(['before', 'after'])('visits that an access log holds count once, if they come %s it', async (order) => {
    const { place, record, report } = await newHistory()
    const agos = times(20, (n) => 3 * HOUR - n * 5 * MINUTE)
    const visits = [...agos.map((ago, n) => visitOf(`/${n % 7}`, ago)), visitOf('/after-the-log', MINUTE)]
    const steps = [
      () => recordVisits(place, visits),
      () => record(logFile(agos.map((ago, n) => line(`/${n % 7}`, { ago: ago - 1000 })))),
    ]
    for (const step of order === 'before' ? steps : steps.reverse()) await step()
    const { totals, statusCodes, warnings } = await report()
    expect([totals.verified, statusCodes, warnings]).toEqual([
      21,
      [{ code: 200, requests: 20 }],
      [expect.stringContaining('Only the log is counted')],
    ])
    await expectSumsToMatch(place)
  })

  test("another site's log hides no visit, though both have a robots.txt", async () => {
    const { place, record, verified } = await newHistory()
    const paths = (name) => ['/robots.txt', ...times(5, (n) => `/${name}/${n}`)]
    await recordVisits(
      place,
      paths('shop').map((path, n) => visitOf(path, HOUR - n * MINUTE)),
    )
    await record(logFile(paths('blog').map((path, n) => line(path, { ago: HOUR - n * MINUTE }))))
    expect(await verified()).toBe(12)
  })

  test('equal visits of two processes all count, and their lines in a visit log add none', async () => {
    const { place, record, verified } = await newHistory()
    const visits = times(2, () => visitOf('/', HOUR))
    await record(logFile(`${JSON.stringify({ level: 30, visit: visits[0] })}\n`))
    await Promise.all([recordVisits(place, visits), recordVisits(place, visits)])
    await record(logFile([...visits, ...visits].map((visit) => `${JSON.stringify(visit)}\n`)))
    expect(await verified()).toBe(4)
  })

  test("in a flood the totals stay exact, and a stranger's hosts and names add few rows", async () => {
    const { place, report } = await newHistory()
    const verdict = { status: 'spoofed', reason: 'no-ptr', ip: IMPOSTOR, crawler: GOOGLEBOT }
    const history = openHistory(place)
    for (let n = 0; n < 6000; n++) {
      history.record(visitOf(`/${n}`, HOUR, { verdict, host: `${n}.example`, bytes: 10, statusCode: 403 }))
      if (n % 2000 === 0) await history.crawls('/')
    }
    await history.close()
    const { totals, bytes, warnings } = await report()
    const [[rows]] = await rowsOf(place, 'SELECT count(*) FROM botvouch_requests')
    expect([totals.spoofed, bytes.spoofed, rows]).toEqual([6000, 60_000, 1201])
    expect(warnings).toContainEqual(expect.stringContaining('5,000 requests'))
    await expectSumsToMatch(place)
  })

  test('what was pruned stays away, and keep prunes by itself', async () => {
    const { place, record, command, report } = await newHistory()
    const log = logFile(
      [90, 40, 1].map((days) => [line(`/${days}`, { ago: days * DAY }), line('/', { ago: days * DAY - HOUR })]),
    )
    const paths = async () => (await report('--last', '365d')).paths.map(({ path, requests }) => `${path} ${requests}`)
    await record([log, '--config', scratchFile('botvouch.yaml', 'keep: 60d')])
    expect(await paths()).toEqual(['/ 2', '/1 1', '/40 1'])
    await command('prune', '--before', iso(40 * DAY - MINUTE))
    await record(log)
    expect([await paths(), await rowsOf(place, 'SELECT count(*) FROM botvouch_urls')]).toEqual([['/ 2', '/1 1'], [[2]]])
    await expectSumsToMatch(place)
  })

  test('a report is the same with and without the stored spreads', async () => {
    const { place, record, report } = await newHistory()
    await record(logFile(sampleWeeks({ days: 4, end: NOW })))
    const [[stored], before] = [await rowsOf(place, 'SELECT count(*) FROM botvouch_spreads'), figures(await report())]
    await runSql(place, 'DELETE FROM botvouch_spreads')
    expect([stored[0] > 0, before.responseTimes.p95Ms > 0, figures(await report())]).toEqual([true, true, before])
  })
}
