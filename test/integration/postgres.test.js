import { appendFileSync, chmodSync, copyFileSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { openHistory } from 'botvouch/history'
import { expect, test } from 'vitest'
import { testHistory } from '../history/suite.js'
import { commandsOn, line, logFile, pages, rowsOf } from '../history/support.js'
import { run, scratchFile } from '../support/cli.js'
import { site } from '../support/site.js'
import { DAY, REAL, sleep } from '../support/world.js'
import { USER, usePostgres } from './postgres.js'
import { freePort, newProject, startServer } from './support.js'

const postgres = usePostgres()

testHistory(postgres.newPlace)

test('a server that stops and starts under load loses no visit and no line', async () => {
  const { place, start, report } = commandsOn(await postgres.newPlace())
  const warnings = []
  const history = openHistory(place, { onWarning: ({ code }) => warnings.push(code) })
  const { outcome } = site({ trustProxy: false, onVisit: history.record })
  const log = logFile('')
  const following = await start('record', log, '--follow')

  let [sent, isLoading] = [0, true]
  const load = (async () => {
    for (; isLoading; await sleep(2)) {
      expect(await outcome(REAL)).toBe('verified dns')
      appendFileSync(log, pages(sent++, 1))
      // The log also rotates while the server is away.
      if (sent % 300 === 0) renameSync(log, `${log}.${sent}`)
    }
  })()
  for (const step of [postgres.stop, postgres.start, () => (isLoading = false)]) await sleep(2500).then(step)
  await load
  await history.close()
  following.child.kill('SIGTERM')
  expect([await following.ended, following.output.stderr, warnings]).toEqual([
    0,
    expect.stringContaining('until it is back'),
    ['history-failed'],
  ])
  expect((await report('--since', '2020-01-01')).totals.verified).toBe(2 * sent)
})

test("it lives in the app's own database, beside its tables and pg_stat_statements", async () => {
  const { place, record, verified, command } = commandsOn(await postgres.newPlace())
  await postgres.query(
    'CREATE EXTENSION pg_stat_statements; CREATE TABLE requests (own int); INSERT INTO requests VALUES (1)',
    place,
  )
  await record(logFile(line('/'), line('/old', { ago: 40 * DAY })))
  await command('prune', '--before', '2026-12-01')
  expect([await verified(), await rowsOf(place, 'SELECT own FROM requests')]).toEqual([1, [[1]]])
})

test('a role is told what it lacks', async () => {
  const { place, record } = commandsOn(await postgres.newPlace())
  await record(logFile(line('/')))
  await postgres.query('CREATE ROLE guest LOGIN', place)
  const { command, verified } = commandsOn(place.replace('botvouch@', 'guest@'))
  expect(await command('report')).toMatchObject({ code: 2, stderr: expect.stringMatching(/permission denied.*Grant/) })
  await postgres.query('GRANT SELECT ON ALL TABLES IN SCHEMA public TO guest', place)
  expect(await verified()).toBe(1)
  await postgres.query('GRANT INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO guest', place)
  expect(await command('prune', '--before', '2026-12-01')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('only the owner'),
  })
})

test('it works behind PgBouncer in transaction mode', async () => {
  const [direct, port] = [new URL(await postgres.newPlace()), await freePort()]
  const settings = scratchFile(
    'pgbouncer.ini',
    `[databases]\n* = host=127.0.0.1 port=${direct.port} user=botvouch\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n`,
  )
  chmodSync(dirname(settings), 0o755)
  await startServer(port, 'pgbouncer', [settings], USER)
  const { record, verified, command } = commandsOn(Object.assign(direct, { port }).href)
  const log = logFile(pages(0, 15_000))
  await Promise.all([record(log), record(log), record(log)])
  expect([await verified(), (await command('prune', '--before', '2026-12-01')).code]).toEqual([15_000, 0])
})

test('it works with the oldest pg that the package admits', async () => {
  const { place, record } = commandsOn(await postgres.newPlace())
  await record(logFile(line('/')))
  const cli = join(await newProject({ packages: ['pg@8.11.0'] }), 'node_modules/botvouch/dist/cli.mjs')
  const report = await run(process.execPath, [cli, 'report', '--since', '2026-01-01', '--json', '--history', place])
  const pruned = await run(process.execPath, [cli, 'prune', '--before', '2026-01-01', '--history', place])
  expect([JSON.parse(report.stdout).totals.verified, pruned]).toMatchObject([1, { code: 0 }])
})

test('a history of version 1 is migrated, once, by whichever process comes first', async () => {
  const { place, report, record } = commandsOn(await postgres.newPlace())
  const copy = scratchFile('v1.db')
  copyFileSync('test/fixtures/history-v1.db', copy)
  const old = new DatabaseSync(copy)
  for (const { name, sql } of old.prepare("SELECT name, sql FROM sqlite_master WHERE type = 'table'").all()) {
    await postgres.query(sql.replace(' WITHOUT ROWID', '').replace('id INTEGER', 'id BIGINT'), place)
    for (const row of old.prepare(`SELECT * FROM ${name}`).all().map(Object.values))
      await postgres.query(`INSERT INTO ${name} VALUES (${row.map((_, at) => `$${at + 1}`)})`, place, row)
  }
  const reports = await Promise.all([report(), report()])
  expect(reports.map(({ totals }) => totals)).toEqual(Array(2).fill({ verified: 2, spoofed: 1, unverifiable: 1 }))
  expect(await record('test/fixtures/history-v1.log')).toEqual({ added: 0, known: 4 })
})
