import type { Claim } from '../crawlers/index.ts'
import { type Address, networkOf, parseAddress, withoutOrigin } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import type { Policy } from './policy.ts'
import { ruleFor } from './rules.ts'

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
export function decideAction(policy: Policy, given: Case): Decision {
  const decision = byRules(policy, given)
  if (decision.action === 'pass' && !decision.allowance) return decision
  if (isRobotsTxt(given.target)) return PASS
  return given.address && policy.allowed.has(given.address) ? ALLOWED : decision
}

function byRules({ rules }: Policy, { claim, verdict }: Case): Decision {
  const ofClaim = ruleFor(rules, claim)
  const isSame = !verdict || verdict.crawler.id === claim.id
  const found = isSame || ofClaim?.rule === 'refuse' ? ofClaim : ruleFor(rules, verdict.crawler)
  if (found?.rule === 'refuse') return { action: 'refuse', rule: found.key }
  if (verdict?.status === 'spoofed') return BLOCK
  if (!found || !verdict) return PASS
  const { key, rule } = found
  const group = rule !== 'allow' && countedWith(verdict)
  const allowance = group ? { key: `${verdict.crawler.id}:${group}`, perMinute: rule.perMinute } : undefined
  return { action: 'pass', rule: key, allowance }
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

/** It is never turned away, because Google reads a 403 for this file as "no rules". */
const isRobotsTxt = (target: string): boolean => /^\/robots\.txt(?:\?|$)/.test(withoutOrigin(target))
