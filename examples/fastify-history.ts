// Fastify with a history, alerts and the dashboard. Set ADMIN_PASSWORD, and open /admin/bots.
import { fastifyDashboard } from 'botvouch/dashboard'
import { type BotvouchOptions, botvouch } from 'botvouch/fastify'
import { openHistory, type VisitHistory } from 'botvouch/history'
import fastify, { type FastifyInstance } from 'fastify'
import { ASK_FOR_PASSWORD, isAdmin } from './admin.ts'
import { announce, HOST, isStarted, PORT } from './start.ts'

export function createApp(history: VisitHistory, options: BotvouchOptions = {}): FastifyInstance {
  const app = fastify()
  app.register(botvouch, { trustProxy: 'loopback', history, ...options })

  app.addHook('onRequest', async ({ url, headers }, reply) => {
    if (url.startsWith('/admin') && !isAdmin(headers.authorization))
      return reply.code(401).headers(ASK_FOR_PASSWORD).send()
  })
  app.register(fastifyDashboard, {
    prefix: '/admin/bots',
    history,
    allow: ({ headers }) => isAdmin(headers.authorization),
  })

  app.get('/broken/:page', (_request, reply) => reply.code(500).send())
  app.get('/*', async () => 'Welcome')
  return app
}

if (isStarted(import.meta)) {
  const app = createApp(openHistory(process.env.DATABASE_URL, { webhook: process.env.SLACK_URL, keep: '400d' }))
  // Fastify's close() writes what is left.
  process.once('SIGTERM', () => app.close())
  app.listen({ port: PORT, host: HOST }).then(announce)
}
