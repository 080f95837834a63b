import { listFromText, type Prefix, PrefixSet, parsePrefix, wrongOption } from '../shared/index.ts'
import type { RuleSet } from './rules.ts'

/** The settings that say what happens to a claim, compiled. */
export interface Policy {
  rules: RuleSet
  /** Addresses that are never turned away. */
  allowed: PrefixSet
}

export function compilePolicy(rules: RuleSet, allow?: unknown): Policy {
  return { rules, allowed: compileAllowList(listFromText(allow)) }
}

function compileAllowList(entries: unknown = []): PrefixSet {
  if (!Array.isArray(entries))
    throw wrongOption('allow', entries, 'Give an array of addresses and CIDRs, or a function.')
  return new PrefixSet(
    entries.map((entry): Prefix => {
      const prefix = typeof entry === 'string' ? parsePrefix(entry) : undefined
      if (!prefix) throw wrongOption('an entry of allow', entry, "Give an address or a CIDR, such as '203.0.113.0/24'.")
      return prefix
    }),
  )
}
