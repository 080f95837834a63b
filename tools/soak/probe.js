// Loaded with --import into the server under soak. It tells its parent what the process holds.
import { subscribe } from 'node:diagnostics_channel'
import { readdirSync } from 'node:fs'
import '../../test/support/reroute-downloads.js'

let slowestMs = 0
subscribe('http.server.request.start', ({ response }) => {
  const start = performance.now()
  response.once('finish', () => {
    slowestMs = Math.max(slowestMs, performance.now() - start)
  })
})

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
