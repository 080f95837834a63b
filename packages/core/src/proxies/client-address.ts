import { type Address, isCloudflare, parseAddress } from '../shared/index.ts'
import { CLOUDFLARE_HEADER, NETLIFY_HEADER, type Trust } from './trust-proxy.ts'

/** Stands for the peer of a Unix socket, which has no address. nginx writes the same in X-Forwarded-For. */
export const UNIX_SOCKET = 'unix:'

/** How a request reached us. */
export interface Connection {
  /** The socket's address. */
  peer: string | undefined
  forwardedFor: string | undefined
  /** Takes a name in lower case. */
  header(name: string): string | undefined
  /** The request had so many headers that the server dropped the last ones, which is where a proxy writes its own. */
  lostHeaders?: boolean
}

/** Node keeps this many headers of a request, unless `server.maxHeadersCount` says otherwise. */
export const DEFAULT_MAX_HEADERS = 1000

export interface Client {
  address: Address | undefined
  /** The proxies that `trustProxy` passed over to reach it. */
  trustedHops: Address[]
}

/** The first hop that is not trusted, counting from the socket. The client itself wrote every entry before it. */
export function findClient(trust: Trust, connection: Connection): Client {
  const trustedHops: Address[] = []
  const hop = trust.platformHeader
    ? platformHop(trust.platformHeader, connection)
    : firstUntrustedHop(trust, connection, trustedHops)
  if (!hop || !trust.cloudflare || !isCloudflare(hop)) return { address: hop, trustedHops }
  return { address: cloudflareClient(connection), trustedHops: [...trustedHops, hop] }
}

function platformHop(header: string, connection: Connection): Address | undefined {
  if (header === CLOUDFLARE_HEADER) return cloudflareClient(connection)
  // Netlify's edge functions run on Deno. They get the address in their context, and the header is the visitor's.
  const { Netlify, Deno } = globalThis as { Netlify?: { context?: { ip?: string } | null }; Deno?: unknown }
  if (header === NETLIFY_HEADER && Netlify && Deno) return parseAddress(Netlify.context?.ip)
  return parseAddress(connection.header(header))
}

/** Adds the hops that it passes to `trustedHops`. */
function firstUntrustedHop(trust: Trust, connection: Connection, trustedHops: Address[]): Address | undefined {
  const { peer, forwardedFor = '' } = connection
  let entry = peer
  let end = forwardedFor.length
  for (let hop = 0; ; hop++) {
    const address = parseAddress(entry)
    const isUnixSocket = !address && entry?.trim() === UNIX_SOCKET
    if (hop > 0 && !address && !isUnixSocket) return undefined
    const isTrusted = isTrustedHop(trust, hop, address, isUnixSocket)
    if (!isTrusted || (address && trust.cloudflare && isCloudflare(address))) return address
    if (end <= 0) return undefined
    if (address) trustedHops.push(address)

    const comma = forwardedFor.lastIndexOf(',', end - 1)
    entry = forwardedFor.slice(comma + 1, end)
    end = comma
  }
}

/** The socket is hop 0. */
export function isTrustedHop(trust: Trust, hop: number, address: Address | undefined, isUnixSocket: boolean): boolean {
  if (hop < (trust.hops ?? 0)) return true
  return (address ? trust.proxies?.has(address) : isUnixSocket && trust.unixSockets) ?? false
}

const FIRST_PSEUDO_IPV4 = 240 * 2 ** 24

/** With Pseudo IPv4 set to overwrite, Cloudflare gives an IPv6 client a made-up address in 240/4. */
function cloudflareClient(connection: Connection): Address | undefined {
  const address = parseAddress(connection.header(CLOUDFLARE_HEADER))
  const isMadeUp = address?.family === 4 && address.value >= FIRST_PSEUDO_IPV4
  return isMadeUp ? parseAddress(connection.header('cf-connecting-ipv6')) : address
}
