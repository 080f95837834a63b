// The package as users get it: from a tarball and from a git URL.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { ROOT } from '../support/cli.js'
import { startServe } from '../support/serve.js'
import { IMPOSTOR, REAL } from '../support/world.js'
import { newProject, succeed, writeFiles } from './support.js'

const FRAMEWORKS = ['express@5', 'fastify@5', 'koa@3', 'hono@4']
// @types/koa does not compile against the types that later versions of content-disposition ship.
const TYPES = ['@types/express@5', '@types/koa@3', 'content-disposition@1.0', '@types/node@20', 'typescript@5']
const ENTRIES = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter((entry) => !entry.endsWith('.json'))
  .map((entry) => entry.replace('.', 'botvouch'))

/** It loads every entry, and prints whether each adapter that needs no build vouches for Googlebot. */
const useEveryEntry = (load) => `(async () => {
  const loaded = {}
  for (const entry of ${JSON.stringify(ENTRIES)}) loaded[entry.split('/').pop()] = await ${load}(entry)
  const { Hono } = await ${load}('hono')
  const [express, fastify, Koa] = await Promise.all(['express', 'fastify', 'koa'].map(async (name) => (await import(name)).default))

  const options = { verifier: loaded.testing.fakeVerifier({ '66.249.66.1': 'crawl.googlebot.com' }), trustProxy: 'loopback' }
  const headers = { 'user-agent': 'Googlebot', 'x-forwarded-for': '66.249.66.1' }
  const say = (verdict) => String(loaded.botvouch.isVerified(verdict, 'googlebot'))
  const bots = loaded.node.botvouch(options)
  const plugged = await fastify().register(loaded.fastify.botvouch, options).get('/', async (request) => say(request.botVerdict)).ready()
  for (const handler of [
    express().use(loaded.express.botvouch(options), (req, res) => res.end(say(req.botVerdict))),
    plugged.routing,
    new Koa().use(loaded.koa.botvouch(options)).use((ctx) => { ctx.body = say(ctx.state.botVerdict) }).callback(),
    async (req, res) => res.end(say((await bots.check(req, res)).verdict)),
  ]) {
    const server = (await import('node:http')).createServer(handler)
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    console.log(await (await fetch('http://127.0.0.1:' + server.address().port, { headers })).text())
    server.close()
  }

  const request = new Request('http://example.com/', { headers })
  const hono = new Hono().use(loaded.hono.botvouch(options)).get('/', (c) => c.text(say(c.var.botVerdict)))
  console.log(await (await hono.fetch(request, { remoteAddr: { hostname: '127.0.0.1' } })).text())
  console.log(say((await loaded.fetch.botvouch(options).check(request, { peer: '127.0.0.1' })).verdict))
})()`

const TYPED = `import { createVerifier, isVerified, type Verdict } from 'botvouch'
import { botvouch } from 'botvouch/express'
import { botvouch as plugin } from 'botvouch/fastify'
import { botvouch as forHono } from 'botvouch/hono'
import { botvouch as forKoa } from 'botvouch/koa'
import { botvouch as forNode } from 'botvouch/node'
import express from 'express'
import fastify from 'fastify'
import { Hono } from 'hono'
import Koa from 'koa'
import { createServer } from 'node:http'

const snapshot = { v: Number('1'), lists: {} }
const verifier = createVerifier({ crawlers: ['google'], ranges: { snapshot } })
express()
  .use(botvouch({ verifier, ip: (req) => req.headers['x-real-ip'] }))
  .get('/', (req, res) => {
    const verdict: Verdict = req.botVerdict
    // @ts-expect-error an unclaimed verdict has no crawler
    req.botVerdict.crawler
    // @ts-expect-error a privilege must name a crawler
    res.json(isVerified(verdict))
  })
fastify()
  .register(plugin, { trustProxy: process.env.TRUST_PROXY })
  .get('/', { config: { botvouch: { mode: 'block' } } }, async (request) => request.botVerdict.status)
new Koa().use(forKoa({ ip: (ctx) => ctx.ip })).use((ctx) => {
  // @ts-expect-error the verdict is not any
  ctx.state.botVerdict.crawler
})
new Hono().use(forHono({ ip: (c) => c.req.header('x-real-ip') })).get('/', (c) => c.text(c.get('botVerdict').status))
createServer(async (req, res) => res.end((await forNode({ verifier }).check(req, res)).verdict.status))
// @ts-expect-error no such mode
botvouch({ mode: 'deny' })
`

const typeCheck = (folder, ...args) =>
  succeed(folder, 'npx', 'tsc', '--noEmit', '--strict', '--target', 'es2022', '--esModuleInterop', ...args)

