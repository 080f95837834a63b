// Refuses real crawlers by purpose or by id, and lets search engines in.
import { isVerified, type Verdict } from 'botvouch'
import { type BotvouchOptions, botvouch } from 'botvouch/express'
import express, { type Express } from 'express'
import { announce, HOST, isStarted, PORT } from './serve.ts'

const isUnwanted = (verdict: Verdict): boolean =>
  (verdict.status === 'verified' && verdict.crawler.purpose === 'ai-training') || isVerified(verdict, 'ahrefsbot')

export function createApp(options: BotvouchOptions = {}): Express {
  const app = express()
  app.use(botvouch({ crawlers: 'all', mode: 'block', trustProxy: 'loopback', ...options }))

  // Before the refusal, so that a crawler can learn that it is not wanted.
  app.get('/robots.txt', (_req, res) =>
    res.type('text').send('User-agent: GPTBot\nUser-agent: AhrefsBot\nDisallow: /\n'),
  )
  app.use((req, res, next) => {
    if (isUnwanted(req.botVerdict)) res.status(403).set('Cache-Control', 'no-store').send('Not for this crawler.')
    else next()
  })
  app.get('/{*path}', (_req, res) => res.send('Welcome'))
  return app
}

if (isStarted(import.meta)) createApp().listen(PORT, HOST, announce)
