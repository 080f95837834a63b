import { checkBoolean, checkKeys, isRecord, type KeysOf, siteName, wrongOption } from '../shared/index.ts'
import { plainEscapes, toBytes } from './plain-path.ts'
import { RobotsAccess } from './robots/access.ts'
import { checkRobotsSize, parseRobots } from './robots/parse.ts'
import { mildestReading } from './robots/readings.ts'
import { type RuleSet, type Rules, readRules } from './rules.ts'

export interface RobotsOptions {
  /** The text of your own robots.txt. The rules are added to it. */
  base?: string | undefined
  /** Adds the rules to /robots.txt, for anyone and in either mode. With no `base`, the site's own file is the base. */
  publish?: boolean | undefined
  /** Refuses a crawler the paths that the file forbids it. Search, ads and inspection are spared. */
  enforce?: boolean | undefined
}

export interface SiteOptions {
  /** A site's rules replace the top level's, key by key. */
  rules?: Rules | undefined
  /** A site's `robots` replaces the top level's as a whole. */
  robots?: RobotsOptions | undefined
}

/** What holds on one site. */
export interface SitePolicy {
  /** The site's key in `sites`. The top level has none. */
  name: string | undefined
  rules: RuleSet
  robots: {
    /** One character for each byte. Absent if the owner gave none, which is not the same as an empty one. */
    base: string | undefined
    isPublished: boolean
    enforced: RobotsAccess | undefined
  }
}

const SITE_KEYS: KeysOf<SiteOptions> = { rules: true, robots: true }
const ROBOTS_KEYS: KeysOf<RobotsOptions> = { base: true, publish: true, enforce: true }

export const readTopLevel = ({ rules = {}, robots = {} }: SiteOptions, rulesName: string): SitePolicy => ({
  name: undefined,
  rules: readRules(rules, rulesName),
  robots: readRobots(robots, 'robots'),
})

export function readSites(sites: unknown, top: SitePolicy): Map<string, SitePolicy> {
  if (!isRecord(sites) || Symbol.iterator in sites)
    throw wrongOption('sites', sites, "Give a plain object such as { 'shop.example.com': { rules } }.")
  const checked = new Map<string, SitePolicy>()
  for (const [written, site] of Object.entries(sites)) {
    const name = readSiteName(written)
    if (checked.has(name))
      throw wrongOption('a second key of sites', written, 'Letter case and ports do not count, so keep one.')
    checkKeys(`the site ${name}`, site, SITE_KEYS)
    const { rules = {}, robots } = site as SiteOptions
    checked.set(name, {
      name,
      rules: new Map([...top.rules, ...readRules(rules, `the rules of ${name}`, name)]),
      robots: robots === undefined ? top.robots : readRobots(robots, `robots of ${name}`),
    })
  }
  return checked
}

function readSiteName(written: string): string {
  const [, wildcard = '', host = ''] = /^(\*\.)?([^\s/\\?#@*,]+)$/.exec(written) ?? []
  if (!URL.canParse(`http://${host}`) || host.startsWith('.'))
    throw wrongOption(
      'a key of sites',
      written,
      "Give a host with no scheme or path, such as 'shop.example.com' or '*.example.com'.",
    )
  // As a request names it: in Punycode.
  return wildcard + siteName(new URL(`http://${host}`).host)
}

function readRobots(options: RobotsOptions, name: string): SitePolicy['robots'] {
  if (isRecord(options) && 'file' in options)
    throw wrongOption(
      `file in ${name}`,
      options.file,
      "That is for the settings file. In code, give the file's text as base.",
    )
  checkKeys(name, options, ROBOTS_KEYS)
  const { base: text = '', publish, enforce }: RobotsOptions = options
  checkBoolean(`publish in ${name}`, publish)
  checkBoolean(`enforce in ${name}`, enforce)
  if (typeof text !== 'string') throw wrongOption(`the base of ${name}`, text, 'Give the text of your robots.txt.')
  const base = checkRobotsSize(toBytes(text))
  return {
    base: options.base === undefined ? undefined : base,
    isPublished: publish === true,
    enforced: enforce ? new RobotsAccess(mildestReading(parseRobots(base)), plainEscapes) : undefined,
  }
}
