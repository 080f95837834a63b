// The dashboard's server. test/integration/dashboard.test.js has the page.
import { expect, test, vi } from 'vitest'
import { commandsOn, line, logFile } from '../history/support.js'
import { scratchFile } from '../support/cli.js'
import { get } from '../support/http.js'
import { DAY, HOUR, times } from '../support/world.js'

const TOKEN = 'a long: secret for the page'

async function dashboard(lines = [line('/a', { host: 'a.example' }), line('=1+1', { host: '=b' })], flags = []) {
  const history = commandsOn(scratchFile('botvouch.db'))
  await history.record(logFile(lines))
  const running = await history.start('dashboard', '--listen', '127.0.0.1:0', ...flags)
  const port = await vi.waitUntil(() => /:(\d+)\n/.exec(running.output.stderr)?.[1] ?? running.child.exitCode, 20_000)
  return { ...history, ...running, ask: (path, more) => get(Number(port), undefined, { path, ...more }) }
}

test('/api/report answers as report --json does, and a signal ends it with 0', async () => {
  const { ask, report, child, ended } = await dashboard()
  const answer = JSON.parse((await ask('/api/report?since=2026-12-01&until=2026-12-15&host=A.example')).body)
  const printed = await report('--since', '2026-12-01', '--until', '2026-12-15', '--host', 'a.example')
  expect([answer.totals.verified, { ...answer, judgedAt: 0 }]).toEqual([1, { ...printed, judgedAt: 0 }])
  child.kill()
  expect(await ended).toBe(0)
})

test('a wrong request gets its cause, and a formula in CSV stays text', async () => {
  const { ask } = await dashboard()
  for (const query of [
    'report?since=soon',
    'report?sinse=2026-12-01',
    'report?host=a&host=b',
    'view?view=constructor',
    'table?table=none',
    'table?table=crawlers&offset=-1',
  ]) {
    expect(await ask(`/api/${query}`), query).toMatchObject({ status: 400, body: expect.stringContaining('"error"') })
  }
  expect([(await ask('/constructor')).status, (await ask('/', { method: 'POST' })).status]).toEqual([404, 405])
  expect((await ask('/api/table.csv?view=urls&table=paths&search=%3Db')).body).toBe(
    "Path,Requests,Errors,Redirects\n'=b=1+1,1,0,0\n",
  )
})

test("a foreign Host is refused, and so is another site's page", async () => {
  const { ask } = await dashboard()
  const statuses = []
  for (const host of ['localhost:1', '[::1]:8792', 'rebound.example', 'localhost.rebound.example', '127.0.0.1.example'])
    statuses.push((await ask('/', { headers: { host } })).status)
  statuses.push((await ask('/api/report', { headers: { 'sec-fetch-site': 'cross-site' } })).status)
  expect(statuses).toEqual([200, 200, 403, 403, 403, 403])
})

test('with a token, every request needs it', async () => {
  vi.stubEnv('BOTVOUCH_DASHBOARD_TOKEN', TOKEN)
  const { ask } = await dashboard().finally(() => vi.unstubAllEnvs())
  const as = (password) =>
    ask('/page.js', { headers: { host: 'bots.example', authorization: `Basic ${btoa(`me:${password}`)}` } })
  expect([(await ask('/')).status, (await as(`${TOKEN}x`)).status, (await as(TOKEN)).status]).toEqual([401, 401, 200])
})

test('without one, it listens on loopback only', async () => {
  const { ended, output } = await dashboard(undefined, ['--listen', '0.0.0.0:0'])
  expect([await ended, output.stderr]).toEqual([2, expect.stringContaining('BOTVOUCH_DASHBOARD_TOKEN')])
})

test('tables page through every row', async () => {
  const { ask } = await dashboard(times(30_001, (n) => line(`/${n}`, { ago: DAY + n * 1000 })))
  const { rows, matches } = JSON.parse((await ask('/api/table?view=urls&table=paths&offset=30000')).body)
  expect([matches, rows.length]).toEqual([30_001, 1])
})

test('a view shows what another process has recorded since it was last asked for', async () => {
  const { ask, record } = await dashboard()
  const urls = async () => (await ask('/api/view?view=urls')).body
  expect(await urls()).not.toContain('/recorded-later')
  await record(logFile(line('/recorded-later', { ago: 1000 })))
  await expect.poll(urls, { timeout: 20_000 }).toContain('/recorded-later')
})

test("one host's stopped recording does not hide that Google fails on another", async () => {
  const { ask } = await dashboard([
    times(48, (n) => line('/', { host: 'blog.example', ago: 4 * DAY - n * HOUR })),
    line('/', { host: 'shop.example', ago: 60_000 }),
    times(10, (n) => line(`/${n}`, { host: 'shop.example', status: 503, ago: 50_000 - n })),
  ])
  expect((await ask('/api/view?view=overview')).body).toContain('Google is not fine')
  expect((await ask('/api/view?view=overview&host=blog.example')).body).toContain(
    'recording of blog.example has stopped',
  )
})

test('Google is fine only as far as was recorded, if days of the period are missing', async () => {
  const { ask } = await dashboard([line('/')])
  expect((await ask('/api/view?view=overview')).body).toContain('Google looks fine, as far as was recorded')
})

test('with no verified request, it is not known what broke', async () => {
  const { ask } = await dashboard([line('/a', { ip: '10.0.0.1', status: 503 })])
  const { body } = await ask('/api/view?view=changes')
  expect(body).toContain('no request was verified')
  expect(body).not.toContain('No URL gave')
})
