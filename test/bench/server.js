// One app for throughput.js: `node server.js express|fastify botvouch|empty|peer OPTIONS`.
import { once } from 'node:events'
import express from 'express'
import fastify from 'fastify'
import { botvouch as middleware } from '../../dist/express.mjs'
import { botvouch as plugin } from '../../dist/fastify.mjs'

const [framework, hook, json] = process.argv.slice(2)
const options = JSON.parse(json)

let requests = 0
const BASELINES = {
  empty: (_request, _response, next) => next(),
  // For one request in twenty, as any check of a crawler's address must.
  peer: (request, _response, next) =>
    next(requests++ % 20 || request.socket.remoteAddress ? undefined : new Error('no address')),
}

const START = {
  async express() {
    const app = express().use(BASELINES[hook] ?? middleware(options))
    const server = app.get('/', (_req, res) => res.json({ hello: 'world' })).listen(0, '127.0.0.1')
    await once(server, 'listening')
    return server
  },
  async fastify() {
    const app = fastify()
    if (BASELINES[hook]) app.addHook('onRequest', BASELINES[hook])
    else app.register(plugin, options)
    await app.get('/', (_request, reply) => reply.send({ hello: 'world' })).listen({ port: 0, host: '127.0.0.1' })
    return app.server
  },
}

process.send((await START[framework]()).address().port)
process.on('message', () => process.send(process.cpuUsage()))
process.on('disconnect', () => process.exit())
