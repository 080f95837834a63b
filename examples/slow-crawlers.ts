// Slows a real crawler with 429 and Retry-After. A 403 would not slow it, and would unlist the page.
import { type BotvouchOptions, botvouch } from 'botvouch/express'
import express, { type Express } from 'express'
import { rateLimit } from 'express-rate-limit'
import { announce, HOST, isStarted, PORT } from './serve.ts'

export function createApp(options: BotvouchOptions = {}, requestsPerMinute = 120): Express {
  const app = express()
  app.use(botvouch({ mode: 'block', trustProxy: 'loopback', ...options }))
  app.use(
    rateLimit({
      windowMs: 60_000,
      limit: requestsPerMinute,
      // Only verified requests count, so an impostor cannot use up the real crawler's allowance.
      skip: ({ botVerdict, path }) => botVerdict.status !== 'verified' || path === '/robots.txt',
      // By crawler, since each comes from many addresses.
      keyGenerator: ({ botVerdict }) => (botVerdict.status === 'verified' ? botVerdict.crawler.id : ''),
    }),
  )
  app.get('/{*path}', (_req, res) => res.send('Welcome'))
  return app
}

if (isStarted(import.meta)) createApp().listen(PORT, HOST, announce)
