import type { SpoofedReason, UnverifiableReason, Verdict } from './verdict.ts'

const UNVERIFIABLE: Record<UnverifiableReason, string> = {
  'no-client-address': 'no public client address is known, so check that trustProxy describes your proxies',
  'untrusted-proxy': 'the address seems to belong to a proxy or CDN, so check that trustProxy covers every hop',
  'dns-timeout': 'DNS did not answer in time, so check your resolver if this lasts',
  'dns-error': 'DNS gave no answer that can be relied on, so check your resolver if this lasts',
  overloaded: 'too many look-ups were waiting, which ends when the burst of requests ends',
  'no-fresh-ranges': 'only a list from the last hour could tell, so check that downloads work',
  inconclusive: 'the address is not confirmed for it, but real requests can look like this, so treat it as a visitor',
  'no-method': 'its operator gives no way to verify it, so treat it as a visitor',
  'not-checked': 'a rule refuses that crawler, so the address was not looked up',
  'masked-address': 'the log holds only the network, and not the whole address',
  'too-old': "the request is too old to be checked against today's lists and DNS",
  'bad-signature': 'its signature could not be verified, so treat it as a visitor',
}

const SPOOFED: Record<SpoofedReason, (name: string) => string> = {
  'no-ptr': () => 'the address has no reverse DNS name',
  'wrong-host': (name) => `${name} is not one that this crawler uses`,
  'forward-mismatch': (name) => `${name} does not resolve back to the address`,
  'not-in-ranges': () => "the address is not among the operator's current ranges",
}

/** A verdict as one sentence that a site owner can act on. */
export function explain(verdict: Verdict): string {
  if (verdict.status === 'unclaimed') return 'The user agent names no enabled crawler.'
  const { crawler } = verdict
  const ip = verdict.ip || 'The request'
  switch (verdict.status) {
    case 'verified':
      if (verdict.via === 'signature')
        return `${ip} is the real ${crawler.name}: the request is signed with the operator's key.`
      return verdict.via === 'dns'
        ? `${ip} is the real ${crawler.name}: its reverse DNS name ${verdict.hostname} resolves back to it.`
        : `${ip} is the real ${crawler.name}: the address is among the operator's ranges.`
    case 'spoofed': {
      const name = verdict.hostname ? `its reverse DNS name ${verdict.hostname}` : 'its reverse DNS name'
      // A stored verdict may carry a reason from a later release.
      return `${ip} is not ${crawler.name}: ${SPOOFED[verdict.reason]?.(name) ?? verdict.reason}.`
    }
    case 'unverifiable':
      return `${ip} may or may not be ${crawler.name}: ${UNVERIFIABLE[verdict.reason] ?? verdict.reason}.`
  }
}
