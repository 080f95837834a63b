import {
  CATEGORIES,
  type Category,
  type Crawler,
  type CrawlerTable,
  PURPOSES,
  type Purpose,
  toCrawler,
} from '../../core/src/crawlers/index.ts'
import { checkKeys, checkOneOf, checkSecureUrl, type KeysOf, show, wrongOption } from '../../core/src/shared/index.ts'

/** A signer of your own. With the id and operator of a built-in crawler, it has that crawler's other values too. */
export interface SignerDefinition {
  /** What it sends in `Signature-Agent`, such as `https://agent.example`: its origin, or the URL of its key set. */
  origin: string
  id: string
  operator: string
  name?: string
  /** Default: the same as `purpose`, or else `other`. */
  category?: Category
  /** Give `user-triggered` if its users can choose its user agent. It then never proves another crawler of its operator. */
  purpose?: Purpose
}

const DIRECTORY_PATH = '/.well-known/http-message-signatures-directory'

export interface Signer {
  /** Where its keys are downloaded from. */
  directoryUrl: string
  crawler: Crawler
  isBuiltIn: boolean
}

/** Operators that were seen to sign, by origin. Hosted browsers are left out, since they sign for any customer. */
const BUILT_IN: Record<string, string> = {
  'https://agent.bot.goog': 'google-agent',
  'https://chatgpt.com': 'chatgpt-agent',
  'https://ahrefs.com': 'ahrefsbot',
  'https://bot.duckduckgo.com': 'duckduckbot',
  'https://assistbot.duckduckgo.com': 'duckassistbot',
  'https://bot.naver.com': 'yeti',
  'https://shapbot.parallel.ai': 'shapbot',
  'https://crawler.exa.ai': 'exasearchbot',
  // The signers below rest on one public directory, with no captured request.
  'https://images.crawler.exa.ai': 'exasearchbot',
  'https://exauser.crawler.exa.ai': 'exa-user',
  'https://muse.ai': 'meta-muse',
  'https://shap-user.parallel.ai': 'shap-user',
  'https://you.com': 'youbot',
  'https://crawler-key.proximic.com': 'proximic',
}

const KEYS: KeysOf<SignerDefinition> = {
  origin: true,
  id: true,
  operator: true,
  name: true,
  category: true,
  purpose: true,
}

export function selectSigners(table: CrawlerTable, definitions: readonly SignerDefinition[] = []): Signer[] {
  if (!Array.isArray(definitions)) {
    throw wrongOption(
      'signers',
      definitions,
      "Give an array such as [{ origin: 'https://agent.example', id: 'example-agent', operator: 'example' }].",
    )
  }
  const given = definitions.map((definition) => defineSigner(table, definition))
  const urls = given.map(({ directoryUrl }) => directoryUrl)
  const twin = urls.find((url, index) => urls.indexOf(url) < index)
  if (twin) throw wrongOption("a second signer's origin", twin, 'Define each origin once.')
  const builtIn = Object.entries(BUILT_IN)
    .map(([origin, id]) => ({
      directoryUrl: origin + DIRECTORY_PATH,
      crawler: table.get(id) as Crawler,
      isBuiltIn: true,
    }))
    .filter(({ directoryUrl }) => !urls.includes(directoryUrl))
  return [...builtIn, ...given]
}

function defineSigner(table: CrawlerTable, definition: SignerDefinition): Signer {
  checkKeys('a signer', definition, KEYS)
  const directoryUrl = directoryUrlOf(definition.origin)
  const field = (key: string): string => `${key} of the signer ${show(definition.origin)}`
  const { id, name, category, purpose } = definition
  if (typeof id !== 'string' || !/^[a-z\d][\w.-]{0,99}$/i.test(id)) {
    throw wrongOption(field('id'), id, "Give up to 100 letters, digits and dashes, such as 'example-agent'.")
  }
  for (const [key, text] of Object.entries({ operator: definition.operator, name: name ?? id })) {
    if (typeof text !== 'string' || !text.trim()) throw wrongOption(field(key), text, "Give a name, such as 'acme'.")
  }
  if (purpose !== undefined) checkOneOf(field('purpose'), purpose, PURPOSES)
  if (category !== undefined) checkOneOf(field('category'), category, CATEGORIES)

  const row = table.get(id.toLowerCase())
  const known = row?.operator === definition.operator.toLowerCase() ? row : undefined
  const own = toCrawler({
    token: id,
    operator: definition.operator,
    name: name ?? known?.name,
    category: category ?? purpose,
  })
  const keepsRow =
    known && (category ?? known.category) === known.category && (purpose ?? known.purpose) === known.purpose
  // A purpose of `user-triggered` limits what it can prove, so it holds beside any category.
  const crawler = keepsRow ? { ...known, name: own.name } : { ...own, purpose: purpose ?? own.purpose }
  return { directoryUrl, crawler, isBuiltIn: false }
}

function directoryUrlOf(given: string): string {
  checkSecureUrl("a signer's origin", given)
  const { origin, pathname, search, href } = new URL(given)
  if (href !== origin + pathname + search) {
    throw wrongOption("a signer's origin", origin + pathname, 'Give the URL with no password and no fragment.')
  }
  return href === `${origin}/` ? origin + DIRECTORY_PATH : href
}

/** What a signer may send in Signature-Agent. */
export const agentsOf = ({ directoryUrl }: Signer): string[] => [directoryUrl, new URL(directoryUrl).origin]
