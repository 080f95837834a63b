import { type Address, parseAddress } from '../address/address.ts'
import { isCloudflare } from '../address/networks.ts'
import { CLOUDFLARE_HEADER, type Trust } from './trust-proxy.ts'

/** Stands for the peer of a Unix socket, which has no address. */
export const UNIX_SOCKET = 'unix:'

/** How a request reached us. */
export interface Connection {
  /** The socket's address. */
  peer: string | undefined
  forwardedFor: string | undefined
  /** Takes a name in lower case. */
  header(name: string): string | undefined
}

/** The first hop that is not trusted, counting from the socket. All to the left of it is the client's own text. */
export function clientAddress(trust: Trust, connection: Connection): Address | undefined {
  const hop = trust.platformHeader
    ? platformHop(trust.platformHeader, connection)
    : firstUntrustedHop(trust, connection)
  return hop && trust.cloudflare && isCloudflare(hop) ? cloudflareClient(connection) : hop
}

const platformHop = (header: string, connection: Connection): Address | undefined =>
  header === CLOUDFLARE_HEADER ? cloudflareClient(connection) : parseAddress(connection.header(header))

function firstUntrustedHop(trust: Trust, { peer, forwardedFor = '' }: Connection): Address | undefined {
  let address = parseAddress(peer)
  let isTrusted = peer === UNIX_SOCKET && trust.unixSockets
  let end = forwardedFor.length
  for (let hop = 0; ; hop++) {
    isTrusted ||= hop < (trust.hops ?? 0) || (address && trust.proxies?.has(address))
    if (!isTrusted || (address && trust.cloudflare && isCloudflare(address))) return address
    if (end <= 0) return undefined

    const comma = forwardedFor.lastIndexOf(',', end - 1)
    address = parseAddress(forwardedFor.slice(comma + 1, end))
    if (!address) return undefined
    end = comma
    isTrusted = false
  }
}

const FIRST_PSEUDO_IPV4 = 240 * 2 ** 24

/** With Pseudo IPv4 set to overwrite, Cloudflare gives an IPv6 client a made-up address in 240/4. */
function cloudflareClient(connection: Connection): Address | undefined {
  const address = parseAddress(connection.header(CLOUDFLARE_HEADER))
  const isMadeUp = address?.family === 4 && address.value >= FIRST_PSEUDO_IPV4
  return isMadeUp ? parseAddress(connection.header('cf-connecting-ipv6')) : address
}

/** The client, if every proxy appended and the client sent no header. It can be forged, so it never vouches. */
export const leftmostForwarded = ({ forwardedFor }: Connection): Address | undefined =>
  parseAddress(forwardedFor?.split(',', 1)[0])
