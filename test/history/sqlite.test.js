import { randomBytes } from 'node:crypto'
import { copyFileSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { DatabaseSync as Sqlite } from '@photostructure/sqlite'
import { openHistory } from 'botvouch/history'
import { expect, test, vi } from 'vitest'
import { botvouch, CLI, NOW, offlineFlags, run, scratchFile, setClock } from '../support/cli.js'
import { listen } from '../support/http.js'
import { startServe } from '../support/serve.js'
import { site } from '../support/site.js'
import { AGENTS, DAY, IMPOSTOR, REAL, sleep, times } from '../support/world.js'
import { testHistory } from './suite.js'
import { commandsOn, line, logFile, pages } from './support.js'

const newPlace = () => scratchFile('botvouch.db')

testHistory(newPlace)

test.for([1, 2])('a history of version %d opens whole', async (version) => {
  const place = newPlace()
  copyFileSync(`test/fixtures/history-v${version}.db`, place)
  const { report, record } = commandsOn(place)
  expect(await report()).toMatchObject({
    totals: { verified: 2, spoofed: 1, unverifiable: 1 },
    paths: [{ host: 'example.com', path: '/café', requests: 3 }],
    responseTimes: { maxMs: 12.5 },
    spoofers: [{ ip: IMPOSTOR, reason: 'no-ptr' }],
    referrals: [{ operator: 'openai', source: 'ai', requests: 1 }],
    otherBots: [{ name: 'curl', bytes: 512 }],
  })
  // So a line's id must never change either.
  expect(await record('test/fixtures/history-v1.log')).toEqual({ added: 0, known: 4 })
})

test("the file is its owner's alone, and holds nothing of a visitor", async () => {
  const { place, record } = commandsOn(newPlace())
  await record(
    logFile(
      line('/a?token=hunter2', { ip: '198.51.100.7', ua: AGENTS.browser, referer: 'https://chatgpt.com/c/private' }),
    ),
  )
  const stored = readdirSync(dirname(place))
    .map((name) => readFileSync(join(dirname(place), name), 'latin1'))
    .join()
  expect([statSync(place).mode & 0o77, stored.match(/openai|hunter2|private|198\.51|Mozilla/g)]).toEqual([
    0,
    expect.toSatisfy((found) => found.length > 0 && found.every((text) => text === 'openai')),
  ])
})

test('a file that is no history stays as it is, and a missing one is not created', async () => {
  const notes = scratchFile('notes.db', 'my own notes\n'.repeat(100))
  const { ended, output } = await commandsOn(notes).start('record', logFile(line('/')))
  expect([await ended, output.stderr]).toEqual([2, expect.stringMatching(/notes\.db: .*not a database/)])
  expect(await commandsOn(join(dirname(notes), 'none.db')).command('report')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('botvouch record'),
  })
  expect([readFileSync(notes, 'utf8').length, readdirSync(dirname(notes))]).toEqual([1300, ['notes.db']])
})

test('a full disk gives one line, and a rerun completes the history', async () => {
  const { place, record, verified } = commandsOn(newPlace())
  const log = logFile(pages(0, 40_000))
  const args = [process.execPath, CLI, 'record', log, '--history', place, ...(await offlineFlags({ now: NOW }))]
  const full = await run('sh', ['-c', 'trap "" XFSZ; ulimit -f 4000; exec "$@"', 'sh', ...args])
  expect(full).toMatchObject({ code: 2, stderr: expect.stringMatching(/^botvouch: cannot use the history .*\n$/) })
  await record(log)
  expect(await verified()).toBe(40_000)
})

test('prune gives the space back', async () => {
  const { place, record, command } = commandsOn(newPlace())
  await record(
    logFile(
      times(20_000, (n) => line(`/${n}`, { ago: 40 * DAY })),
      line('/'),
    ),
  )
  const sizeOf = () =>
    readdirSync(dirname(place)).reduce((sum, name) => sum + statSync(join(dirname(place), name)).size, 0)
  const before = sizeOf()
  await command('prune', '--before', '2026-12-01')
  expect(sizeOf()).toBeLessThan(before / 10)
})

test('while the file is locked, the site goes on and its visits wait', async () => {
  const { place, record, report } = commandsOn(newPlace())
  await record(logFile(line('/')))
  const other = new Sqlite(place)
  other.exec('BEGIN IMMEDIATE')
  const history = openHistory(place)
  const { outcome } = site({ trustProxy: false, onVisit: history.record })
  // The lock is this thread's, so a write that blocked the thread could never end.
  for (let n = 0; n < 4; n++) await outcome(REAL).then(() => sleep(500))
  other.exec('COMMIT')
  await history.close()
  expect((await report('--since', '2020-01-01')).totals.verified).toBe(5)
})

test('a full queue counts what it loses, and nothing throws', async () => {
  const warnings = []
  const history = openHistory('/nowhere/botvouch.db', { onWarning: ({ message }) => warnings.push(message) })
  const visit = JSON.parse(readFileSync('test/fixtures/visits-v1.jsonl', 'utf8').split('\n')[0])
  for (let n = 0; n < 600; n++) history.record({ ...visit, path: 'a'.repeat(100_000) })
  history.record(undefined)
  await expect(history.close()).rejects.toThrow(/lacks 600 of the requests/)
  expect(warnings).toEqual([expect.stringContaining('queue is full'), expect.stringContaining('no visit')])
})

