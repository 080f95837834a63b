import { ADDRESS_HEADERS } from '../../core/src/gate/index.ts'
import { CLOUDFLARE_HEADER, type Connection, type Trust } from '../../core/src/proxies/index.ts'
import { detached, isCloudflare, parseAddress } from '../../core/src/shared/index.ts'
import type { LoggedRequest } from './entry.ts'

/** The little that a log keeps of how a request arrived. It is plain data, so that it can pass between threads. */
export interface Arrival extends Pick<LoggedRequest, 'peer' | 'forwardedFor'> {
  /** The other headers that name a client, if the line has any. */
  headers?: Record<string, string> | undefined
}

const OTHER_HEADERS = ADDRESS_HEADERS.filter((name) => name !== 'x-forwarded-for')

export function arrivalOf({ peer, forwardedFor, header }: LoggedRequest): Arrival {
  let headers: Arrival['headers']
  for (const name of header ? OTHER_HEADERS : []) {
    const value = header?.(name)
    if (value !== undefined) headers = { ...headers, [name]: detached(value) }
  }
  return { peer, forwardedFor, headers }
}

/** An arrival in the form that the middleware reads. */
export function loggedConnection(trust: Trust, arrival: Arrival): Connection {
  let { peer, forwardedFor } = arrival
  if (peer === undefined && forwardedFor !== undefined) {
    const comma = forwardedFor.lastIndexOf(',')
    peer = forwardedFor.slice(comma + 1)
    forwardedFor = forwardedFor.slice(0, Math.max(comma, 0))
  }

  function header(name: string): string | undefined {
    const logged = arrival.headers?.[name]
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
