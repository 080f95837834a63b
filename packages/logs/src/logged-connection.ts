import { CLOUDFLARE_HEADER, type Connection, type Trust } from '../../core/src/proxies/index.ts'
import { isCloudflare, parseAddress } from '../../core/src/shared/index.ts'
import type { LoggedRequest } from './entry.ts'

/** The little that a log keeps of how a request arrived, in the form that the middleware reads. */
export function loggedConnection(trust: Trust, request: LoggedRequest): Connection {
  let { peer, forwardedFor } = request
  if (peer === undefined && forwardedFor !== undefined) {
    const comma = forwardedFor.lastIndexOf(',')
    peer = forwardedFor.slice(comma + 1)
    forwardedFor = forwardedFor.slice(0, Math.max(comma, 0))
  }

  function header(name: string): string | undefined {
    const logged = request.header?.(name)
    if (logged !== undefined) return logged
    // A platform's own log has the client in the socket's place.
    if (name === trust.platformHeader) return peer
    return name === CLOUDFLARE_HEADER ? beforeCloudflare([...(forwardedFor?.split(',') ?? []), peer]) : undefined
  }
  return { peer, forwardedFor, header }
}

/** Few logs keep CF-Connecting-IP, but Cloudflare also appends the client to X-Forwarded-For. */
function beforeCloudflare(hops: (string | undefined)[]): string | undefined {
  const edge = hops.findLastIndex((hop) => {
    const address = parseAddress(hop)
    return address && isCloudflare(address)
  })
  return hops[edge - 1] || hops[edge]
}
