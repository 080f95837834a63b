// Production builds of examples/next-history, installed from the tarball.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { rowsOf } from '../history/support.js'
import { run, scratchFile } from '../support/cli.js'
import { get } from '../support/http.js'
import { AGENTS, REAL, startDns } from '../support/world.js'
import { useBrowser } from './browser.js'
import { ADMIN, expectOutageShown, startWebhook } from './mounted.js'
import { usePostgres } from './postgres.js'
import { ENV, freePort, newProject, startServer, succeed, writeFiles } from './support.js'

const open = useBrowser()
const postgres = usePostgres()

/** The example's own file, with a settings file and with DNS on loopback. */
const BOTS =
  `import { loadConfig } from 'botvouch/config'\n${readFileSync('examples/next-history/bots.ts', 'utf8')}`.replace(
    "trustProxy: 'loopback',",
    "...loadConfig(), ranges: false, dns: { servers: [process.env.TEST_DNS ?? '127.0.0.1:1'] },",
  )
const MIDDLEWARE =
  "import { bots } from './bots'\nexport const middleware = bots.proxy()\nexport const config = { runtime: 'nodejs' }"

async function newApp(lockedBy) {
  const folder = await newProject({ lockedBy, packages: ['pg', '@photostructure/sqlite@1'] })
  cpSync('examples/next-history', folder, { recursive: true, filter: (path) => !path.endsWith('package.json') })
  writeFiles(folder, {
    'bots.ts': BOTS,
    'botvouch.yaml': 'trustProxy: loopback\nrobots: { file: base.txt }',
    'base.txt': 'User-agent: *',
  })
  if (lockedBy === 'next-15') {
    rmSync(join(folder, 'proxy.ts'))
    writeFiles(folder, { 'middleware.ts': MIDDLEWARE })
  }
  return folder
}

describe.for(['next-16', 'next-15'])('%s', (lockedBy) => {
  let folder
  let standalone

  beforeAll(async () => {
    folder = await newApp(lockedBy)
    writeFiles(folder, {
      'next.config.ts': readFileSync(join(folder, 'next.config.ts'), 'utf8').replace(
        '({})',
        "({ output: 'standalone' })",
      ),
    })
    expect(await succeed(folder, 'npx', 'next', 'build')).not.toMatch(/warning/i)
    // Elsewhere, so that it cannot find the project's own packages.
    standalone = mkdtempSync(join(inject('workspace'), 'standalone-'))
    cpSync(join(folder, '.next/standalone'), standalone, { recursive: true, verbatimSymlinks: true })
  })

  async function start(isStandalone, DATABASE_URL) {
    const [dns, port, webhook] = [await startDns(), await freePort(), await startWebhook()]
    const args = isStandalone ? ['server.js'] : ['node_modules/next/dist/bin/next', 'start', '-H', '127.0.0.1']
    const env = {
      PORT: port,
      HOSTNAME: '127.0.0.1',
      TEST_DNS: dns.address,
      DATABASE_URL,
      SLACK_URL: webhook.url,
      ADMIN_PASSWORD: ADMIN.password,
    }
    const server = await startServer(port, process.execPath, args, { cwd: isStandalone ? standalone : folder, env })
    // The port opens before register() has run.
    await get(port, undefined, { userAgent: AGENTS.browser })
    return { port, webhook, server }
  }

  test.for([
    ['next start, on SQLite', false, () => scratchFile('botvouch.db')],
    ['standalone, on SQLite', true, () => scratchFile('botvouch.db')],
    ['standalone, on PostgreSQL', true, postgres.newPlace],
  ])('%s: a broken deploy is told and shown', async ([, isStandalone, newPlace]) => {
    const { port, webhook } = await start(isStandalone, await newPlace())
    await expectOutageShown(port, webhook, open)
  })

  test('SIGTERM loses no request, and each has its status, size and duration', async () => {
    const place = scratchFile('botvouch.db')
    const { port, server } = await start(false, place)
    for (let n = 0; n < 5; n++) await get(port, REAL)
    await server.stop('SIGTERM')
    expect(
      await rowsOf(place, 'SELECT count(*) FROM botvouch_claims WHERE status = 200 AND bytes > 0 AND duration_ms > 0'),
    ).toEqual([[5]])
  })
})

test('without withBotvouch, the error names it', async () => {
  const folder = await newApp('next-16')
  rmSync(join(folder, 'next.config.ts'))
  const { code, stdout, stderr } = await run('npx', ['next', 'build'], { cwd: folder, env: ENV })
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('withBotvouch()')])
})
