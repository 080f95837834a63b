import { findClient } from '../../packages/core/src/proxies/client-address.ts'
import { compileTrust } from '../../packages/core/src/proxies/trust-proxy.ts'
import { pathOf } from '../../packages/core/src/shared/request-target.ts'
import { readChunks } from '../../packages/files/src/input.ts'
import { LogReader } from '../../packages/logs/src/log-reader.ts'
import { loggedConnection } from '../../packages/logs/src/logged-connection.ts'
import { scratchFile } from './cli.js'

/** The address that `audit` verifies for a parsed line. */
export function loggedAddress(trustProxy, request) {
  const trust = compileTrust(trustProxy)
  return findClient(trust, loggedConnection(trust, request)).address?.text
}

/** Reads a log as `audit` does, without verifying. `pieces` cuts it into chunks of that length. */
export async function read(content, { trustProxy, pieces, encoding, ...options } = {}) {
  const [requests, whole] = [[], []]
  const log = new LogReader('access.log', { encoding, ...options }, ({ userAgent, request }) => {
    const { time, target, status, bytes } = request()
    const ip = loggedAddress(trustProxy, request())
    whole.push(request())
    return !!requests.push({
      ip,
      userAgent,
      time,
      path: target && pathOf(target),
      status,
      bytes,
    })
  })
  const onCutShort = () => Object.assign(log, { isCutShort: true })
  for await (const chunk of readChunks(scratchFile('access.log', content), { encoding, onCutShort })) {
    for (const piece of pieces ? (chunk.match(new RegExp(`.{1,${pieces}}`, 'gs')) ?? []) : [chunk]) log.push(piece)
  }
  log.end()
  return { requests, whole, log }
}
