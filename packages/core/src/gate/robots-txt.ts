import { builtInTable, type CrawlerTable, SIGNED_ONLY, selectCrawlers, withSigners } from '../crawlers/index.ts'
import {
  allSites,
  checkRuleKeys,
  compilePolicy,
  fromBytes,
  type Policy,
  type Rules,
  type SitePolicy,
  siteFor,
  writeRobots,
} from '../policy/index.ts'
import { checkKeys, isRecord, wrongOption } from '../shared/index.ts'
import { judgeOf, proofOf } from '../verify/index.ts'
import { ADAPTER_KEYS, type AdapterOptions } from './options.ts'
import { type GateResponse, readLicense } from './responses.ts'

const ROBOTS_HEADERS = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'public, max-age=3600' }

/**
 * A robots.txt that says the same as the rules, and never allows what the base forbade. Give an adapter's
 * options, or only the rules and the base.
 *
 * @example robotsTxt(loadConfig('botvouch.yaml'), { host: 'shop.example.com' })
 * @example robotsTxt({ 'ai-training': 'refuse' }, 'User-agent: *\nDisallow: /cart')
 */
export function robotsTxt(options: AdapterOptions<never>, site?: { host?: string | undefined }): string
export function robotsTxt(rules: Rules, base?: string): string
export function robotsTxt(
  first: AdapterOptions<never> | Rules,
  second?: string | { host?: string | undefined },
): string {
  const isOptions =
    isRecord(first) &&
    (Object.keys(first).some((key) => key in ADAPTER_KEYS) ||
      (Object.keys(first).length === 0 && isRecord(second) && !ArrayBuffer.isView(second)))
  if (!isOptions && second !== undefined && typeof second !== 'string')
    throw wrongOption('the base of robotsTxt', second, 'Give the text of your robots.txt.')
  const options = (isOptions ? first : { rules: first, robots: { base: second } }) as AdapterOptions<never>
  const site = (isOptions && second) || {}
  checkKeys('the options', options, ADAPTER_KEYS)
  checkKeys('the second argument of robotsTxt', site, { host: true })

  const policy = compilePolicy(options)
  const { table } = options.verifier
    ? judgeOf(options.verifier).settings.crawlers
    : selectCrawlers(builtInTable(), options.crawlers)
  const signers = options.signatures ? proofOf(options.signatures).signers : []
  checkRuleKeys(policy, 'rules', withSigners({ table, enabled: table.rows }, [...SIGNED_ONLY, ...signers]))
  return textFor(siteFor(policy, (site as { host?: string }).host), table, readLicense(options.license))
}

const textFor = ({ rules, robots }: SitePolicy, table: CrawlerTable, license: string | undefined): string =>
  fromBytes(writeRobots(rules, table, robots.base, license))

/** The answer to /robots.txt on each site that publishes it. All are written at set-up, so that one too long throws then. */
export function publishedFiles(
  policy: Policy,
  table: CrawlerTable,
  license: string | undefined,
): Map<SitePolicy, GateResponse> {
  const published = allSites(policy).filter(({ robots }) => robots.isPublished)
  return new Map(
    published.map((site) => [site, { status: 200, headers: ROBOTS_HEADERS, body: textFor(site, table, license) }]),
  )
}
