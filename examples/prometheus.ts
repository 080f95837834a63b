// Counts claimed requests for Prometheus.
import type { Visit } from 'botvouch'
import { type BotvouchOptions, botvouch } from 'botvouch/express'
import express, { type Express } from 'express'
import { Counter, Registry } from 'prom-client'
import { announce, HOST, isStarted, PORT } from './start.ts'

export function createApp(options: BotvouchOptions = {}): Express {
  const registry = new Registry()
  const requests = new Counter({
    name: 'crawler_requests_total',
    help: 'Requests that claimed a crawler',
    // Each label has a fixed set of values. An address, a path or a user agent would let visitors add series.
    labelNames: ['crawler', 'status', 'reason'],
    registers: [registry],
  })

  function onVisit({ verdict }: Visit): void {
    const reason = verdict.status === 'verified' ? verdict.via : verdict.reason
    requests.inc({ crawler: verdict.crawler.id, status: verdict.status, reason })
  }

  const app = express()
  app.use(botvouch({ crawlers: 'all', trustProxy: 'loopback', onVisit, ...options }))
  app.get('/metrics', async (_req, res) => res.type(registry.contentType).send(await registry.metrics()))
  app.get('/{*path}', (_req, res) => res.send('Welcome'))
  return app
}

if (isStarted(import.meta)) createApp().listen(PORT, HOST, announce)
