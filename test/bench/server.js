// One app for throughput.js: `node server.js express|fastify botvouch|empty OPTIONS`.
import { once } from 'node:events'
import express from 'express'
import fastify from 'fastify'
import { botvouch as middleware } from '../../dist/express.mjs'
import { botvouch as plugin } from '../../dist/fastify.mjs'

const [framework, hook, json] = process.argv.slice(2)
const options = JSON.parse(json)

const START = {
  async express() {
    const app = express().use(hook === 'empty' ? (_req, _res, next) => next() : middleware(options))
    const server = app.get('/', (_req, res) => res.json({ hello: 'world' })).listen(0, '127.0.0.1')
    await once(server, 'listening')
    return server
  },
  async fastify() {
    const app = fastify()
    if (hook === 'empty') app.addHook('onRequest', (_request, _reply, done) => done())
    else app.register(plugin, options)
    await app.get('/', (_request, reply) => reply.send({ hello: 'world' })).listen({ port: 0, host: '127.0.0.1' })
    return app.server
  },
}

process.send((await START[framework]()).address().port)
process.on('message', () => process.send(process.cpuUsage()))
process.on('disconnect', () => process.exit())
