import {
  booleanFromText,
  LOOPBACK,
  numberFromText,
  PRIVATE,
  type Prefix,
  PrefixSet,
  parsePrefix,
  wrongOption,
} from '../shared/index.ts'

export type TrustProxy = false | number | string | readonly string[]

/** The `trustProxy` option, compiled. */
export interface Trust {
  /** How many hops are trusted whatever their address, counting from the socket. */
  hops?: number
  proxies?: PrefixSet
  unixSockets?: boolean
  cloudflare?: boolean
  /** The header that stands in for the socket's address. */
  platformHeader?: string
  /** No proxy can have been forgotten: there is none, or the owner says that all are listed. */
  skipGuard?: boolean
}

export const CLOUDFLARE_HEADER = 'cf-connecting-ip'
export const NETLIFY_HEADER = 'x-nf-client-connection-ip'

export const PLATFORM_HEADERS: ReadonlyMap<string, string> = new Map([
  ['vercel', 'x-vercel-forwarded-for'],
  ['netlify', NETLIFY_HEADER],
  ['fly', 'fly-client-ip'],
  ['cloudflare-workers', CLOUDFLARE_HEADER],
])
const NETWORKS = new Map([
  ['loopback', LOOPBACK],
  ['private', PRIVATE],
  ['cloudflare', []],
])

const MAX_HOPS = 32
/** The widest private ranges: 10/8 and fc00::/7. */
const WIDEST = { 4: 8, 6: 7 } as const
const NAMES = [...NETWORKS.keys(), ...PLATFORM_HEADERS.keys()].join(', ')
const FORMS = `Give false, a hop count from 1 to ${MAX_HOPS}, or addresses, CIDRs and these names: ${NAMES}.`
const TRUSTS_ALL = `That would let every visitor choose its own address. ${FORMS}`

/** `name` is what errors call the setting. */
export function compileTrust(trustProxy: unknown, strictProxy = false, name = 'trustProxy'): Trust {
  return { skipGuard: strictProxy, ...compileTrustProxy(trustProxy, name) }
}

function compileTrustProxy(option: unknown, name: string): Trust {
  if (option === undefined) return {}
  const value = booleanFromText(numberFromText(option))
  if (value === false || value === 0) return { skipGuard: true }
  if (value === true) throw wrongOption(name, option, TRUSTS_ALL)
  if (typeof value === 'number' && Number.isInteger(value) && value > 0 && value <= MAX_HOPS) return { hops: value }

  const parts: unknown[] = [value].flat()
  if (parts.length === 0 || !parts.every((part) => typeof part === 'string')) throw wrongOption(name, option, FORMS)
  const entries = parts.flatMap((part) => part.split(',')).map((entry) => entry.trim().toLowerCase())
  const cloudflare = entries.includes('cloudflare')

  const platform = entries.find((entry) => PLATFORM_HEADERS.has(entry))
  if (platform) {
    const extra = entries.find((entry) => entry !== platform && entry !== 'cloudflare')
    if (extra !== undefined) throw wrongOption(`an entry of ${name}`, extra, `Only cloudflare can go with ${platform}.`)
    return { platformHeader: PLATFORM_HEADERS.get(platform) as string, cloudflare }
  }
  const unixSockets = entries.includes('loopback') || entries.includes('private')
  return { proxies: new PrefixSet(entries.flatMap((entry) => prefixesOf(entry, name))), unixSockets, cloudflare }
}

function prefixesOf(entry: string, name: string): Prefix[] {
  const network = NETWORKS.get(entry)
  if (network) return network
  const prefix = parsePrefix(entry)
  if (!prefix) throw wrongOption(`an entry of ${name}`, entry, FORMS)
  if (prefix.length < WIDEST[prefix.family]) throw wrongOption(`an entry of ${name}`, entry, TRUSTS_ALL)
  return [prefix]
}
