import { type Claim, isRelayHost } from '../crawlers/index.ts'
import { type DnsEvidence, type Host, isConfirmed } from '../proofs/index.ts'
import { isCdnHost } from '../shared/index.ts'
import type { ProofTraits } from './profile.ts'
import type { ClaimedVerdict, SpoofedReason, UnverifiableReason } from './verdict.ts'

/** All that is known about one public address. */
interface Evidence {
  ip: string
  inOwnList: boolean
  isCdnEdge: boolean
  /** The address passed on someone else's request, as X-Forwarded-For shows. */
  forwards: boolean
  inRelayList: boolean
  /** The next two facts are functions because a verified claim, the common case, does not need them. */
  inOperatorList(): boolean
  /** The crawler's pools have lists, and each was downloaded in the last hour. */
  listsAreFresh(): boolean
  isDownloading: boolean
  /** Absent where DNS is off or was not needed. */
  dns: DnsEvidence | undefined
}

/** The decision: a pure function of the evidence, in the order of docs/verdicts.md. */
export function decide(crawler: Claim, traits: ProofTraits, evidence: Evidence): ClaimedVerdict {
  const { ip, dns } = evidence
  const unverifiable = (reason: UnverifiableReason): ClaimedVerdict => ({ status: 'unverifiable', crawler, ip, reason })
  const spoofed = (reason: SpoofedReason, host?: Host): ClaimedVerdict => {
    const doubt = reasonToDoubt(reason, traits, evidence)
    return doubt
      ? unverifiable(doubt)
      : { status: 'spoofed', crawler, ip, reason, ...(host && { hostname: host.name }) }
  }

  if (isRelaying(evidence)) return unverifiable('untrusted-proxy')
  if (evidence.inOwnList) return verifiedByList(crawler, ip)
  if (evidence.isCdnEdge) return unverifiable('untrusted-proxy')
  if (!dns || !traits.usesDns)
    return evidence.listsAreFresh() ? spoofed('not-in-ranges') : unverifiable('no-fresh-ranges')

  const ownHosts = dns.hosts.filter(({ name }) => traits.isOwnHost(name))
  const proof = ownHosts.find(isConfirmed)
  if (proof) return { status: 'verified', crawler, ip, via: 'dns', hostname: proof.name }

  const failure = dns.failure ?? failureAmong(ownHosts)
  if (failure) return unverifiable(failure)
  if (ownHosts.length > 0) return spoofed('forward-mismatch', ownHosts[0])
  return dns.hasPtr ? spoofed('wrong-host', dns.hosts[0]) : spoofed('no-ptr')
}

export const verifiedByList = (crawler: Claim, ip: string): ClaimedVerdict => ({
  status: 'verified',
  crawler,
  ip,
  via: 'ranges',
})

/** Google's relay has its fetchers' addresses, but the request that it passes on is a visitor's. */
const isRelaying = ({ forwards, inRelayList, dns }: Evidence): boolean =>
  forwards && (inRelayList || (dns?.hosts ?? []).some((host) => isConfirmed(host) && isRelayHost(host.name)))

/** Checks each way in which a claim that looks spoofed could still be the real crawler's. */
function reasonToDoubt(reason: SpoofedReason, traits: ProofTraits, evidence: Evidence): UnverifiableReason | undefined {
  const hosts = evidence.dns?.hosts ?? []
  const operatorHosts = hosts.filter(({ name }) => traits.isOperatorHost(name))
  const proxyHosts = hosts.filter(({ name }) => isCdnHost(name) || (evidence.forwards && isRelayHost(name)))

  if (evidence.isDownloading) return 'no-fresh-ranges'
  if (traits.inconclusive || evidence.inOperatorList() || operatorHosts.some(isConfirmed)) return 'inconclusive'
  if (reason === 'forward-mismatch' && traits.gaps.includes('forward')) return 'inconclusive'
  if (reason === 'not-in-ranges' && traits.gaps.includes('list')) return 'inconclusive'
  if (reason === 'not-in-ranges' && traits.gaps.includes('ipv6') && evidence.ip.includes(':')) return 'inconclusive'
  if (reason === 'no-ptr' && traits.gaps.includes('ptr') && !evidence.listsAreFresh()) return 'no-fresh-ranges'
  if (proxyHosts.some(isConfirmed)) return 'untrusted-proxy'
  // This verdict rests on a fresh list, so it holds when DNS fails.
  if (reason === 'not-in-ranges') return undefined
  if (evidence.dns?.failedCanary) return 'dns-error'
  return failureAmong([...operatorHosts, ...proxyHosts])
}

const failureAmong = (hosts: Host[]): UnverifiableReason | undefined => hosts.find((host) => host.failure)?.failure
