// What the history must do on every engine.
import {
  appendFileSync,
  copyFileSync,
  readFileSync,
  renameSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { text } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { openHistory } from 'botvouch/history'
import { expect, test } from 'vitest'
import { sampleWeeks } from '../../examples/demo/sample-weeks.ts'
import { auditJson, NOW, scratchFile } from '../support/cli.js'
import { listen } from '../support/http.js'
import { site } from '../support/site.js'
import { AGENTS, DAY, HOUR, IMPOSTOR, MINUTE, REAL, startDns, times } from '../support/world.js'
import { testKeeping } from './keeping-suite.js'
import { commandsOn, line, logFile, pages, rowsOf as query, runSql } from './support.js'

const PATIENT = { timeout: 20_000, interval: 200 }
const shared = ({ files, lines, requests, warnings, judgedAt, previous, changes, failures, ...rest }) => rest

/** `newPlace` gives a place with no history yet. */
export function testHistory(newPlace) {
  const newHistory = async () => commandsOn(await newPlace())
  testKeeping(newHistory)

  test("recorded in pieces, it gives audit's report and tables", async () => {
    const odd = [
      line("/');DROP TABLE requests;--?%00é?", { host: 'A.example:443', status: 999 }),
      line('/', { ua: 'Googlebot ?$1\0\ud800', bytes: 2 ** 40 }),
    ]
    const log = sampleWeeks({ days: 10, end: NOW }) + odd.join('')
    const { record, report } = await newHistory()
    await record(logFile(log.slice(0, log.length >> 1)))
    await record(logFile(log))
    const [stored, audited] = times(2, () => scratchFile('urls.csv'))
    const flags = [
      '--since',
      '2026-12-08',
      '--time-zone',
      'Asia/Tokyo',
      '--rules',
      scratchFile('rules.json', '{"seo":{"perMinute":1}}'),
    ]
    const fromHistory = await report(...flags, '--urls', stored)
    expect(shared(fromHistory)).toEqual(shared(await auditJson(log, [...flags, '--urls', audited])))
    expect([fromHistory.referrals.length, fromHistory.otherBots.length, fromHistory.spoofers.length > 0]).toEqual([
      3,
      2,
      true,
    ])
    const rowsOf = (file) => readFileSync(file, 'utf8').split('\n').sort()
    expect(rowsOf(stored)).toEqual(rowsOf(audited))
  })

  test('a line counts once: again, grown, compressed or joined', async () => {
    const { record, verified } = await newHistory()
    const first = pages(0, 8000) + line('/same').repeat(2)
    const log = logFile(first)
    expect([await record(log), await record(log)]).toEqual([
      { added: 8002, known: 0 },
      { added: 0, known: 8002 },
    ])
    appendFileSync(log, line('/new'))
    expect(await record(log)).toEqual({ added: 1, known: 8002 })
    // Its equals lie before the checkpoint.
    appendFileSync(log, line('/same') + line('/newer'))
    expect(await record(log)).toEqual({ added: 2, known: 8003 })
    const packed = scratchFile('access.log.1.gz', gzipSync(readFileSync(log)))
    expect(await record([packed, packed, logFile(pages(8000, 1), first)])).toEqual({ added: 1, known: 2 * 8005 + 8002 })
    writeFileSync(log, readFileSync(log, 'utf8').replace('/page/7000"', '/page/700x"'))
    expect([(await record(log)).added, await verified()]).toEqual([1, 8007])
  })

  test('half a line waits, in a fresh file and in a gzip that is still being written', async () => {
    const { record, verified } = await newHistory()
    const whole = times(
      300,
      (n) => `${REAL} - - [14/Dec/2026:10:00:00 +0000] "GET /${n} HTTP/1.1" 200 1 "-" "Googlebot/2.1 and more"\n`,
    ).join('')
    const log = logFile(whole.slice(0, -5))
    await record([log, scratchFile('access.log.gz', gzipSync(whole, { level: 0 }).subarray(0, -13))])
    expect(await verified()).toBe(299)
    writeFileSync(log, whole.slice(0, -1))
    utimesSync(log, 1, 1)
    await record([log, logFile(whole)])
    expect(await verified()).toBe(300)
  })

  test('a verdict is kept, but one that DNS or a forgotten proxy left open is judged again', async () => {
    const { record, report } = await newHistory()
    const [dns, dead] = [await startDns(), await startDns()]
    dead.fault = () => 'servfail'
    const log = logFile(
      pages(0, 100),
      line('/', { ip: IMPOSTOR }),
      line('/', { ip: '10.0.0.2', x_forwarded_for: REAL }),
    )
    const totalsAfter = async (server, ...flags) => {
      await record([log, ...flags], { dns: server })
      return Object.values((await report()).totals)
    }
    expect([
      await totalsAfter(dead),
      await totalsAfter(dns),
      await totalsAfter(dead, '--trust-proxy', 'private'),
    ]).toEqual([
      [100, 0, 2],
      [100, 1, 1],
      [101, 1, 0],
    ])
  })

  test('the period before, and what changed', async () => {
    const { record, report, command } = await newHistory()
    const crawls = (path, ...steps) => steps.map(([days, status]) => line(path, { ago: days * DAY, status }))
    await record(
      logFile(
        crawls('/rare', [60, 200], [3, 404], [2, 404]),
        crawls('/mended?key=hunter2', [10, 500], [1, 304]),
        crawls('/steady', [10, 200], [2, 304], [1, 301], [1, 200]),
        crawls('/long-gone', [12, 200], [10, 404], [1, 404]),
        line('/steady', { ip: IMPOSTOR, status: 403 }),
      ),
    )
    const { previous, changes } = await report()
    expect([previous.totals.verified, changes]).toEqual([
      4,
      [
        { url: '/rare', crawler: 'googlebot', from: 200, to: 404, at: new Date(NOW - 3 * DAY).toISOString() },
        { url: '/mended?key=*', crawler: 'googlebot', from: 500, to: 200, at: new Date(NOW - DAY).toISOString() },
      ],
    ])
    expect((await command('report')).stdout).toContain('URLs whose status changed')
  })

  test('prune deletes what is older, and every text that only that used', async () => {
    const { record, report, command, place } = await newHistory()
    await record(logFile(line('/old-secret', { ago: 40 * DAY }), line('/new')))
    expect((await command('prune', '--before', '2026-12-01')).stdout).toContain('1 request deleted')
    const texts = (await query(place, 'SELECT path FROM botvouch_urls')).join()
    expect([
      (await report('--last', '90d')).paths.length,
      texts.includes('/new'),
      texts.includes('old-secret'),
    ]).toEqual([1, true, false])
  })

  test('writers that are killed at any point, and then two at once, lose nothing and count nothing twice', async () => {
    const { start, record, verified } = await newHistory()
    const log = logFile(times(60_000, (n) => line(`/page/${n % 5000}`, { ago: HOUR + n * 1000 })))
    const content = readFileSync(log)
    let stored = 0
    // A pipe that stays open keeps each writer in the middle of its work.
    for (const share of [0.3, 0.6, 0.9]) {
      const { child, ended } = await start('record', '-')
      child.stdin.on('error', () => {}).write(content.subarray(0, share * content.length))
      await expect.poll(() => verified().catch(() => 0), PATIENT).toBeGreaterThan(stored)
      child.kill('SIGKILL')
      await ended
      stored = await verified()
    }
    expect(stored).toBeLessThan(60_000)
    await Promise.all([record(log), record(log)])
    expect(await verified()).toBe(60_000)
  }, 120_000)

  test('--follow goes on through both kinds of rotation', async () => {
    const { start, verified } = await newHistory()
    const log = logFile(pages(0, 1), pages(1, 1).slice(0, 50))
    const { child, ended, output } = await start('record', log, '--follow', '--json')
    const reaches = (count) => expect.poll(() => verified().catch(() => 0), PATIENT).toBe(count)
    await reaches(1)
    appendFileSync(log, pages(1, 1).slice(50))
    renameSync(log, `${log}.2`)
    writeFileSync(log, pages(2, 1))
    await reaches(3)
    appendFileSync(`${log}.2`, pages(3, 1))
    await reaches(4)

    child.kill('SIGSTOP')
    appendFileSync(log, pages(4, 1))
    copyFileSync(log, `${log}.1`)
    truncateSync(log)
    appendFileSync(log, pages(5, 3))
    child.kill('SIGCONT')
    await reaches(8)
    appendFileSync(log, pages(8, 1))
    child.kill('SIGTERM')
    expect([await ended, JSON.parse(output.stdout).added, output.stderr]).toEqual([0, 9, ''])
  }, 120_000)

  test("an adapter's visits are recorded, equal ones too", async () => {
    const { place, report } = await newHistory()
    const history = openHistory(place)
    const { check } = site({ mode: 'block', trustProxy: false, onVisit: history.record })
    await Promise.all([REAL, REAL, REAL, IMPOSTOR].map((ip) => check(ip)))
    await history.close()
    expect((await report('--since', '2020-01-01')).totals).toEqual({ verified: 3, spoofed: 1, unverifiable: 0 })
  })

  test('a history of a later release is refused', async () => {
    const { place, command, start } = await newHistory()
    await runSql(place, 'UPDATE botvouch_schema SET version = 3')
    const { ended, output } = await start('record', logFile(line('/')))
    expect([await ended, output.stderr, await command('prune', '--before', '2030-01-01')]).toMatchObject([
      2,
      expect.stringMatching(/version 3.*Update botvouch/),
      { code: 2 },
    ])
  })

  test('a webhook hears an alert open and end, once each, and no text in it calls a channel', async () => {
    const { record, command } = await newHistory()
    const hook = { status: 500, posts: [] }
    const port = await listen(async (req, res) => {
      const post = JSON.parse(await text(req))
      if (hook.status === 200) hook.posts.push(post.text)
      res.writeHead(hook.status).end()
    })
    const send = async (...flags) => [
      (await command('alerts', '--webhook', `http://127.0.0.1:${port}/secret`, ...flags)).code,
      hook.posts.length,
    ]
    const host = '<!channel>@everyone'
    await record(logFile(line('/robots.txt', { status: 503, host }), line('/', { ua: AGENTS.browser, host })))
    expect(await send()).toEqual([2, 0])
    hook.status = 200
    expect([await send(), await send(), await send('--at', '2026-12-20')]).toEqual([
      [1, 1],
      [1, 1],
      [1, 2],
    ])
    await record(logFile(line('/robots.txt', { ago: MINUTE, host })))
    expect([await send(), await send()]).toEqual([
      [0, 3],
      [0, 3],
    ])
    expect(hook.posts).toEqual([
      expect.stringMatching(/^Alert \(robots-failing\): [^<@]*channel[^<@]*$/),
      expect.stringMatching(/^Alert \(no-data\).*$/),
      expect.stringMatching(/^Ended \(robots-failing\).*\nEnded \(no-data\)/),
    ])
  })
}
