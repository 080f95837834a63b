import { escapeRegExp } from '../shared/index.ts'
import type { Category, Crawler, Purpose } from './crawler.ts'
import type { SelectedCrawlers } from './select.ts'
import type { CrawlerTable } from './table.ts'

/** What a user agent says it is. Anyone can say so: only a verdict tells whether it is true. */
export interface Claim {
  /** The user-agent token in lower case, such as `googlebot` or `mediapartners-google`. */
  id: string
  name: string
  /** Such as `google`, `microsoft` or `openai`. */
  operator: string
  category: Category
  /** A coarser category. */
  purpose: Purpose
  /** Most specific first, and `*` last where it is obeyed. Empty where robots.txt is ignored. */
  robotsTokens: readonly string[]
  /** Only where the operator documents both. */
  device?: 'desktop' | 'smartphone'
  /** The version of its renderer, such as `141.0.7390.122`. */
  chromeVersion?: string
}

export type Classifier = (userAgent: string | null | undefined) => Claim | undefined

/** Tried where a token starts: "like Googlebot", or either token of the string that iMessage sends. */
const MENTION =
  /(?<=\b(?:like|following|compatible with)\s+|facebookexternalhit\/1\.1 Facebot )|facebookexternalhit\/1\.1 Facebot Twitterbot/iy

const IN_WORD = '[^\\s;,()<>"]'
const AFTER_LINK_START = String.raw`(?<=(?:\/\/|\bwww\.|\w@|\w\.[a-z]{2,24}\/)${IN_WORD}*)`
const BEFORE_MAIL_DOMAIN = String.raw`(?=[\w.+-]+@[\w-]+\.)`
/** Tried where a token starts. If the token is inside a URL or a mail address, it matches the rest of that. */
const REST_OF_LINK = new RegExp(`(?:${AFTER_LINK_START}|${BEFORE_MAIL_DOMAIN})${IN_WORD}*`, 'iy')

export function createClassifier({ table, enabled }: SelectedCrawlers): Classifier {
  const byId = new Map(enabled.map((crawler) => [crawler.id, crawler]))
  const tokens = tokenPattern(byId, table)
  const stems = stemPattern(enabled)
  // A token of the user's own may begin as a browser does, or with a separator.
  const skips = !stems && !table.rows.some(({ id }) => browserPartEnd(`${id} `) > 0 || /^\W/.test(id))

  return (userAgent) => {
    if (typeof userAgent !== 'string' || stems?.test(userAgent) === false) return undefined
    let ruledOut: Crawler | undefined
    let neverSpoofed: Crawler | undefined
    // One step back, to the separator.
    tokens.lastIndex = skips ? Math.max(browserPartEnd(userAgent) - 1, 0) : 0
    for (let match = tokens.exec(userAgent); match; match = tokens.exec(userAgent)) {
      const token = match[1] as string
      const crawler = byId.get(token.toLowerCase())
      const start = tokens.lastIndex - token.length
      MENTION.lastIndex = start
      if (!crawler || crawler === ruledOut || MENTION.test(userAgent)) continue
      REST_OF_LINK.lastIndex = start
      if (!crawler.matchesInLinks && REST_OF_LINK.test(userAgent)) {
        // Skipping the whole link keeps the time linear, however many tokens it holds.
        tokens.lastIndex = Math.max(tokens.lastIndex, REST_OF_LINK.lastIndex)
        continue
      }
      if (crawler.notIn?.test(userAgent)) ruledOut = crawler
      else if (canBeSpoofed(crawler) && !isSibling(neverSpoofed, crawler)) return claimOf(crawler, userAgent)
      // An impostor could hide behind such a token, so it counts only if no other follows.
      else neverSpoofed ??= crawler
    }
    return neverSpoofed && claimOf(neverSpoofed, userAgent)
  }
}

const canBeSpoofed = ({ pools, inconclusive }: Crawler): boolean => pools.length > 0 && !inconclusive

/** An operator's fetcher may name its main crawler too, as Google Web Preview names Googlebot. */
const isSibling = (fetcher: Crawler | undefined, { operator }: Crawler): boolean =>
  fetcher?.operator === operator && fetcher.pools.length > 0

/** One pass finds the leftmost token, and there the longest. */
function tokenPattern(enabled: Map<string, Crawler>, table: CrawlerTable): RegExp {
  // Googlebot-Image is not Googlebot, even where only Googlebot is enabled.
  const startsWithEnabled = (id: string): boolean =>
    enabled.has(id) || Array.from(id.matchAll(/[^a-z0-9]/g)).some(({ index }) => enabled.has(id.slice(0, index)))
  // In this order a token comes before any that it starts with, and V8 merges the tokens that start alike.
  const sorted = table.rows
    .map(({ id }) => id)
    .filter(startsWithEnabled)
    .sort()
    .reverse()
  // Matching the separator is twice as fast as a lookbehind, because V8 then skips the inside of each word.
  const pattern = new RegExp(`(?:^|[^a-z0-9])(${sorted.map(escapeRegExp).join('|')})(?![a-z0-9])`, 'gi')
  // For a text this long V8 makes machine code at once. Otherwise it first makes bytecode, which takes twice as long.
  pattern.test(' '.repeat(1000))
  return pattern
}

/** Words and numbers that browsers send. Passing over them is far quicker than trying 800 tokens on each. */
const BROWSER_PART = new RegExp(
  `(?:(?:${'Mozilla AppleWebKit KHTML like Gecko Chrome Safari Firefox Version Mobile Windows NT Win64 WOW64 x64 X11 Linux x86_64 Ubuntu Macintosh Intel Mac OS X iPhone CPU Android compatible MSIE Trident'.replaceAll(' ', '|')})(?:/[\\d.]+)?(?:[ ;,()]+|$)|(?:rv:)?[\\d._]+(?:[ ;,()]+|$))*`,
  'iy',
)

function browserPartEnd(text: string): number {
  BROWSER_PART.lastIndex = 0
  BROWSER_PART.test(text)
  return BROWSER_PART.lastIndex
}

const MAX_STEMS = 6

/** A quick way to rule out a visitor: V8 leaps through a text when it looks for only a few words, such as "google". */
function stemPattern(crawlers: readonly Crawler[]): RegExp | undefined {
  const stems = new Set(crawlers.map(({ id, operator }) => (id.includes(operator) ? operator : id)))
  return stems.size <= MAX_STEMS ? new RegExp([...stems].map(escapeRegExp).join('|'), 'i') : undefined
}

const SMARTPHONE = /Mobile|Android|iPhone/
const CHROME_VERSION = /Chrome\/(\d{1,4}(?:\.\d{1,6}){0,3})/

export function claimOf(crawler: Crawler, userAgent: string): Claim {
  const { id, name, operator, category, purpose, robotsTokens, devices } = crawler
  const claim: Claim = { id, name, operator, category, purpose, robotsTokens }
  if (devices) claim.device = SMARTPHONE.test(userAgent) ? 'smartphone' : 'desktop'
  const chromeVersion = CHROME_VERSION.exec(userAgent)?.[1]
  if (chromeVersion) claim.chromeVersion = chromeVersion
  return claim
}
