// Answers /robots.txt on the sites that publish it: from the base that the owner gave, or from the site's own answer.
import type { CrawlerTable } from '../crawlers/index.ts'
import {
  allSites,
  ambiguityWarning,
  fromBytes,
  type Policy,
  type SitePolicy,
  saysNothingToCrawlers,
  writeRobots,
} from '../policy/index.ts'
import { messageOf, type Warn } from '../shared/index.ts'
import type { GateResponse } from './responses.ts'

const PLAIN_TEXT = 'text/plain; charset=utf-8'
const STARTS_AS_HTML = /^(?:\xef\xbb\xbf)?\s*</
const ROBOTS_HEADERS = { 'content-type': PLAIN_TEXT, 'cache-control': 'public, max-age=3600' }

/** With one of these in the request, the site could answer with a 304, a part of its file, or a compressed one. */
export const isPartialRequestHeader = (name: string): boolean => /^(?:if-.*|range|accept-encoding)$/.test(name)

/** A header that describes the site's own body is wrong once the rules are added. */
export const isBodyHeader = (name: string): boolean =>
  /^(?:content-(?:type|length|encoding|digest|md5)|transfer-encoding|etag|last-modified|accept-ranges)$/.test(name)

/** What the site began to answer to /robots.txt. */
export interface SiteAnswer {
  status: number
  type: string | undefined
  encoding: string | undefined
}

/** A body has one character for each byte, so that the site's file keeps its encoding. */
export type AddRules = (answer: SiteAnswer, body: string) => Omit<GateResponse, 'status'> | undefined

/** Any other answer, such as a redirect or a 503, means something of its own to a crawler, and must reach it unchanged. */
export const mayBeBase = ({ status, type, encoding }: SiteAnswer): boolean =>
  status === 404 || (status === 200 && !encoding && /^(?:text\/(?:plain|html)\b|$)/i.test(type ?? ''))

/** Either the whole answer, or the function with which the adapter changes the site's own. */
export type Publication = { response: GateResponse } | { addRules: AddRules }

interface PublisherParts {
  table: CrawlerTable
  license: string | undefined
  warn: Warn
  seesAnswer: boolean
}

/** Each file is written at set-up, so that one which is too long throws then. */
export function publications(policy: Policy, parts: PublisherParts): Map<SitePolicy, Publication> {
  const { table, license, warn, seesAnswer } = parts
  const found = new Map<SitePolicy, Publication>()
  for (const site of allSites(policy).filter(({ robots }) => robots.isPublished)) {
    const write = (base: string): string => {
      warnIfAmbiguous(base, warn)
      return writeRobots(site.rules, table, base, license)
    }
    const body = fromBytes(write(site.robots.base ?? ''))
    if (site.robots.base !== undefined) found.set(site, { response: { status: 200, headers: ROBOTS_HEADERS, body } })
    else if (seesAnswer) found.set(site, { addRules: rulesAdder(write, warn) })
    else warn('robots-unpublished', CANNOT_SEE_ANSWER)
  }
  return found
}

const CANNOT_SEE_ANSWER =
  "This adapter cannot see your site's own robots.txt, so it publishes nothing. Give that file as robots.file in the settings, or its text as robots.base. It may be empty."

function rulesAdder(write: (base: string) => string, warn: Warn): AddRules {
  // Writing takes milliseconds, and anyone can ask for the file.
  let last: { base: string; body: string } | undefined
  return ({ status, type = '' }, text) => {
    // Express labels any string as HTML, a real robots.txt too. So the text decides whether it is a page.
    const isPlain = /^text\/plain/i.test(type)
    const isMissing = status === 404 || (!isPlain && (STARTS_AS_HTML.test(text) || saysNothingToCrawlers(text)))
    const base = isMissing ? '' : text
    try {
      if (last?.base !== base) last = { base, body: write(base) }
    } catch (cause) {
      warn('robots-unpublished', `The rules were not added: ${messageOf(cause).replace(/^botvouch: /, '')}`)
      return undefined
    }
    return { headers: isMissing ? ROBOTS_HEADERS : { 'content-type': isPlain ? type : PLAIN_TEXT }, body: last.body }
  }
}

export function warnIfAmbiguous(base: string, warn: Warn): void {
  const warning = ambiguityWarning(base)
  if (warning) warn('robots-ambiguous', warning)
}
