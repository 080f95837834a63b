// Express with a history, alerts and the dashboard. Set ADMIN_PASSWORD, and open /admin/bots.
import { expressDashboard } from 'botvouch/dashboard'
import { type BotvouchOptions, botvouch } from 'botvouch/express'
import { openHistory, type VisitHistory } from 'botvouch/history'
import express, { type Express } from 'express'
import { ASK_FOR_PASSWORD, isAdmin } from './admin.ts'
import { announce, HOST, isStarted, PORT } from './start.ts'

export function createApp(history: VisitHistory, options: BotvouchOptions = {}): Express {
  const app = express()
  app.use(botvouch({ trustProxy: 'loopback', history, ...options }))

  app.use('/admin', (req, res, next) =>
    isAdmin(req.headers.authorization) ? next() : res.set(ASK_FOR_PASSWORD).sendStatus(401),
  )
  app.use('/admin/bots', expressDashboard(history, { allow: (req) => isAdmin(req.headers.authorization) }))

  app.get('/broken/:page', (_req, res) => res.sendStatus(500))
  app.get('/{*path}', (_req, res) => res.send('Welcome'))
  return app
}

if (isStarted(import.meta)) {
  const history = openHistory(process.env.DATABASE_URL, { webhook: process.env.SLACK_URL, keep: '400d' })
  const server = createApp(history).listen(PORT, HOST, announce)
  process.once('SIGTERM', () => server.close(() => history.close()))
}
