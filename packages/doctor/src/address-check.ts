import type { DoctorAnswer } from '../../core/src/gate/index.ts'
import { otherClients, PLATFORM_HEADERS } from '../../core/src/proxies/index.ts'
import { type Address, isCdnEdge, isCloudflare, isPublic, parseAddress } from '../../core/src/shared/index.ts'
import { connectionOf, hopsOf } from './answer.ts'
import type { Check, Finding } from './check.ts'
import type { Reply } from './site.ts'
import { PASS_THE_CLIENT_ON, trustAdvice } from './trust-advice.ts'

export interface AddressCheck extends Check {
  /** The doctor's own public address, if it is known. */
  visitor: Address | undefined
  isInside: boolean
}

/** Whether the app takes the doctor for the client. The request had no forged header, so proxies wrote all that it holds. */
export function checkAddress(reply: Reply, answer: DoctorAnswer, myIp: Address | undefined): AddressCheck {
  const address = parseAddress(answer.address)
  const named = namedClient(answer, address)
  const visitor = myIp ?? named ?? (address && isPublic(address) && !isProxy(answer, address) ? address : undefined)
  const own = named ? undefined : ownPrivateAddress(reply, answer, myIp)
  const finding = own ? inside(own) : address ? wrongAddress(answer, address, visitor) : noAddress(answer, visitor)
  return {
    title: "The app finds the visitor's address",
    findings: finding ? [finding] : [],
    note: finding || myIp ? undefined : 'If that address is not yours, run again with --my-ip.',
    visitor,
    isInside: own !== undefined,
  }
}

const isProxy = (answer: DoctorAnswer, address: Address): boolean => isCdnEdge(address) || answer.isProxyByName === true

/** A public client that a proxy named, other than the one that the app found and the hops after it. */
function namedClient(answer: DoctorAnswer, address: Address | undefined): Address | undefined {
  const hops = hopsOf(answer)
  const position = address ? hops.findLastIndex((hop) => hop?.text === address.text) : -1
  const trustedHops = hops.slice(position < 0 ? -1 : position + 1).filter((hop) => hop !== undefined)
  const byPlatform = [...PLATFORM_HEADERS.values()].flatMap((name) => parseAddress(answer.headers[name]) ?? [])
  return [...otherClients(connectionOf(answer), { address, trustedHops }), ...byPlatform].find(
    (other) => isPublic(other) && !isCdnEdge(other) && other.text !== address?.text,
  )
}

/** The doctor's address, if the app saw that and it is not public. */
function ownPrivateAddress(reply: Reply, answer: DoctorAnswer, myIp: Address | undefined): Address | undefined {
  const found = parseAddress(answer.address)
  if (found && isPublic(found)) return undefined
  const first = answer.headers['x-forwarded-for'] ? hopsOf(answer)[0] : found
  if (!first || isPublic(first)) return undefined
  // If the site itself has a private address, the doctor is inside its network, perhaps behind NAT.
  const isSameNetwork = !myIp && reply.remoteAddress !== undefined && !isPublic(reply.remoteAddress)
  return isSameNetwork || [reply.localAddress?.text, myIp?.text].includes(first.text) ? first : undefined
}

const inside = (own: Address): Finding => ({
  code: 'inside',
  message: `The app sees the doctor at ${own.text}, which is not a public address, so this run cannot show what crawlers get. Run the doctor from outside the site's network, against its public URL.`,
})

function wrongAddress(answer: DoctorAnswer, address: Address, visitor: Address | undefined): Finding | undefined {
  if (address.text === visitor?.text) return undefined
  if (!visitor && !isPublic(address)) return noAddress(answer, visitor)
  const what = visitor
    ? `The app takes ${address.text} for the client, but the request came from ${visitor.text}.`
    : `The app takes ${address.text} for the client, but that address is a CDN's or a proxy's.`
  const isOtherFamily = visitor && visitor.family !== address.family && isPublic(address) && !isProxy(answer, address)
  const doubt = isOtherFamily ? ` If ${address.text} is yours too, give it as --my-ip.` : ''
  const otherwise = isCloudflare(address)
    ? "Have the proxies pass CF-Connecting-IP on, and add 'cloudflare' to trustProxy."
    : PASS_THE_CLIENT_ON
  return { code: 'hop-missing', message: `${what}${doubt} ${trustAdvice(answer, visitor) ?? otherwise}` }
}

function noAddress(answer: DoctorAnswer, visitor: Address | undefined): Finding {
  // With no socket address, as in Next.js without register(), the adapter knows best what is missing.
  const isProxysFault = answer.peer !== undefined && answer.headers['x-forwarded-for'] !== undefined
  const fix = trustAdvice(answer, visitor) ?? (isProxysFault ? PASS_THE_CLIENT_ON : answer.addressFix)
  return {
    code: 'no-client-address',
    message: `The app finds no public address, so it cannot check any crawler. ${fix}`,
  }
}
