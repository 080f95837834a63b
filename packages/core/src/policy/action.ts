import { networkOf, parseAddress, withoutOrigin } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import type { Rule } from './rules.ts'

/** What block mode does with a claim: let it pass, block an impostor, or refuse or limit it by a rule. */
export type Action = 'pass' | 'block' | 'refuse' | 'limit'

/** A request that passes only if it is among the first `perMinute` of this minute under its key. */
export interface Allowance {
  key: string
  perMinute: number
}

/** The gate and `audit` both decide with this. It is for a request that neither `allow` nor /robots.txt exempts. */
export function actionFor(rule: Rule | undefined, verdict: ClaimedVerdict): Exclude<Action, 'limit'> | Allowance {
  if (rule === 'refuse') return 'refuse'
  if (verdict.status === 'spoofed') return 'block'
  if (typeof rule !== 'object') return 'pass'
  const group = countedWith(verdict)
  return group ? { key: `${verdict.crawler.id}:${group}`, perMinute: rule.perMinute } : 'pass'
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
export const isRobotsTxt = (target: string): boolean => /^\/robots\.txt(?:\?|$)/.test(withoutOrigin(target))
