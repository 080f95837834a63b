import type { Claim, CrawlerTable } from '../crawlers/index.ts'
import { type AddressList, type DnsEvidence, isConfirmed, isSettled } from '../proofs/index.ts'
import {
  type Address,
  HOUR,
  isCdnEdge,
  isPublic,
  type MaybePromise,
  type Prefix,
  parsePrefix,
} from '../shared/index.ts'
import { verifiedByList } from './decide.ts'
import { Judge } from './judge.ts'
import type { VerifierOptions } from './options.ts'
import { compileSettings } from './settings.ts'
import type { ClaimedVerdict } from './verdict.ts'

/** What one of a crawler's lists says about an address. */
export interface ListEvidence {
  url: string | undefined
  isLoaded: boolean
  /** The prefix that holds the address. */
  prefix: string | undefined
  /** False also if the copy is too old to count. */
  verifies: boolean
}

/** Verifies many claims while no visitor waits. It waits for downloads, and is never `overloaded`. */
export interface BatchVerifier {
  verify(claim: Claim, address: Address | undefined, forwards?: boolean): MaybePromise<ClaimedVerdict>
  /** For an anonymised address, of which only the network is known. That proves a claim only if all of it is listed. */
  verifyNetwork(claim: Claim, address: Address, prefixLength: number): MaybePromise<ClaimedVerdict>
  /** What the verdict that was just given rests on. */
  evidenceFor(claim: Claim, address: Address): { lists: ListEvidence[]; dns: DnsEvidence | undefined }
  /** Keeps the addresses that surely belong to no operator and no CDN, and counts the lists that it could not load. */
  findUnrelated(addresses: Address[]): Promise<{ unrelated: Address[]; missingLists: number }>
}

const LOOK_UPS_AT_ONCE = 1000

export function createBatchVerifier(options: VerifierOptions, table: CrawlerTable): BatchVerifier {
  const judge = new Judge(compileSettings(options, table, { isBatch: true }))
  const loadedOperators = new Set<string>()

  /** Lists come first, because they save a look-up for every real crawler. */
  function afterLists(claim: Claim, next: () => MaybePromise<ClaimedVerdict>): MaybePromise<ClaimedVerdict> {
    if (loadedOperators.has(claim.operator)) return next()
    const { hasMethod, operatorLists } = judge.profileOf(claim)
    if (!hasMethod) return next()
    return load(operatorLists).then(() => {
      loadedOperators.add(claim.operator)
      return next()
    })
  }

  function networkVerdict(claim: Claim, address: Address, prefixLength: number): ClaimedVerdict {
    const { hasMethod, ownLists } = judge.profileOf(claim)
    const network = parsePrefix(`${address.text}/${prefixLength}`) as Prefix
    if (ownLists.some((list) => list.verifies(address) && list.prefixes?.covers(network)))
      return verifiedByList(claim, address.text)
    return {
      status: 'unverifiable',
      crawler: claim,
      ip: address.text,
      reason: hasMethod ? 'masked-address' : 'no-method',
    }
  }

  async function isUnrelated(address: Address, allLists: AddressList[]): Promise<boolean> {
    if (!isPublic(address) || isCdnEdge(address) || allLists.some((list) => list.mayHold(address))) return false
    const dns = await judge.dns?.evidenceOn(address, judge.timeLimit())
    return dns !== undefined && isSettled(dns) && !dns.hosts.some(isConfirmed)
  }

  return {
    verify(claim, address, forwards) {
      const verify = (): MaybePromise<ClaimedVerdict> => judge.verify(claim, address, judge.timeLimit(), forwards)
      return address && isPublic(address) ? afterLists(claim, verify) : verify()
    },

    verifyNetwork: (claim, address, prefixLength) =>
      afterLists(claim, () => networkVerdict(claim, address, prefixLength)),

    evidenceFor: (claim, address) => ({
      lists: judge.profileOf(claim).ownLists.map((list) => ({
        url: list.url,
        isLoaded: list.prefixes !== undefined,
        prefix: list.prefixes?.find(address),
        verifies: list.verifies(address),
      })),
      dns: judge.dns?.cached(address),
    }),

    async findUnrelated(addresses) {
      if (addresses.length === 0) return { unrelated: [], missingLists: 0 }
      const allLists = judge.lists.all()
      await load(allLists)
      const unrelated: Address[] = []
      for (let at = 0; at < addresses.length; at += LOOK_UPS_AT_ONCE) {
        const some = addresses.slice(at, at + LOOK_UPS_AT_ONCE)
        const answers = await Promise.all(some.map((address) => isUnrelated(address, allLists)))
        unrelated.push(...some.filter((_, index) => answers[index]))
      }
      return { unrelated, missingLists: allLists.filter(({ prefixes }) => !prefixes).length }
    },
  }
}

const load = (lists: AddressList[]): Promise<unknown> => Promise.all(lists.map((list) => list.refresh(HOUR)))
