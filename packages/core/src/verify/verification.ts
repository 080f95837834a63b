import type { Claim } from '../crawlers/index.ts'
import type { AddressList, DnsChecker, DnsEvidence } from '../proofs/index.ts'
import {
  type Address,
  andThen,
  DAY,
  HOUR,
  isCdnEdge,
  LATE,
  type MaybePromise,
  type TimeLimit,
  timeLeft,
  within,
} from '../shared/index.ts'
import { decide, verifiedByList } from './decide.ts'
import type { CrawlerProfile } from './profile.ts'
import type { ClaimedVerdict } from './verdict.ts'

export interface ClaimToVerify {
  claim: Claim
  profile: CrawlerProfile
  /** A public address. */
  address: Address
  /** The lists of Google's relay. They are given only if the address forwards someone else's request. */
  relayLists: AddressList[] | undefined
  dns: DnsChecker | undefined
  limit: TimeLimit
}

/** Gathers evidence, the cheapest first, until `decide` has enough. It never rejects. */
export function resolveVerdict(given: ClaimToVerify): MaybePromise<ClaimedVerdict> {
  const { claim, profile, address, relayLists, limit } = given
  const isListed = isInOwnList(given)
  // An unlisted address may be new, so it makes the list due sooner.
  for (const list of profile.ownLists) {
    list.noteUse?.()
    list.refresh(isListed ? DAY : HOUR, limit.waitUntil)
  }
  if (isListed && !relayLists) return verifiedByList(claim, address.text)
  return profile.usesDns && !isListed ? askDns(given) : conclude(given)
}

/** The verdict that the loaded lists and the cache give. It starts no download and no look-up. */
export function knownVerdict(given: ClaimToVerify): ClaimedVerdict {
  const { claim, profile, address, dns } = given
  const evidence = dns?.cached(address)
  const verdict = decideOn(given, evidence)
  const lacksDns = profile.usesDns && dns !== undefined && (!evidence || evidence.uncheckedServer !== undefined)
  const isOpen =
    verdict.status === 'spoofed' ? lacksDns : verdict.status === 'unverifiable' && verdict.reason === 'no-fresh-ranges'
  return isOpen ? { status: 'unverifiable', crawler: claim, ip: address.text, reason: 'not-checked' } : verdict
}

function askDns(given: ClaimToVerify): MaybePromise<ClaimedVerdict> {
  const found = isCdnEdge(given.address) ? undefined : given.dns?.evidenceOn(given.address, given.limit)
  return andThen(found, (evidence) => conclude(given, evidence))
}

/** Unless the claim is verified, this waits for each further piece of evidence that could change the verdict. */
function conclude(given: ClaimToVerify, evidence?: DnsEvidence): MaybePromise<ClaimedVerdict> {
  const verdict = decideOn(given, evidence)
  if (verdict.status === 'verified') return verdict
  const { profile, address, relayLists, dns, limit } = given

  const downloads = refreshAll(profile.operatorLists, limit)
  if (downloads.length > 0) {
    return within(timeLeft(limit.deadline), Promise.race(downloads)).then((outcome) =>
      outcome === LATE ? decideOn(given, evidence, true) : conclude(given, evidence),
    )
  }
  const mayBeRelay = relayLists !== undefined && verdict.reason !== 'untrusted-proxy'
  if (verdict.status !== 'spoofed' && !mayBeRelay) return verdict

  const optionalDownloads = refreshAll([...profile.customerLists, ...(relayLists ?? [])], limit)
  // A crawler with no host masks needs DNS only now, to tell a proxy from an impostor.
  if (dns && !evidence) return askDns(given)
  if (dns && evidence?.uncheckedServer && verdict.status === 'spoofed' && profile.usesDns) {
    return dns.afterCanary(address, evidence, limit).then((checked) => conclude(given, checked))
  }
  if (optionalDownloads.length === 0) return verdict
  // An optional list can only add doubt, so one that is late changes nothing.
  return within(timeLeft(limit.deadline), Promise.all(optionalDownloads)).then(() => decideOn(given, evidence))
}

function decideOn(given: ClaimToVerify, dns: DnsEvidence | undefined, isDownloading = false): ClaimedVerdict {
  const { claim, profile, address, relayLists } = given
  const { ownLists, operatorLists, customerLists } = profile
  const mayHold = (lists: AddressList[]): boolean => lists.some((list) => list.mayHold(address))
  return decide(claim, profile, {
    ip: address.text,
    inOwnList: isInOwnList(given),
    isCdnEdge: isCdnEdge(address),
    forwards: relayLists !== undefined,
    inRelayList: relayLists !== undefined && mayHold(relayLists),
    inOperatorList: () => mayHold(operatorLists) || mayHold(customerLists),
    listsAreFresh: () => ownLists.length > 0 && ownLists.every((list) => list.isFresh()),
    isDownloading,
    dns,
  })
}

const isInOwnList = ({ profile, address }: ClaimToVerify): boolean =>
  profile.ownLists.some((list) => list.verifies(address))

const refreshAll = (lists: AddressList[], { waitUntil }: TimeLimit): Promise<void>[] =>
  lists.flatMap((list) => list.refresh(HOUR, waitUntil) ?? [])
