export const PURPOSES = ['search', 'ads', 'inspection', 'ai-training', 'seo', 'user-triggered', 'other'] as const

export type Purpose = (typeof PURPOSES)[number]

/** What a crawler is for. */
export type Category =
  | 'search'
  | 'ads'
  | 'inspection'
  | 'ai-training'
  | 'ai-search'
  | 'ai-user'
  | 'seo'
  | 'preview'
  | 'monitor'
  | 'archive'
  | 'user-triggered'
  | 'other'

const PURPOSE_OF: Record<Category, Purpose> = {
  search: 'search',
  ads: 'ads',
  inspection: 'inspection',
  'ai-training': 'ai-training',
  'ai-search': 'search',
  'ai-user': 'user-triggered',
  seo: 'seo',
  preview: 'other',
  monitor: 'other',
  archive: 'other',
  'user-triggered': 'user-triggered',
  other: 'other',
}

export const CATEGORIES = Object.keys(PURPOSE_OF) as readonly Category[]

export const GAPS = ['list', 'ipv6', 'ptr', 'forward'] as const

type Gap = (typeof GAPS)[number]

/** A set of addresses, known by a published list, by host masks, by written prefixes, or by several. */
export interface Pool {
  list?: string
  /** In a list that covers several services, the one whose addresses count. */
  service?: string
  /** A leading dot is any subdomain, and `*` stays inside one label. */
  hosts?: readonly string[]
  prefixes?: readonly string[]
  gaps?: readonly Gap[]
}

export interface ListSource {
  url: string
  service?: string | undefined
}

/** A row of the table, or a crawler of your own. With no `hosts`, `rangesUrl` or `prefixes`, it is only named. */
export interface CrawlerDefinition {
  /** Literal text in the user agent, matched in any letter case. In lower case it is the crawler's id. */
  token: string
  operator: string
  name?: string | undefined
  /** Default: the same as `purpose`, or else `other`. */
  category?: Category | undefined
  /** Stands for `category` where that is absent. */
  purpose?: Purpose | undefined
  /** Host masks: `.crawl.example.com` is any subdomain, and `*` stays inside one label. */
  hosts?: string[] | undefined
  /** A published list of its addresses, or several. */
  rangesUrl?: string | string[] | undefined
  /** Where `rangesUrl` is a SAIL list: the service whose addresses count. Default: all of them. */
  service?: string | undefined
  /** Addresses and CIDRs. */
  prefixes?: string[] | undefined
  /** Evidence that some of its real addresses are known to lack. Lacking it never makes a claim spoofed. */
  gaps?: Gap[] | undefined
  /** Addresses from which the operator's customers can send requests. A claim from one is neither verified nor spoofed. */
  customerRangesUrl?: string | undefined
  /** Never call this crawler spoofed: its operator does not promise to use those addresses, or honest clients send its token. */
  inconclusive?: boolean | undefined
  /** The groups of robots.txt that it obeys, its own first. Default: its token and `*`, or none for a user-triggered fetcher. */
  robotsTokens?: string[] | undefined
  /** Where robots.txt does not name it, it obeys the groups of other search crawlers, and does not say which. */
  obeysOthers?: boolean | undefined
  /** The token exists only for robots.txt. No real request sends it. */
  controlOnly?: boolean | undefined
  /** The operator documents a desktop and a smartphone string. */
  devices?: boolean | undefined
  /** For a token that is also an everyday word: a regular expression for the user agents that use it in another sense. */
  notIn?: string | undefined
  /** Whether the token is a claim inside a URL or a mail address too. Default: only if it has a `.`, `/` or `@`. */
  matchesInLinks?: boolean | undefined
  /** The operator's page about it. */
  docs?: string | undefined
}

export interface Crawler
  extends Pick<
    CrawlerDefinition,
    'token' | 'operator' | 'inconclusive' | 'obeysOthers' | 'controlOnly' | 'devices' | 'docs'
  > {
  id: string
  name: string
  category: Category
  purpose: Purpose
  /** The pools that can verify it. There are none if the operator gives no method. */
  pools: readonly Pool[]
  customerPools: readonly Pool[]
  robotsTokens: readonly string[]
  notIn: RegExp | undefined
  matchesInLinks: boolean
}

/** The definition must be a checked one. */
export function toCrawler(definition: CrawlerDefinition): Crawler {
  const {
    token,
    operator,
    name = token,
    category = definition.purpose ?? 'other',
    customerRangesUrl,
    notIn,
  } = definition
  const { inconclusive, obeysOthers, controlOnly, devices, docs, matchesInLinks = /[./@]/.test(token) } = definition
  const purpose = PURPOSE_OF[category]
  return {
    id: token.toLowerCase(),
    token,
    name,
    operator,
    category,
    purpose,
    pools: poolsIn(definition),
    customerPools: customerRangesUrl ? [{ list: customerRangesUrl }] : [],
    // Frozen, because every claim shares it.
    robotsTokens: Object.freeze([...(definition.robotsTokens ?? (purpose === 'user-triggered' ? [] : [token, '*']))]),
    notIn: notIn === undefined ? undefined : new RegExp(notIn, 'i'),
    matchesInLinks,
    inconclusive,
    obeysOthers,
    controlOnly,
    devices,
    docs,
  }
}

function poolsIn({ rangesUrl, service, hosts, prefixes, gaps }: CrawlerDefinition): Pool[] {
  if (!rangesUrl && !hosts && !prefixes) return []
  const lists = [rangesUrl ?? []].flat().map((list) => ({ list, service }))
  return [{ ...lists[0], hosts, prefixes, gaps }, ...lists.slice(1)]
}

/** The names by which users can mean a crawler, in lower case. */
export const namesOf = ({ id, operator }: Pick<Crawler, 'id' | 'operator'>): string[] => [id, operator.toLowerCase()]

/** The keys by which a rule can mean a crawler, most specific first. */
export const selectorsOf = (crawler: Pick<Crawler, 'id' | 'operator' | 'category'>): string[] => [
  ...namesOf(crawler),
  crawler.category,
]
