import { findClient } from '../../packages/core/src/proxies/client-address.ts'
import { compileTrust } from '../../packages/core/src/proxies/trust-proxy.ts'
import { pathOf } from '../../packages/core/src/shared/request-target.ts'
import { readChunks } from '../../packages/files/src/index.ts'
import { arrivalOf, LogReader, LogSummary, loggedConnection } from '../../packages/logs/src/index.ts'
import { scratchFile } from './cli.js'

/** The address that `audit` verifies for a parsed line. */
export function loggedAddress(trustProxy, request) {
  const trust = compileTrust(trustProxy)
  return findClient(trust, loggedConnection(trust, arrivalOf(request))).address?.text
}

/** Reads a log as `audit` does, without verifying. `pieces` cuts it into chunks of that length. */
export async function read(content, { trustProxy, pieces, ...options } = {}) {
  const [requests, whole] = [[], []]
  const summary = new LogSummary('access.log', options)
  const reader = new LogReader('access.log', options, {
    onRequest({ userAgent, request }) {
      const { time, target, status, bytes } = request
      whole.push(request)
      requests.push({
        ip: loggedAddress(trustProxy, request),
        userAgent,
        time,
        path: target && pathOf(target),
        status,
        bytes,
      })
    },
  })
  const onCutShort = () => Object.assign(summary, { isCutShort: true })
  for await (const text of readChunks(scratchFile('access.log', content), { ...options, onCutShort })) {
    const size = pieces ?? text.length
    for (let at = 0; at < text.length; at += size) {
      reader.push(text.slice(at, at + size))
      summary.add(reader.takeCounts())
    }
  }
  reader.end()
  summary.add(reader.takeCounts())
  summary.checkWhole()
  return { requests, whole, log: { ...summary.counts, isCutShort: summary.isCutShort } }
}
