import { isTrustedHop, type Trust, UNIX_SOCKET } from '../proxies/index.ts'
import { LOOPBACK, PrefixSet, parseAddress } from '../shared/index.ts'
import type { RequestFacts } from './request-facts.ts'

export const NGINX_FORWARDED_FOR = 'proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;'

const loopback = new PrefixSet(LOOPBACK)

const TRY_LOCALLY =
  "If this is a test on your own machine, play the proxy yourself. With 'loopback' trusted, curl -A Googlebot -H 'X-Forwarded-For: 66.249.66.1' is verified, and the same with 203.0.113.9 is spoofed."

/** What the owner should change when a claim has no usable address. It repeats nothing from the request. */
export function addressFix(facts: RequestFacts, trust: Trust, hasIpOption: boolean): string {
  const { peer, forwardedFor, missingPeerFix, lostHeaders } = facts
  if (lostHeaders) return 'It had more headers than the server keeps. No real crawler sends so many.'
  if (hasIpOption) return "Check that the ip option returns the client's own address, or use trustProxy."
  if (trust.platformHeader && !facts.header(trust.platformHeader)) {
    return `It had no ${trust.platformHeader} header, so it did not come through the platform that trustProxy names. That is normal on your own machine.`
  }
  if (peer === undefined && missingPeerFix && !trust.platformHeader) return missingPeerFix

  const address = parseAddress(peer)
  const isMissingHeader = !forwardedFor && isTrustedHop(trust, 0, address, peer === UNIX_SOCKET)
  const fix = isMissingHeader
    ? `The trusted proxy sent no X-Forwarded-For. In nginx, add this line: ${NGINX_FORWARDED_FOR}`
    : 'Set trustProxy to cover each proxy that you run in front of the app. "botvouch doctor" finds the right value.'
  return !forwardedFor && address && loopback.has(address) ? `${fix} ${TRY_LOCALLY}` : fix
}
