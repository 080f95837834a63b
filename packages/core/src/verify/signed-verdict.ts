import { type Claim, type Classifier, claimOf } from '../crawlers/index.ts'
import { type Address, type MaybePromise, type TimeLimit, timeLeft, type Warn, within } from '../shared/index.ts'
import type { Signature, SignedRequest } from './signature-proof.ts'
import type { ClaimedVerdict } from './verdict.ts'

/** A request that names a known signer. */
export interface SignedClaim {
  signature: Signature
  signer: Claim
  /** The crawler that a valid signature proves. */
  credited: Claim
  /** What the user agent claims, if anything. */
  claimed: Claim | undefined
}

export function signedClaim(
  signature: Signature,
  userAgent: string,
  claimed: Claim | undefined,
  classifyAny: Classifier,
): SignedClaim {
  const signer = claimOf(signature.signer, userAgent)
  // A signer counts whatever `crawlers` says, and so do the other crawlers of its operator.
  const named = claimed ?? classifyAny(userAgent)
  // The user agent is not signed, and the users of an agent can choose it.
  const isSibling =
    named?.operator.toLowerCase() === signer.operator.toLowerCase() && signer.purpose !== 'user-triggered'
  return { signature, signer, credited: isSibling ? named : signer, claimed }
}

interface Given {
  request: SignedRequest
  address: Address | undefined
  limit: TimeLimit
  warn: Warn
  verifyByAddress: (claim: Claim) => MaybePromise<ClaimedVerdict>
}

/** A signature only upgrades: if it fails, a claim gets the verdict that it would have had without it. */
export async function signedVerdict(
  { signature, signer, credited, claimed }: SignedClaim,
  { request, address, limit, warn, verifyByAddress }: Given,
): Promise<ClaimedVerdict> {
  let started: MaybePromise<ClaimedVerdict> | undefined
  async function isValidAfter(download: Promise<void> | undefined): Promise<boolean> {
    if (download) {
      // DNS runs beside a download, so that a forged header and a silent directory cannot use up its time.
      started = claimed && verifyByAddress(claimed)
      await within(timeLeft(limit.deadline), download)
    }
    return signature.isValid(request)
  }

  const download = limit.noLookUp ? undefined : signature.awaitKeys(limit, warn)
  const isValid = await isValidAfter(download)
  const retry = isValid || download || limit.noLookUp ? undefined : signature.awaitNewKeys(limit, warn)
  if (isValid || (retry && (await isValidAfter(retry)))) {
    return { status: 'verified', crawler: credited, ip: address?.text ?? '', via: 'signature' }
  }
  if (claimed) return started ?? verifyByAddress(claimed)
  const reason = limit.noLookUp ? 'not-checked' : 'bad-signature'
  return { status: 'unverifiable', crawler: signer, ...(address && { ip: address.text }), reason }
}
