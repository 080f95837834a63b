import { listFromText, type Prefix, PrefixSet, parsePrefix, siteName, wrongOption } from '../shared/index.ts'
import { readSites, readTopLevel, type SiteOptions, type SitePolicy } from './sites.ts'

export interface PolicyOptions extends SiteOptions {
  sites?: Record<string, SiteOptions> | undefined
  /** A function is left to whoever has the request. */
  allow?: unknown
}

/** The settings that say what happens to a claim, compiled. */
export interface Policy {
  top: SitePolicy
  /** By host, or by `*.` and a domain. */
  sites: ReadonlyMap<string, SitePolicy>
  /** Whether a request's path can matter. Resolving it costs time. */
  readsPaths: boolean
  /** Addresses that are never turned away. */
  allowed: PrefixSet
}

/** `rulesName` is what errors call the top level's rules. */
export function compilePolicy(options: PolicyOptions, rulesName = 'rules'): Policy {
  const { sites: given = {}, allow } = options
  const top = readTopLevel(options, rulesName)
  const sites = readSites(given, top)
  return {
    top,
    sites,
    readsPaths: [top, ...sites.values()].some(
      ({ rules, robots }) => robots.enforced || [...rules.values()].some(({ whole }) => !whole),
    ),
    allowed: compileAllowList(typeof allow === 'function' ? [] : listFromText(allow)),
  }
}

export const allSites = ({ top, sites }: Policy): SitePolicy[] => [top, ...sites.values()]

export function siteFor({ top, sites }: Policy, host: string | undefined): SitePolicy {
  if (sites.size === 0 || !host) return top
  const exact = sites.get(host)
  if (exact) return exact
  const name = siteName(host)
  let site = sites.get(name)
  for (let dot = name.indexOf('.'); !site && dot > 0; dot = name.indexOf('.', dot + 1))
    site = sites.get(`*${name.slice(dot)}`)
  return site ?? top
}

function compileAllowList(entries: unknown = []): PrefixSet {
  if (!Array.isArray(entries))
    throw wrongOption('allow', entries, 'Give an array of addresses and CIDRs, or a function.')
  return new PrefixSet(
    entries.map((entry): Prefix => {
      const prefix = typeof entry === 'string' ? parsePrefix(entry) : undefined
      if (!prefix) throw wrongOption('an entry of allow', entry, "Give an address or a CIDR, such as '203.0.113.0/24'.")
      return prefix
    }),
  )
}