test('serve records its visits, and writes the last at its end', async () => {
  const { place, report } = commandsOn(newPlace())
  const { ask, child, ended } = await startServe(['--history', place])
  await ask(REAL)
  child.kill('SIGTERM')
  expect([await ended, (await report('--since', '2020-01-01')).totals.verified]).toEqual([0, 1])
})

test.for([
  'postgres://user:hunter2@127.0.0.1:1/db',
  'postgres://127.0.0.1:1/db?password=hunter2',
  'postgres://user:hun/ter2@127.0.0.1:1/db',
  'mysql://user:hunter2@127.0.0.1/db',
])('no message shows the password of %s', async (url) => {
  const { code, stderr } = await commandsOn(url).command('report')
  expect([code, stderr]).toEqual([2, expect.not.stringMatching(/hun|ter2/)])
})

test("a file with another program's tables is refused", async () => {
  const place = newPlace()
  new Sqlite(place).exec('CREATE TABLE customers (name)')
  const before = readFileSync(place)
  expect(await commandsOn(place).command('report')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("another program's tables"),
  })
  expect(readFileSync(place)).toEqual(before)
})

test('a migration that fails leaves version 1 as it was', async () => {
  const place = newPlace()
  copyFileSync('test/fixtures/history-v1.db', place)
  const old = new Sqlite(place)
  // The notes are copied last, so all requests have been moved when this fails.
  old.exec('ALTER TABLE notes RENAME TO away')
  const { command, verified } = commandsOn(place)
  expect((await command('report')).code).toBe(2)
  expect(old.prepare("SELECT count(*) AS n FROM sqlite_master WHERE name LIKE 'botvouch_%'").get().n).toBe(0)
  old.exec('ALTER TABLE away RENAME TO notes')
  expect(await verified()).toBe(2)
  expect(() => old.exec('INSERT INTO requests VALUES (1, 1, 1, 1, 1, 1, 1, 1, 1)')).toThrow(/no such table/)
})

test.for([6, 240])("a stranger's request takes under 1 kB, with hosts of %d letters", async (letters) => {
  const { place, record } = commandsOn(newPlace())
  const noise = () => randomBytes(1500).toString('base64url')
  const senders = [
    () => ({ ip: IMPOSTOR, ua: `Googlebot ${noise()}` }),
    () => ({ ua: `${noise()}Bot/1.0` }),
    () => ({ ua: `Bytespider ${'字'.repeat(900)}${noise()}` }),
  ]
  await record(
    logFile(
      times(3000, (n) =>
        line(`/${noise()}`, {
          ago: DAY + n * 1000,
          host: `${noise().slice(0, letters)}.example`,
          method: noise(),
          ...senders[n % 3](),
        }),
      ),
    ),
  )
  expect(statSync(place).size / 3000).toBeLessThan(1000)
})

test.runIf(process.platform === 'linux')(
  'Ctrl-C ends a wait for a lock',
  async () => {
    const { place, record, start } = commandsOn(newPlace())
    await record(logFile(line('/')))
    const other = new Sqlite(place)
    other.exec('BEGIN IMMEDIATE')
    const { child, ended } = await start('record', logFile(line('/new')))
    await vi.waitUntil(
      () => readdirSync(`/proc/${child.pid}/fd`).some((fd) => linkOf(`/proc/${child.pid}/fd/${fd}`) === place),
      20_000,
    )
    child.kill('SIGINT')
    expect([await ended, other.isTransaction]).toEqual([130, true])
  },
  25_000,
)

function linkOf(path) {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}

test('a good hour prints nothing that cron would mail', async () => {
  const cwd = dirname(scratchFile('botvouch.yaml', 'keep: 400d'))
  const recorded = await botvouch(['record', logFile(pages(0, 3))], { cwd })
  const alerts = await run(process.execPath, ['--import', setClock(NOW), CLI, 'alerts'], { cwd })
  expect([recorded, alerts]).toMatchObject(Array(2).fill({ code: 0, stderr: '' }))
})

test('on a full disk, alerts are still printed and posted', async () => {
  const { place, record } = commandsOn(newPlace())
  await record(logFile(line('/'), line('/robots.txt', { status: 503 })))
  const posts = []
  const port = await listen(async (req, res) => posts.push(await text(req)) && res.end())
  const args = [
    process.execPath,
    '--import',
    setClock(NOW),
    CLI,
    'alerts',
    '--history',
    place,
    '--webhook',
    `http://127.0.0.1:${port}`,
  ]
  const { stdout } = await run('sh', ['-c', 'trap "" XFSZ; ulimit -f 0; exec "$@"', 'sh', ...args])
  expect([stdout, posts]).toEqual([
    expect.stringContaining('robots-failing'),
    [expect.stringContaining('robots-failing')],
  ])
})
