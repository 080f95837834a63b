import type { Category, Claim } from '../crawlers/index.ts'
import { type Address, networkOf, parseAddress, withoutOrigin } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import { plainPath } from './plain-path.ts'
import { type Policy, siteFor } from './policy.ts'
import { EVERY_PATH, type Ruling, rulingFor } from './rules.ts'
import type { SitePolicy } from './sites.ts'

/** What block mode does with a claim: let it pass, block an impostor, or refuse or limit it by a rule. */
export type Action = 'pass' | 'block' | 'refuse' | 'limit'

/** A request that claims a crawler, as far as the policy needs to know it. */
export interface Case {
  /** Who it says it is. A signature can give the verdict another crawler. */
  claim: Claim
  /** Absent before the look-up. A refusal needs none, and any other decision is then only provisional. */
  verdict?: ClaimedVerdict | undefined
  host: string | undefined
  /** The path and query, or the whole URL. */
  target: string
  address: Address | undefined
}

export interface Decision {
  /** `limit` is left to whoever counts the `allowance`. */
  action: Exclude<Action, 'limit'>
  /** The key of the settings that decided, if one did. */
  rule?: string | undefined
  allowance?: Allowance | undefined
}

/** A request passes only if it is among the first `perMinute` of this minute under its key. */
export interface Allowance {
  key: string
  perMinute: number
}

const PASS: Decision = { action: 'pass' }
const BLOCK: Decision = { action: 'block' }
export const ALLOWED: Decision = { action: 'pass', rule: 'allow' }

/** The one policy. It is pure, so the gate and a dry run cannot differ. */
export function decideAction(policy: Policy, given: Case, place: Place = locate(policy, given)): Decision {
  const decision = byRules(place, given)
  if (decision.action === 'pass' && !decision.allowance) return decision
  if (isRobotsTxt(given.target)) return PASS
  return given.address && policy.allowed.has(given.address) ? ALLOWED : decision
}

/** What follows from a case without its verdict. Whoever decides both before and after the look-up needs it only once. */
export interface Place {
  site: SitePolicy
  path: string
  ofClaim: Ruling | undefined
}

export function locate(policy: Policy, { claim, host, target }: Case): Place {
  const site = siteFor(policy, host)
  const path = policy.readsPaths ? plainPath(target) : '/'
  return { site, path, ofClaim: rulingAt(site, claim, path) }
}

function byRules({ site, path, ofClaim }: Place, { claim, verdict }: Case): Decision {
  const isSame = !verdict || verdict.crawler.id === claim.id
  const ruling = isSame || ofClaim?.rule === 'refuse' ? ofClaim : rulingAt(site, verdict.crawler, path)
  if (ruling?.rule === 'refuse') return { action: 'refuse', rule: ruling.name }
  if (verdict?.status === 'spoofed') return BLOCK
  if (!ruling || !verdict) return PASS
  const { name, rule, scope } = ruling
  if (rule === 'allow') return { action: 'pass', rule: name }
  const group = countedWith(verdict)
  const allowance = group ? { key: `${verdict.crawler.id}:${group}${scope}`, perMinute: rule.perMinute } : undefined
  return { action: 'pass', rule: name, allowance }
}

/** Crawlers of these categories keep a robots.txt for a day, so they may not know a new one yet, and they drop a page on a 403. */
const SPARED: Category[] = ['search', 'ads', 'inspection']
const BY_ROBOTS: Ruling = { rule: 'refuse', name: 'robots.enforce', pattern: EVERY_PATH, scope: '' }

function rulingAt({ rules, robots }: SitePolicy, crawler: Claim, path: string): Ruling | undefined {
  const ruling = rulingFor(rules, crawler, path)
  if (!robots.enforced || ruling?.rule === 'refuse' || SPARED.includes(crawler.category)) return ruling
  return robots.enforced.allows(crawler.robotsTokens, path) ? ruling : BY_ROBOTS
}

/** Which of the crawler's other claims share this one's allowance. No impostor may spend the real crawler's. */
function countedWith(verdict: ClaimedVerdict): string | undefined {
  if (verdict.status === 'verified') return verdict.status
  if (verdict.reason === 'no-method') return verdict.reason
  // With any other reason the fault is the site's, and the address may be a proxy's that everyone shares.
  if (verdict.reason !== 'inconclusive' && verdict.reason !== 'no-fresh-ranges') return undefined
  const address = parseAddress(verdict.ip)
  return address && networkOf(address)
}

/** A request for robots.txt is never turned away, because Google reads a 403 for this file as "no rules". */
export const isRobotsTxt = (target: string): boolean => /^\/robots\.txt(?:\?|$)/.test(withoutOrigin(target))
