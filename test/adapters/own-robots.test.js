// With `publish` and no base, the site's own robots.txt is the base.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fastifyStatic from '@fastify/static'
import { getRequestListener } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { robotsTxt } from 'botvouch'
import { botvouch as forExpress } from 'botvouch/express'
import { botvouch as forFastify } from 'botvouch/fastify'
import { botvouch as forFetch } from 'botvouch/fetch'
import { botvouch as forHono } from 'botvouch/hono'
import { botvouch as forKoa } from 'botvouch/koa'
import { botvouch as forNext } from 'botvouch/next'
import { botvouch as forNode } from 'botvouch/node'
import compression from 'compression'
import express from 'express'
import fastify from 'fastify'
import { Hono } from 'hono'
import { etag } from 'hono/etag'
import Koa from 'koa'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../support/cli.js'
import { get, listen } from '../support/http.js'
import { offline, REAL } from '../support/world.js'

const rules = { gptbot: 'refuse' }
const OWN = '# café\nUser-agent: *\nDisallow: /cart\n\nSitemap: https://example.com/sitemap.xml\n'
const settings = (more) => offline({ trustProxy: 'loopback', rules, robots: { publish: true }, ...more })
const ask = (port, more) => get(port, REAL, { path: '/robots.txt', ...more })
const compressing = () => compression({ threshold: 0 })

describe.for(
  Object.entries({
    'Express, with compression first': (options, root) =>
      express().use(compressing(), forExpress(options), express.static(root)),
    'Express, with compression last': (options, root) =>
      express().use(forExpress(options), compressing(), express.static(root)),
    Fastify: async (options, root) =>
      (await fastify().register(forFastify, options).register(fastifyStatic, { root }))
        .ready()
        .then((app) => app.routing),
    Hono: (options, root) =>
      getRequestListener(new Hono().use(forHono(options), etag(), serveStatic({ root })).fetch, {
        overrideGlobalObjects: false,
      }),
    Koa: (options, root) =>
      new Koa()
        .use(forKoa(options))
        .use((ctx) => {
          ctx.body = readFileSync(join(root, 'robots.txt'), { encoding: 'utf8', flag: 'a+' }) || undefined
          if (!ctx.body) ctx.status = 404
        })
        .callback(),
  }),
)('%s', ([, createHandler]) => {
  async function site(own, more) {
    const root = scratchFolder()
    const save = (text) => writeFileSync(join(root, 'robots.txt'), text)
    if (own) save(own)
    return { save, port: await listen(await createHandler((await settings(more)).options, root)) }
  }

  test('keeps the file, also for a conditional, partial or compressed request', async () => {
    const { port, save } = await site(OWN)
    const body = robotsTxt(rules, OWN)
    const future = new Date(Date.now() + 1e9).toUTCString()
    const asks = [
      {},
      { 'if-none-match': '*' },
      { 'if-modified-since': future },
      { range: 'bytes=0-3' },
      { 'accept-encoding': 'gzip' },
    ]
    for (const headers of asks) {
      const answer = await ask(port, { headers })
      expect([answer.status, answer.body, answer.headers.etag, answer.headers['last-modified']]).toEqual([
        200,
        body,
        undefined,
        undefined,
      ])
    }
    save('User-agent: *\nDisallow: /new\n')
    expect((await ask(port)).body).toContain('Disallow: /new')
  })

  test.for([OWN, undefined])(
    "answers HEAD with 200, and never with the length of the site's file (%#)",
    async (own) => {
      const { status, headers } = await ask((await site(own)).port, { method: 'HEAD' })
      expect([status, headers['content-type'].split(';')[0], headers['content-length']]).toEqual([
        200,
        'text/plain',
        undefined,
      ])
    },
  )

  test('publishes the rules alone if there is no file, and the visit has that status', async () => {
    const visits = []
    const { port } = await site(undefined, { onVisit: (visit) => visits.push(visit) })
    const body = robotsTxt(rules)
    expect(await ask(port)).toMatchObject({ status: 200, body })
    await expect.poll(() => visits).toMatchObject([{ statusCode: 200, bytes: body.length }])
  })
})

const HUGE = `User-agent: *\n${'Disallow: /a\n'.repeat(40_000)}`

test.for([
  ['a page of HTML', [200, { 'content-type': 'text/html' }, '<!doctype html>\nUser-agent: *'], 200, robotsTxt(rules)],
  ['a robots.txt that is labelled as HTML', [200, ['Content-Type', 'text/html'], OWN], 200, robotsTxt(rules, OWN)],
  ['a robots.txt with no type', [200, {}, OWN], 200, robotsTxt(rules, OWN)],
  ['a redirect', [301, { location: '/other.txt' }, 'moved'], 301, 'moved'],
  ['an outage', [503, { 'content-type': 'text/plain' }, 'down'], 503, 'down'],
  ['JSON', [200, { 'content-type': 'application/json' }, '{}'], 200, '{}'],
  ['a file that is too long', [200, { 'content-type': 'text/plain' }, HUGE], 200, HUGE],
])('node:http, when the site answers with %s', async ([, [ownStatus, headers, own], status, body]) => {
  const { options, codes } = await settings()
  const bots = forNode(options)
  const port = await listen(async (req, res) => {
    await bots.check(req, res)
    res.writeHead(ownStatus, headers).flushHeaders()
    res.write(own.slice(0, 1), () => res.end(Buffer.from(own.slice(1))))
  })
  expect(await ask(port)).toMatchObject({ status, body })
  expect(codes()).toEqual(own === HUGE ? ['robots-unpublished'] : [])
})

test("Next.js and fetch leave the site's file alone, and warn", async () => {
  const { options, codes } = await settings()
  const request = new Request('https://example.com/robots.txt')
  const answers = [(await forFetch(options).check(request)).response, await forNext(options).proxy()(request)]
  expect([answers, codes()]).toEqual([
    [undefined, undefined],
    ['robots-unpublished', 'robots-unpublished'],
  ])
})
