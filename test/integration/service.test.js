// serve as a service: its shipped files, and one settings file in every place.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadConfig } from 'botvouch/config'
import { botvouch as middleware } from 'botvouch/express'
import express from 'express'
import { expect, test } from 'vitest'
import { auditJson, combined, ROOT, run, scratchFile } from '../support/cli.js'
import { get, listen } from '../support/http.js'
import { startServe } from '../support/serve.js'
import { AGENTS, IMPOSTOR, offline, REAL, sleep, times } from '../support/world.js'
import { relayFrom } from './proxies.js'
import { nginx } from './recipes.js'

const SERVICE = join(ROOT, 'examples/service')

test('the systemd unit is sound', async () => {
  expect(await run('systemd-analyze', ['verify', join(SERVICE, 'botvouch.service')])).toMatchObject({
    code: 0,
    stderr: '',
  })
})

test("the Dockerfile installs this release, and its command is one of serve's", async () => {
  const dockerfile = readFileSync(join(SERVICE, 'Dockerfile'), 'utf8')
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  expect(dockerfile).toContain(`botvouch@${version.replace(/\.\d+$/, '')} `)
  const [, command, ...args] = JSON.parse(/^CMD (.*)/m.exec(dockerfile)[1])
  const { stdout } = await run(process.execPath, ['dist/cli.mjs', command, '--help'])
  expect(args.filter((arg) => arg.startsWith('--') && !stdout.includes(arg))).toEqual([])
})

test("the alert rules name serve's own metrics, and fire when they should", async () => {
  const rules = join(SERVICE, 'alerts.yml')
  const { body } = await get((await startServe()).port, undefined, { path: '/metrics' })
  expect(
    readFileSync(rules, 'utf8')
      .match(/botvouch_\w+/g)
      .filter((name) => !body.includes(`\n${name}`)),
  ).toEqual([])
  expect(await run('promtool', ['check', 'metrics'], { input: body })).toMatchObject({ code: 0 })

  const claims = (crawler, status, action, values) => ({
    series: `botvouch_requests_total{crawler="${crawler}",status="${status}",action="${action}"}`,
    values,
  })
  const input_series = [
    claims('googlebot', 'verified', 'refuse', '0+2x60'),
    claims('googlebot', 'unverifiable', 'pass', '0+1x60'),
    claims('bingbot', 'verified', 'pass', '0x60'),
    claims('bingbot', 'unverifiable', 'pass', '0+1x60'),
  ]
  const exp_samples = [
    ['BotvouchTurnsSearchAway', 'googlebot'],
    ['BotvouchNotVerifying', 'bingbot'],
  ].map(([name, crawler]) => ({
    labels: `ALERTS{alertname="${name}",alertstate="firing",crawler="${crawler}"}`,
    value: 1,
  }))
  const tests = [
    { interval: '1m', input_series, promql_expr_test: [{ expr: 'ALERTS', eval_time: '60m', exp_samples }] },
  ]
  const result = await run('promtool', [
    'test',
    'rules',
    scratchFile('test.yml', JSON.stringify({ rule_files: [rules], tests })),
  ])
  expect(result.code, result.stdout + result.stderr).toBe(0)
})

test('one file drives a dry run, Express, and serve behind nginx through reloads under load', async () => {
  const settingsWith = (path) =>
    `mode: block\ntrustProxy: loopback\nrules: { ai-training: { /: refuse, ${path}: allow } }\nrefusal: { status: 402 }\n`
  const serve = await startServe([], { settings: settingsWith('/docs/') })
  const requests = [
    [IMPOSTOR, { userAgent: 'Bytespider', path: '/a' }],
    [IMPOSTOR, { userAgent: 'Bytespider', path: '/docs/a' }],
    [IMPOSTOR, { userAgent: AGENTS.desktop, path: '/a' }],
    [REAL, { userAgent: AGENTS.desktop, path: '/a' }],
  ]
  const statuses = (ask) => Promise.all(requests.map(async (request) => (await ask(...request)).status))

  const { actions } = await auditJson(requests.map((request) => combined(...request)).join(''), [
    '--config',
    serve.file,
  ])
  expect(actions).toEqual({ refuse: 1, pass: 2, block: 1, limit: 0 })

  const app = express().use(middleware((await offline(loadConfig(serve.file))).options), (_, res) => res.end())
  const appPort = await listen(app)
  expect(await statuses((...request) => get(appPort, ...request))).toEqual([402, 200, 403, 200])

  const port = await nginx({
    serve: serve.port,
    backend: await listen((req, res) => res.end(req.headers['botvouch-status'])),
  })
  const relays = { [REAL]: await relayFrom(REAL, port), [IMPOSTOR]: await relayFrom(IMPOSTOR, port) }
  const throughNginx = (from, more) => get(relays[from], undefined, more)
  expect(await statuses(throughNginx)).toEqual([402, 200, 403, 200])

  const answers = []
  let isLoading = true
  const load = times(8, async () => {
    while (isLoading) answers.push((await throughNginx(REAL)).body)
  })
  for (const text of [settingsWith('/b'), 'rules: [', settingsWith('/c'), settingsWith('/a')]) {
    await sleep(250)
    await serve.reload(text)
  }
  isLoading = false
  await Promise.all(load)
  expect([answers.length > 100, new Set(answers)]).toEqual([true, new Set(['verified'])])
  expect(await statuses(throughNginx)).toEqual([200, 402, 403, 200])
  await expect.poll(() => serve.visits().length).toBe(answers.length + 8)
})
