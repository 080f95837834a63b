import {
  checkBoolean,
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
import { CATEGORIES, type Crawler, type CrawlerDefinition, GAPS, PURPOSES, toCrawler } from './crawler.ts'
import { maskFault } from './host-masks.ts'

const FLAGS = { inconclusive: true, obeysOthers: true, controlOnly: true, devices: true, matchesInLinks: true } as const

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
  gaps: true,
  customerRangesUrl: true,
  robotsTokens: true,
  notIn: true,
  docs: true,
  ...FLAGS,
}

/** Checks a definition of the user's. */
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
  if (Array.isArray(rangesUrl)) checkStrings(field('rangesUrl'), rangesUrl, 'https://example.com/ranges.json')
  for (const url of rangesUrl === undefined ? [] : [rangesUrl].flat()) checkSecureUrl(field('rangesUrl'), url)
  if (prefixes !== undefined) checkPrefixes(field('prefixes'), prefixes)

  if (service !== undefined && (typeof service !== 'string' || !service || rangesUrl === undefined)) {
    throw wrongOption(field('service'), service, 'Give the name of a service in the SAIL list at rangesUrl.')
  }
  checkDetails(definition, field)
  if (service === undefined) return toCrawler(definition)
  // Lists are known by their URL, and each service of a file is a list of its own.
  return toCrawler({
    ...definition,
    rangesUrl: [rangesUrl].flat().map((url) => `${url}#${encodeURIComponent(service)}`),
  })
}

function checkDetails(definition: CrawlerDefinition, field: (key: string) => string): void {
  const { gaps, robotsTokens = [], notIn } = definition
  for (const key of Object.keys(FLAGS) as (keyof typeof FLAGS)[]) checkBoolean(field(key), definition[key])
  for (const key of ['customerRangesUrl', 'docs'] as const)
    if (definition[key] !== undefined) checkSecureUrl(field(key), definition[key])
  if (gaps !== undefined) checkStrings(field('gaps'), gaps, 'ipv6')
  for (const gap of gaps ?? []) checkOneOf(field('gaps'), gap, GAPS)
  // The first is written into robots.txt, where * would speak for every crawler.
  if (
    !Array.isArray(robotsTokens) ||
    robotsTokens[0] === '*' ||
    !robotsTokens.every((each) => typeof each === 'string' && /^[ -"$-~]{1,100}$/.test(each))
  )
    throw wrongOption(field('robotsTokens'), robotsTokens, "Give its own token first, as in ['AcmeBot', '*'], or none.")
  if (notIn !== undefined && !isPattern(notIn))
    throw wrongOption(field('notIn'), notIn, "Give a regular expression as text, such as 'Android|iPhone'.")
}

function isPattern(text: unknown): boolean {
  try {
    return typeof text === 'string' && !new RegExp(text).test('')
  } catch {
    return false
  }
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
