import { type Address, andThen, type MaybePromise } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import type { Client, Connection } from './client-address.ts'
import { forwardsForAnother, otherClients } from './forwarding-headers.ts'
import type { Trust } from './trust-proxy.ts'

/** Gives the verdict on one address for the request's claim. `forwards` says that it passed on someone else's request. */
export type VerifyAddress = (address: Address | undefined, forwards: boolean) => MaybePromise<ClaimedVerdict>

/** So that forged headers cannot cause many look-ups. */
const MAX_OTHER_CLIENTS = 3

/**
 * The verdict on a request's client, with the forgotten-proxy guard. If `trustProxy` lacks a proxy, that
 * proxy is taken for the client, and the real crawler's address is still in a forwarding header.
 * So a claim is `spoofed` only if it would be spoofed from those addresses too.
 */
export function guardedVerdict(
  trust: Trust,
  connection: Connection,
  client: Client,
  verify: VerifyAddress,
): MaybePromise<ClaimedVerdict> {
  return andThen(verify(client.address, forwardsForAnother(connection, client)), (verdict) => {
    if (verdict.status !== 'spoofed' || trust.skipGuard) return verdict
    const others = otherClients(connection, client).slice(0, MAX_OTHER_CLIENTS)
    if (others.length === 0) return verdict

    return Promise.all(others.map((address) => verify(address, false))).then((verdicts): ClaimedVerdict => {
      if (verdicts.every(({ status }) => status === 'spoofed')) return verdict
      return { status: 'unverifiable', crawler: verdict.crawler, ip: verdict.ip, reason: 'untrusted-proxy' }
    })
  })
}
