import { ADDRESS_HEADERS, type DoctorAnswer, NGINX_FORWARDED_FOR } from '../../core/src/gate/index.ts'
import { CLOUDFLARE_HEADER, findClient, PLATFORM_HEADERS, type TrustProxy } from '../../core/src/proxies/index.ts'
import { type Address, isCloudflare, isPublic, parseAddress } from '../../core/src/shared/index.ts'
import { connectionOf, hopsOf, trustOf } from './answer.ts'

/** The value of `trustProxy` that finds `visitor` in this request and trusts the least, as it is written in code. */
function workingTrustProxy(answer: DoctorAnswer, visitor: Address): string | undefined {
  const connection = connectionOf(answer)
  const hops = hopsOf(answer)
  const platforms = [...PLATFORM_HEADERS]
    .filter(([, header]) => header !== CLOUDFLARE_HEADER && answer.headers[header] !== undefined)
    .map(([name]) => name)
  const networks = [...platforms, 'loopback', 'private']
  const proxies = hops.flatMap((hop) =>
    hop && isPublic(hop) && !isCloudflare(hop) && hop.text !== visitor.text ? hop.text : [],
  )

  const candidates: TrustProxy[] = [
    false,
    ...networks,
    'cloudflare',
    ...networks.map((name) => `${name}, cloudflare`),
    // A hop count suits a CDN, whose addresses change. But it cannot be combined with cloudflare.
    ...hops.map((_, index) => index + 1),
    ['private', ...proxies, 'cloudflare'].join(', '),
    ...(answer.peer === undefined ? ['cloudflare-workers'] : []),
  ]
  const working = candidates.find((value) => {
    const trust = trustOf(value)
    return trust && findClient(trust, connection).address?.text === visitor.text
  })
  return typeof working === 'string' ? `'${working}'` : working?.toString()
}

/** How to make the app find `visitor`. Returns nothing if the request does not hold that address. */
export function trustAdvice(answer: DoctorAnswer, visitor: Address | undefined): string | undefined {
  if (!visitor) return undefined
  const value = workingTrustProxy(answer, visitor)
  if (value !== undefined) return `${answer.hasIpOption ? 'Replace the ip option with' : 'Set'} trustProxy: ${value}.`
  const header = ADDRESS_HEADERS.find((name) => parseAddress(answer.headers[name])?.text === visitor.text)
  return header && header !== 'x-forwarded-for'
    ? `No value of trustProxy finds your address, which only ${header} holds. Have the proxies append to X-Forwarded-For, or replace trustProxy with an ip option that reads ${header}.`
    : undefined
}

export const PASS_THE_CLIENT_ON = `No value of trustProxy can work until every proxy appends its client to X-Forwarded-For. In nginx that line is: ${NGINX_FORWARDED_FOR}`