const anchorsIn = (page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

const brokenLinksIn = (page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g))
    .filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page
      return !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor))
    })
    .map(([link]) => `${page}: ${link}`)

/** The working tree as a repository of its own, so that uncommitted work is tested too. */
async function gitUrl() {
  const repository = mkdtempSync(join(inject('workspace'), 'repository-'))
  const files = (await succeed(ROOT, 'git', 'ls-files', '--cached', '--others', '--exclude-standard'))
    .trim()
    .split('\n')
  for (const file of files.filter((name) => existsSync(name))) cpSync(file, join(repository, file))
  await succeed(repository, 'git', 'init')
  await succeed(repository, 'git', 'add', '.')
  await succeed(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'test')
  return `git+file://${repository}`
}

describe.for([
  ['a tarball', () => inject('tarball')],
  ['a git URL', gitUrl],
])('installed from %s', ([, source]) => {
  let folder
  beforeAll(async () => {
    folder = await newProject({ source: await source(), packages: [...FRAMEWORKS, ...TYPES] })
    writeFiles(folder, {
      'app.mjs': useEveryEntry('import'),
      'app.cjs': useEveryEntry('require'),
      'app.mts': TYPED,
      'app.cts': TYPED,
      'app.ts': TYPED,
    })
  })

  test.for(['app.mjs', 'app.cjs'])('%s runs', async (file) => {
    expect(await succeed(folder, process.execPath, file)).toBe('true\n'.repeat(6))
  })

  test.for([
    ['nodenext', 'nodenext', 'app.mts', 'app.cts'],
    ['preserve', 'bundler', 'app.ts'],
    ['commonjs', 'node10', 'app.ts'],
  ])('TypeScript with module %s', async ([module, resolution, ...files]) => {
    await typeCheck(folder, '--module', module, '--moduleResolution', resolution, ...files)
  })

  test('the command works', async () => {
    expect(await succeed(folder, 'npx', '--no', 'botvouch', 'crawlers')).toContain('googlebot')
  })

  test("each of the docs' links leads to an installed file, and to a heading that exists", () => {
    const installed = join(folder, 'node_modules/botvouch')
    const pages = readdirSync(installed, { recursive: true }).filter((name) => name.endsWith('.md'))
    expect(pages).toEqual(expect.arrayContaining(['README.md', 'docs/speed.md']))
    expect(pages.flatMap((page) => brokenLinksIn(join(installed, page)))).toEqual([])
  })

  test('serve works', async () => {
    const { ask } = await startServe(['--mode', 'block'], { cli: join(folder, 'node_modules/.bin/botvouch') })
    expect([await ask(REAL), await ask(IMPOSTOR)]).toEqual(['200 verified googlebot', '403 spoofed googlebot'])
  })

  test.for(['express', 'node', 'koa', 'hono'])('botvouch/%s loads two packages and no more', async (adapter) => {
    const script = `require('botvouch/${adapter}'); console.log(Object.keys(require.cache).join('\\n'))`
    const loaded = (await succeed(folder, process.execPath, '-e', script)).match(/(?<=node_modules\/)[^/]+/g)
    expect([...new Set(loaded)].sort()).toEqual(['botvouch', 'ipaddr.js', 'lru-cache'])
  })
})

test('an install is 8 MB at most, with no native code', async () => {
  const folder = await newProject()
  expect(await succeed(folder, 'find', 'node_modules', '-name', '*.node')).toBe('')
  expect(Number.parseInt(await succeed(folder, 'du', '-sk', 'node_modules'), 10)).toBeLessThanOrEqual(7800)
})

test('the code in the README and the docs compiles', async () => {
  const folder = await newProject({ lockedBy: 'next-16', packages: [...FRAMEWORKS, ...TYPES, 'redis', 'ioredis'] })
  const pages = (
    await succeed(ROOT, 'git', 'ls-files', '--cached', '--others', '--exclude-standard', 'README.md', 'docs/*.md')
  )
    .trim()
    .split('\n')
  const blocks = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/^```tsx?\n(.*?)^```/gms)].map(([, code]) => code),
  )
  // A block that begins by naming its file can be imported by the others.
  const files = Object.fromEntries(
    blocks.map((code, index) => [/^\/\/ (\S+\.tsx?)\b/.exec(code)?.[1] ?? `block-${index}.ts`, code]),
  )
  expect(Object.keys(files).length).toBe(blocks.length)
  expect(blocks.length).toBeGreaterThan(5)
  writeFiles(folder, { ...files, 'ranges.json': readFileSync('test/fixtures/snapshot-v1.json') })
  await typeCheck(
    folder,
    '--module',
    'preserve',
    '--jsx',
    'preserve',
    '--skipLibCheck',
    '--resolveJsonModule',
    ...Object.keys(files),
  )
})
