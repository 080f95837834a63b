import { findBotMatch } from 'isbot'

export const NO_USER_AGENT = '(no user agent)'
export const MAX_USER_AGENT_LENGTH = 300

const MAX_NAME_LENGTH = 60
const LINK = /\+?(?:https?:\/\/|www\.)\S+|[\w.+-]+@[\w.-]+/gi
/** What browsers send too, so it names no bot. */
const BROWSER_PART =
  /^(?:mozilla|compatible|applewebkit|khtml|like gecko|gecko|chrome|crios|safari|mobile|version|firefox|edg|msie|trident|windows|win64|wow64|x64|x11|linux|ubuntu|macintosh|intel mac|android|iphone|ipad|cpu|rv|u|en|\.net)(?![a-z])/i
const NO_NAME = /\d+ (?:subscriber|reader)s?|feed-?id[=:]\S*|[\w-]+=\S+|mailto:|^user-agent:|via \S+/gi
/** isbot takes it for a bot, but a person uses it. */
const FACEBOOK_APP = /\[FBAN\/\w+;/
const SAYS_BOT = /bot|crawl|spider|scan|fetch|monitor|check|feed|rss|http|headless/i

/** The product that a bot's user agent names, whatever its version. Returns nothing for a person's browser. */
export function botName(written: string): string | undefined {
  // No real product hides beyond this, and a longer text would only cost time.
  const userAgent = written.slice(0, 2 * MAX_USER_AGENT_LENGTH).trim()
  if (userAgent === '' || userAgent === '-') return NO_USER_AGENT
  if (findBotMatch(userAgent) === null || FACEBOOK_APP.test(userAgent)) return undefined
  const products = userAgent
    .replace(LINK, ';')
    .replace(NO_NAME, ';')
    .split(/[;(),[\]]|(?:\/|[ :_-]v?(?=\d+\.\d))[^\s;(),]*/)
    .map((part) => part.replace(/^[\s"'+:-]+|[\s"'+:-]+$/g, ''))
    .filter((part) => /\p{L}{2}/u.test(part) && !BROWSER_PART.test(part))
  const isDisguised = /^(?:"|user-agent: *)?Mozilla\b/i.test(userAgent)
  const named = isDisguised ? (products.find((part) => SAYS_BOT.test(part)) ?? products.at(-1)) : products[0]
  const site = /(?:\/\/|@|\bwww\.)(?:www\.)?([\w.-]+)/.exec(userAgent)?.[1]
  return (named ?? site ?? (isDisguised ? 'Mozilla' : userAgent)).slice(0, MAX_NAME_LENGTH)
}
