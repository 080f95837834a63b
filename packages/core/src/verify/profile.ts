import { type Crawler, compileMasks, type HostTest, type OperatorPools, type Pool } from '../crawlers/index.ts'
import type { AddressList, ListCatalog } from '../proofs/index.ts'

/** How a crawler can be recognised. */
export interface ProofTraits {
  /** The crawler has host masks. Without them, only its lists can verify it. */
  usesDns: boolean
  isOwnHost: HostTest
  /** Matches the host names of all the operator's pools. */
  isOperatorHost: HostTest
  inconclusive: boolean
  gaps: NonNullable<Pool['gaps']>
}

/** A row of the crawler table, compiled. */
export interface CrawlerProfile extends ProofTraits {
  hasMethod: boolean
  ownLists: AddressList[]
  /** The lists of all the operator's pools, its own included. */
  operatorLists: AddressList[]
  customerLists: AddressList[]
}

export const hostTestFor = (pools: readonly Pool[]): HostTest =>
  compileMasks([...new Set(pools.flatMap(({ hosts = [] }) => hosts))])

export function compileProfile(crawler: Crawler, operator: OperatorPools, catalog: ListCatalog): CrawlerProfile {
  const { pools, inconclusive = false } = crawler
  const hasMethod = pools.length > 0
  // With no method, no list could change its verdict.
  const listsOf = (some: readonly Pool[]): AddressList[] =>
    hasMethod ? [...new Set(some.flatMap((pool) => catalog.of(pool)))] : []
  return {
    hasMethod,
    inconclusive,
    gaps: pools.flatMap(({ gaps = [] }) => gaps),
    usesDns: pools.some(({ hosts }) => hosts !== undefined),
    isOwnHost: hostTestFor(pools),
    isOperatorHost: hostTestFor(operator.pools),
    ownLists: listsOf(pools),
    operatorLists: listsOf(operator.pools),
    customerLists: listsOf(operator.customerPools),
  }
}
