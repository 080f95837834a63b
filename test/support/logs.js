import { findClient } from '../../packages/core/src/proxies/client-address.ts'
import { compileTrust } from '../../packages/core/src/proxies/trust-proxy.ts'
import { pathOf } from '../../packages/core/src/shared/request-target.ts'
import { asUtf8, bytesOf, unpacked } from '../../packages/files/src/index.ts'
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
  const path = scratchFile('access.log', content)
  for await (const bytes of asUtf8(unpacked(bytesOf(path), path, onCutShort), encoding)) {
    const size = pieces ?? bytes.length
    for (let at = 0; at < bytes.length; at += size) log.push({ bytes: bytes.subarray(at, at + size) })
  }
  log.end()
  return { requests, whole, log }
}
