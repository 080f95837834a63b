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

/** A set of addresses, known by a published list, by host masks, by written prefixes, or by several. */
export interface Pool {
  list?: string
  /** In a list that covers several services, the one whose addresses count. */
  service?: string
  /** A leading dot is any subdomain, and `*` stays inside one label. */
  hosts?: readonly string[]
  prefixes?: readonly string[]
  /** Evidence that some real addresses of this pool are known to lack. Lacking it never makes a claim spoofed. */
  gaps?: readonly ('list' | 'ipv6' | 'ptr' | 'forward')[]
}

export interface ListSource {
  url: string
  service?: string | undefined
}

/** A crawler as the table writes it. */
export interface Row {
  token: string
  category: Category
  /** The pools that can verify it. There are none if the operator gives no method. */
  pools: readonly Pool[]
  /** Addresses from which the operator's customers can send requests. A claim from one is neither verified nor spoofed. */
  customerPools?: readonly Pool[]
  name?: string
  /** Default: its own token and `*`, or none for a user-triggered fetcher. */
  robots?: readonly string[]
  /** The operator documents a desktop and a smartphone string. */
  devices?: boolean
  /** It is never spoofed, because the operator does not promise to use its pools, or honest clients send its token. */
  inconclusive?: boolean
  /** The token exists only for robots.txt. No real request sends it. */
  controlOnly?: boolean
  /** Where robots.txt does not name it, it obeys the groups of other search crawlers, and does not say which. */
  obeysOthers?: boolean
  /** For a token that is also an everyday word: user agents that use it in another sense. */
  notIn?: RegExp
  /** The token is itself part of a URL or a mail address, so there it is a claim and no mention. */
  matchesInLinks?: boolean
  /** Where it differs from the operator's page. */
  docs?: string
}

export interface Crawler extends Omit<Row, 'robots'> {
  id: string
  name: string
  operator: string
  purpose: Purpose
  robotsTokens: readonly string[]
}

export function operator(name: string, docs: string | undefined, rows: Row[]): Crawler[] {
  return rows.map(({ robots, ...row }) => {
    const purpose = PURPOSE_OF[row.category]
    // Frozen, because every claim shares it.
    const robotsTokens = Object.freeze(robots ?? (purpose === 'user-triggered' ? [] : [row.token, '*']))
    return { id: row.token.toLowerCase(), name: row.token, operator: name, docs, ...row, purpose, robotsTokens }
  })
}

/** The names by which users can mean a crawler, in lower case. */
export const namesOf = ({ id, operator }: Pick<Crawler, 'id' | 'operator'>): string[] => [id, operator.toLowerCase()]

/** The same with its category, most specific first. */
export const selectorsOf = (crawler: Pick<Crawler, 'id' | 'operator' | 'category'>): string[] => [
  ...namesOf(crawler),
  crawler.category,
]

/** Rows that differ only in their token. */
export const alike = (tokens: string[], row: Omit<Row, 'token'>): Row[] => tokens.map((token) => ({ token, ...row }))

/** These rows also obey the robots.txt groups of `fallbacks`, in this order, where they have none of their own. */
export const obeying = (fallbacks: string[], rows: Row[]): Row[] =>
  rows.map((row) => ({ ...row, robots: [row.token, ...fallbacks] }))

/** One pool for each published list. */
export const listed = (...lists: string[]): Pool[] => lists.map((list) => ({ list }))

/** For an operator that gives its addresses on a page, and in no list. They are separated by white space. */
export const written = (prefixes: string): Pool[] => [{ prefixes: prefixes.split(/\s+/) }]
