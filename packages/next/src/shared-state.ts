import type { PolicyState } from '../../core/src/policy/policy.ts'
import type { AdapterOptions } from '../../core/src/policy/policy-options.ts'

const STATES = Symbol.for('botvouch.next.states')
const processWide = globalThis as { [STATES]?: Map<string, PolicyState> }
const callsInThisCopy = new Map<string, number>()

/**
 * Next.js loads the user's module once for the proxy, once for pages and once for routes, each with
 * its own copy of this package. The same call in each copy gets one cache and one set of lists.
 */
export function shareBetweenCopies(options: AdapterOptions<never>, fresh: PolicyState): PolicyState {
  const { crawlers, dns, ranges, timeoutMs, cache, store, verifier, trustProxy, ip } = options
  const servers = dns && ('resolvePtr' in dns ? 'resolver' : dns.servers)
  const fingerprint = JSON.stringify([crawlers, servers, ranges, timeoutMs, cache, trustProxy, !store, !verifier, !ip])

  // Two calls in one copy stay apart, since their functions may differ.
  const call = (callsInThisCopy.get(fingerprint) ?? 0) + 1
  callsInThisCopy.set(fingerprint, call)

  processWide[STATES] ??= new Map()
  const key = `${call} ${fingerprint}`
  const state = processWide[STATES].get(key) ?? fresh
  processWide[STATES].set(key, state)
  return state
}
