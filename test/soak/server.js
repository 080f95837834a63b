// The server under soak: Express in block mode. It tells its parent what it holds.
import { readdirSync } from 'node:fs'
import express from 'express'
import { botvouch } from '../../dist/express.mjs'

const [dnsServer, listPort, timeoutMs] = process.argv.slice(2)
let slowestMs = 0

const server = express()
  .use(
    botvouch({
      mode: 'block',
      trustProxy: 'loopback',
      timeoutMs: Number(timeoutMs),
      dns: { servers: [dnsServer] },
      ranges: { fetch: (_url, init) => fetch(`http://127.0.0.1:${listPort}/`, init) },
      onVisit: ({ durationMs }) => {
        slowestMs = Math.max(slowestMs, durationMs)
      },
      onWarning() {},
    }),
  )
  .use((req, res) => res.end(req.botVerdict.status))
  .listen(0, '127.0.0.1', () => process.send(server.address().port))

process.on('message', () => {
  globalThis.gc()
  process.send({
    slowestMs: Math.round(slowestMs),
    heapMb: Math.round(process.memoryUsage().heapUsed / 1e6),
    rssMb: Math.round(process.memoryUsage().rss / 1e6),
    descriptors: readdirSync('/dev/fd').length,
    timers: process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length,
  })
  slowestMs = 0
})
process.on('disconnect', () => process.exit())
