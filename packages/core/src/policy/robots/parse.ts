// Reads robots.txt as Google's parser does, with its tolerance of mistakes. See RFC 9309.

/** Google ignores what comes after this. */
export const MAX_ROBOTS_BYTES: number = 500 * 1024

export function checkRobotsSize(bytes: string): string {
  if (bytes.length <= MAX_ROBOTS_BYTES) return bytes
  throw new RangeError(
    'botvouch: this robots.txt would be over 500 KiB, and Google ignores the rest. Shorten the base or the rules.',
  )
}

export interface RobotsLine {
  /** The whole line, without its ending. */
  text: string
  /** `other` is a directive that Google ignores, such as Crawl-delay. `none` is a comment, a blank or nonsense. */
  kind: 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'other' | 'none'
  value: string
}

/** A run of User-agent lines, and all lines up to the next run. */
export type RobotsGroup = RobotsLine[]

export interface RobotsFile {
  /** The lines before the first group. Rules here bind nobody. */
  preamble: RobotsLine[]
  groups: RobotsGroup[]
}

/** As text or as bytes. Google also skips a mark that lacks its last bytes. */
const BYTE_ORDER_MARK = /^(?:\ufeff|\xef(?:\xbb\xbf?)?)/

/** Google needs only the start of a key to match, and accepts these typing errors. */
const KEYS: [RegExp, RobotsLine['kind']][] = [
  [/^user[- ]?agent/i, 'user-agent'],
  [/^allow/i, 'allow'],
  [/^(?:diss?all?ow|diasllow|disallaw)/i, 'disallow'],
  [/^site-?map/i, 'sitemap'],
]

export const isRule = ({ kind }: RobotsLine): boolean => kind === 'allow' || kind === 'disallow'
export const isAgent = ({ kind }: RobotsLine): boolean => kind === 'user-agent'

/** The text has one character for each byte. */
export function parseRobots(text: string): RobotsFile {
  const file: RobotsFile = { preamble: [], groups: [] }
  let isAfterRule = true
  for (const line of text
    .slice(0, MAX_ROBOTS_BYTES)
    .replace(BYTE_ORDER_MARK, '')
    .split(/\r\n|\r|\n/)
    .map(parseLine)) {
    // Only a rule ends a run of User-agent lines. A blank line, Crawl-delay or Sitemap does not.
    if (isAgent(line) && isAfterRule) file.groups.push([])
    if (isAgent(line) || isRule(line)) isAfterRule = isRule(line)
    const current = file.groups.at(-1) ?? file.preamble
    current.push(line)
  }
  return file
}

function parseLine(text: string): RobotsLine {
  const content = trim(text.split('#', 1)[0] as string)
  const colon = content.indexOf(':')
  // A line of exactly two words needs no colon.
  const [key, value, extra] =
    colon < 0 ? content.split(/[ \t]+/, 3) : [content.slice(0, colon), content.slice(colon + 1)]
  if (!key || value === undefined || extra !== undefined) return { text, kind: 'none', value: '' }
  return { text, kind: KEYS.find(([pattern]) => pattern.test(key))?.[1] ?? 'other', value: trim(value) }
}

/** Not String's own trim(), which also removes bytes that are part of UTF-8. */
const trim = (text: string): string => /[^ \t\v\f](?:.*[^ \t\v\f])?/s.exec(text)?.[0] ?? ''

/**
 * Whether a User-agent line names this token. Google reads `Googlebot/2.1` and `Googlebot*` as `Googlebot`.
 * It also cuts a name at a digit or a space. That is not done here, since `MJ12bot` and others have them.
 */
export function namesToken(line: RobotsLine, token: string): boolean {
  if (!isAgent(line) || line.value.slice(0, token.length).toLowerCase() !== token.toLowerCase()) return false
  const next = line.value.charAt(token.length)
  return token === '*' ? /^[ \t]?$/.test(next) : !/[a-z_-]/i.test(next)
}

/** The groups that bind a crawler: all groups of the first of its tokens that has any. */
export function groupsFor({ groups }: RobotsFile, tokens: readonly string[]): RobotsGroup[] {
  const groupsOf = (token: string): RobotsGroup[] =>
    groups.filter((group) => group.some((line) => namesToken(line, token)))
  return tokens.map(groupsOf).find((found) => found.length > 0) ?? []
}

/** Whether it has text, but none that Google can read. */
export function saysNothingToCrawlers(robotsTxt: string): boolean {
  const { preamble, groups } = parseRobots(robotsTxt)
  return (
    groups.length === 0 && preamble.some(({ kind, text }) => kind !== 'sitemap' && !/^\s*(?:#|$|license:)/i.test(text))
  )
}
