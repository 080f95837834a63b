import {
  checkKeys,
  checkOneOf,
  checkSecureUrl,
  checkStrings,
  type KeysOf,
  messageOf,
  show,
  toPrefixSet,
  wrongOption,
} from '../shared/index.ts'
import { CATEGORIES, type Category, type Crawler, operator, PURPOSES, type Purpose } from './crawler.ts'
import { maskFault } from './host-masks.ts'

/** A crawler of your own. With none of `hosts`, `rangesUrl` and `prefixes`, it is only named, and is `unverifiable`. */
export interface CrawlerDefinition {
  /** Literal text in the user agent, matched in any letter case. In lower case it is the crawler's id. */
  token: string
  operator: string
  name?: string
  /** Default: the same as `purpose`, or else `other`. */
  category?: Category
  /** Stands for `category` where that is absent. */
  purpose?: Purpose
  /** Host masks: `.crawl.example.com` is any subdomain, and `*` stays inside one label. */
  hosts?: string[]
  /** A published list of its addresses. */
  rangesUrl?: string
  /** Where `rangesUrl` is a SAIL list: the service whose addresses count. Default: all of them. */
  service?: string
  /** Addresses and CIDRs. */
  prefixes?: string[]
}

const KEYS: KeysOf<CrawlerDefinition> = {
  token: true,
  operator: true,
  name: true,
  category: true,
  purpose: true,
  hosts: true,
  rangesUrl: true,
  service: true,
  prefixes: true,
}

export function defineCrawler(definition: CrawlerDefinition): Crawler {
  checkKeys('a crawler definition', definition, KEYS)
  const {
    token,
    name = token,
    purpose,
    category = purpose ?? 'other',
    hosts,
    rangesUrl,
    service,
    prefixes,
  } = definition
  if (typeof token !== 'string' || !/^(?=.*[a-z\d])[!-~](?:[ -~]{0,98}[!-~])?$/i.test(token)) {
    throw wrongOption(
      "a crawler's token",
      token,
      "Give up to 100 ASCII characters of its user agent, such as 'AcmeBot'.",
    )
  }
  const field = (key: string): string => `${key} of the crawler ${show(token)}`

  for (const [key, text] of Object.entries({ operator: definition.operator, name })) {
    if (typeof text !== 'string' || !text.trim()) throw wrongOption(field(key), text, "Give a name, such as 'acme'.")
  }
  if (purpose !== undefined) checkOneOf(field('purpose'), purpose, PURPOSES)
  checkOneOf(field('category'), category, CATEGORIES)
  if (hosts !== undefined) checkMasks(field('hosts'), hosts)
  if (rangesUrl !== undefined) checkSecureUrl(field('rangesUrl'), rangesUrl)
  if (prefixes !== undefined) checkPrefixes(field('prefixes'), prefixes)

  if (service !== undefined && (typeof service !== 'string' || !service || rangesUrl === undefined)) {
    throw wrongOption(field('service'), service, 'Give the name of a service in the SAIL list at rangesUrl.')
  }

  // Lists are known by their URL, and each service of a file is a list of its own.
  const list = service === undefined ? rangesUrl : `${rangesUrl}#${encodeURIComponent(service)}`
  const pools = (list ?? hosts ?? prefixes) ? [{ list, service, hosts, prefixes }] : []
  const matchesInLinks = /[./@]/.test(token)
  return operator(definition.operator, undefined, [{ token, name, category, pools, matchesInLinks }])[0] as Crawler
}

function checkMasks(name: string, masks: unknown): void {
  checkStrings(name, masks, '.crawl.example.com')
  for (const mask of masks) {
    const fault = maskFault(mask)
    if (fault) throw wrongOption(name, mask, `${fault} Use the operator's own domain, such as '.crawl.example.com'.`)
  }
}

function checkPrefixes(name: string, prefixes: unknown): void {
  checkStrings(name, prefixes, '198.51.100.0/24')
  try {
    toPrefixSet(prefixes)
  } catch (error) {
    throw wrongOption(name, prefixes, `Correct it: ${messageOf(error)}.`)
  }
}
