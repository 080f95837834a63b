import type { Claim } from '../crawlers/index.ts'

export type SpoofedReason = 'no-ptr' | 'wrong-host' | 'forward-mismatch' | 'not-in-ranges'

export type UnverifiableReason =
  | 'no-client-address'
  | 'untrusted-proxy'
  | 'dns-timeout'
  | 'dns-error'
  | 'overloaded'
  | 'no-fresh-ranges'
  | 'inconclusive'
  | 'no-method'
  | 'not-checked'
  | 'masked-address'
  | 'too-old'
  | 'bad-signature'

/** Plain JSON. `reason` and `via` may gain values in later releases; `status` never does. */
export type Verdict =
  | { status: 'unclaimed' }
  | { status: 'verified'; crawler: Claim; ip: string; via: 'ranges' | 'dns' | 'signature'; hostname?: string }
  | { status: 'spoofed'; crawler: Claim; ip: string; reason: SpoofedReason; hostname?: string }
  | { status: 'unverifiable'; crawler: Claim; ip?: string; reason: UnverifiableReason }

export type ClaimedVerdict = Exclude<Verdict, { status: 'unclaimed' }>

export interface VerdictCounts {
  verified: number
  spoofed: number
  unverifiable: number
  dnsQueries: number
  cacheHits: number
}

export const UNCLAIMED: Verdict = Object.freeze({ status: 'unclaimed' })
