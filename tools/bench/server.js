// One app for throughput.js: `node server.js express|fastify botvouch|address|isbot OPTIONS`.
import { once } from 'node:events'
import express from 'express'
import fastify from 'fastify'
import { isbot } from 'isbot'
import { botvouch as middleware } from '../../dist/express.mjs'
import { botvouch as plugin } from '../../dist/fastify.mjs'
import { openHistory } from '../../dist/history.mjs'

const [framework, hook, json] = process.argv.slice(2)
const { history, ...options } = JSON.parse(json)
if (history) options.history = openHistory(history)

const BASELINES = {
  isbot(request, _response, next) {
    request.address = isbot(request.headers['user-agent'])
    next()
  },
  // The least that any check of a client must do.
  address(request, _response, next) {
    request.address = request.socket.remoteAddress
    next()
  },
}

const START = {
  async express() {
    const app = express().use(BASELINES[hook] ?? middleware(options))
    const server = app.get('/{*path}', (_req, res) => res.json({ hello: 'world' })).listen(0, '127.0.0.1')
    await once(server, 'listening')
    return server
  },
  async fastify() {
    const app = fastify()
    if (BASELINES[hook]) app.decorateRequest('address').addHook('onRequest', BASELINES[hook])
    else app.register(plugin, options)
    await app.get('/*', (_request, reply) => reply.send({ hello: 'world' })).listen({ port: 0, host: '127.0.0.1' })
    return app.server
  },
}

console.error(`http://127.0.0.1:${(await START[framework]()).address().port}`)
