import { builtInTable, SIGNED_ONLY, selectCrawlers, withSigners } from '../crawlers/index.ts'
import { checkRuleKeys, compilePolicy, fromBytes, type Rules, siteFor, writeRobots } from '../policy/index.ts'
import { checkKeys, createWarn, isRecord, wrongOption } from '../shared/index.ts'
import { judgeOf, proofOf } from '../verify/index.ts'
import { ADAPTER_KEYS, type AdapterOptions } from './options.ts'
import { readLicense } from './responses.ts'
import { warnIfAmbiguous } from './robots-publisher.ts'

/**
 * A robots.txt that says the same as the rules, and keeps what the base says. Give an adapter's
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
  const { rules, robots } = siteFor(policy, (site as { host?: string }).host)
  const base = robots.base ?? ''
  warnIfAmbiguous(base, createWarn(options.onWarning))
  return fromBytes(writeRobots(rules, table, base, readLicense(options.license)))
}
