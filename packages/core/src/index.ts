export {
  type Category,
  type Claim,
  type CrawlerDefinition,
  type CrawlerInfo,
  type CrawlerSelection,
  classify,
  listCrawlers,
  type Purpose,
} from './crawlers/index.ts'
export { type Mode, type RefusalOptions, robotsTxt, type Visit } from './gate/index.ts'
export type { Action, RobotsOptions, Rules, SiteOptions } from './policy/index.ts'
export {
  type CacheOptions,
  type DohOptions,
  dohResolver,
  type RangeSnapshot,
  type RangesOptions,
  type Resolver,
} from './proofs/index.ts'
export type { TrustProxy } from './proxies/index.ts'
export type { Health, Store, Warning } from './shared/index.ts'
export {
  type ClaimedVerdict,
  createVerifier,
  explain,
  isVerified,
  type Signatures,
  type SpoofedReason,
  type Stats,
  type UnverifiableReason,
  type Verdict,
  type Verifier,
  type VerifierOptions,
} from './verify/index.ts'
