// Finds the client's address behind the proxies.
export {
  type Client,
  type Connection,
  DEFAULT_MAX_HEADERS,
  findClient,
  isTrustedHop,
  UNIX_SOCKET,
} from './client-address.ts'
export { GUARD_HEADERS, otherClients } from './forwarding-headers.ts'
export { guardedVerdict } from './guard.ts'
export { CLOUDFLARE_HEADER, compileTrust, PLATFORM_HEADERS, type Trust, type TrustProxy } from './trust-proxy.ts'
