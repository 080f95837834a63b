// The Express and Fastify examples in Chromium, and apps of several processes on PostgreSQL.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { openHistory } from 'botvouch/history'
import express from 'express'
import helmet from 'helmet'
import { expect, onTestFinished, test, vi } from 'vitest'
import { rowsOf, runSql } from '../history/support.js'
import { scratchFile } from '../support/cli.js'
import { get, listen } from '../support/http.js'
import { offline, REAL, sleep } from '../support/world.js'
import { useBrowser } from './browser.js'
import { ADMIN, expectOutageShown, startWebhook } from './mounted.js'
import { usePostgres } from './postgres.js'
import { freePort, startServer } from './support.js'

const open = useBrowser()
const postgres = usePostgres()
const MEMBER = 'test/integration/history-member.js'

test.for([
  ['express', (app) => express().use(helmet(), app)],
  ['fastify', async (app) => (await app.ready()).routing],
])('the %s example tells of a broken deploy, and shows it behind its login', async ([name, handlerOf]) => {
  vi.stubEnv('ADMIN_PASSWORD', ADMIN.password)
  const webhook = await startWebhook()
  const history = openHistory(scratchFile('botvouch.db'), { webhook: webhook.url })
  onTestFinished(() => history.close().finally(() => vi.unstubAllEnvs()))
  const { createApp } = await import(`../../examples/${name}-history.ts`)
  await expectOutageShown(await listen(await handlerOf(createApp(history, (await offline()).options))), webhook, open)
})

test('of a cluster, each process records and one tells', async () => {
  const [place, webhook, port] = [await postgres.newPlace(), await startWebhook(), await freePort()]
  await startServer(port, process.execPath, [MEMBER, 'cluster', place, webhook.url, port])
  await Promise.all(Array.from({ length: 60 }, () => get(port, REAL)))
  await expect.poll(() => webhook.posts, { timeout: 20_000 }).toHaveLength(1)
  // Every process has looked by then.
  await sleep(7000)
  expect([webhook.posts.length, await rowsOf(place, 'SELECT count(*) FROM botvouch_claims')]).toEqual([1, [[60]]])
})

test('a function that is frozen after its waitUntil has stored its request, and holds no lock', async () => {
  const place = await postgres.newPlace()
  const child = spawn(process.execPath, [MEMBER, 'function', place, (await startWebhook()).url])
  onTestFinished(() => child.kill('SIGKILL'))
  await once(child.stdout, 'data')
  expect(
    await rowsOf(
      place,
      "SELECT (SELECT count(*) FROM botvouch_claims), count(*) FROM pg_locks WHERE locktype = 'advisory'",
    ),
  ).toEqual([[1, 0]])
  await runSql(place, 'SELECT 1')
})
