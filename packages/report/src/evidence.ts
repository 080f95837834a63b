import type { Claim } from '../../core/src/crawlers/index.ts'
import type { Decision } from '../../core/src/policy/index.ts'
import type { DnsEvidence, Host } from '../../core/src/proofs/index.ts'
import { type Address, show } from '../../core/src/shared/index.ts'
import { type BatchVerifier, type ClaimedVerdict, explain, type ListEvidence } from '../../core/src/verify/index.ts'
import { plural } from '../../terminal/src/index.ts'

/** A verdict for a terminal, with each step that led to it. */
export function describeEvidence(
  verdict: ClaimedVerdict,
  claim: Claim,
  address: Address,
  verifier: BatchVerifier,
): string {
  const how = verdict.status === 'verified' ? `via ${verdict.via}` : verdict.reason
  const heading = `${address.text}  ${verdict.status} (${how})`
  if (how === 'no-client-address') return `${heading}\n  It is not a public address, so it cannot be checked.`

  const { lists, dns } = verifier.evidenceFor(claim, address)
  const steps = [...lists.map((list) => `list     ${describeList(list)}`), ...(dns ? describeDns(dns) : [])]
  return [heading, ...steps, explain(verdict)].join('\n  ')
}

function describeList({ url, isLoaded, prefix, verifies }: ListEvidence): string {
  if (!isLoaded) return `no copy of ${url}`
  if (!prefix) return `not in ${url}`
  return `${prefix} is in ${url}${verifies ? '' : ', but the copy is too old to count'}`
}

function describeDns({ failure, hasPtr, hosts, failedCanary }: DnsEvidence): string[] {
  if (failure) return [`PTR      no answer (${failure})`]
  const names = hosts.flatMap((host) => [`PTR      ${host.name}`, `forward  ${describeForward(host)}`])
  const steps = names.length > 0 ? names : [`PTR      ${hasPtr ? 'not a well-formed host name' : 'none'}`]
  return failedCanary ? [...steps, 'DNS      also fails for a known Googlebot address, so it is not believed'] : steps
}

function describeForward({ failure, resolvesBack, addresses = [] }: Host): string {
  if (failure) return `no answer (${failure})`
  if (resolvesBack === undefined) return "not asked: the name is no crawler's"
  return `${addresses.join(', ') || 'no address'}${resolvesBack ? ', which matches' : ''}`
}

const DEEDS = { pass: 'lets it pass', block: 'blocks it as an impostor', refuse: 'refuses it' }

/** A line to follow the evidence. */
export function describeDecision({ action, rule, allowance }: Decision): string {
  const limit = allowance ? ` ${plural(allowance.perMinute, 'time')} a minute` : ''
  return `\n  Block mode ${DEEDS[action]}${limit}${rule ? `, by the rule ${show(rule)}` : ''}.`
}
