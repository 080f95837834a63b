// What the other packages may use besides index.ts. None of it is public, so it may change in any release.
export { type Classifier, createClassifier } from './crawlers/classify.ts'
export { CATEGORIES, type Crawler, type ListSource, operator, PURPOSES } from './crawlers/crawler.ts'
export { describeCrawler } from './crawlers/list.ts'
export { compileAccess } from './crawlers/robots/match.ts'
export { MAX_ROBOTS_BYTES, parseRobots } from './crawlers/robots/parse.ts'
export { checkRuleKeys, type RuleSet, readRules, ruleFor, searchWarning } from './crawlers/rules.ts'
export { listsFor, selectCrawlers } from './crawlers/select.ts'
export { SIGNED_ONLY } from './crawlers/signed-only.ts'
export { CRAWLERS } from './crawlers/table.ts'
export { actionFor, isRobotsTxt } from './gate/action.ts'
export { NGINX_FORWARDED_FOR } from './gate/address-fix.ts'
export {
  ADDRESS_HEADERS,
  type DoctorAnswer,
  type DoctorQuestion,
  encodeToken,
  QUESTION_HEADER,
  TOKEN_HEADER,
} from './gate/doctor/protocol.ts'
export { checkDoctorToken } from './gate/doctor/token.ts'
export { Gate, type GateResult } from './gate/gate.ts'
export { type AdapterOptions, checkMode } from './gate/options.ts'
export { type Client, type Connection, findClient } from './gate/proxies/client-address.ts'
export { otherClients } from './gate/proxies/forwarding-headers.ts'
export { guardedVerdict } from './gate/proxies/guard.ts'
export { CLOUDFLARE_HEADER, compileTrust, PLATFORM_HEADERS, type Trust } from './gate/proxies/trust-proxy.ts'
export type { RequestFacts, ResponseFacts } from './gate/request-facts.ts'
export { type GateResponse, UNCACHED_TEXT } from './gate/responses.ts'
export { hasLostHeaders, nodeFacts, nodeHeader, peerOf, sendTo } from './gate/servers/node.ts'
export { toWebResponse, type WebRequest, webFacts, webHeader, withCacheHeaders } from './gate/servers/web.ts'
export { type DnsEvidence, type Host, toHostName } from './proofs/dns/evidence.ts'
export { SERVER } from './proofs/dns/name-server.ts'
export { serverBehind, toServerAddress } from './proofs/dns/resolver.ts'
export { type ListCopy, nextCopy } from './proofs/ranges/copy.ts'
export { downloadList } from './proofs/ranges/download.ts'
export { checkSnapshot, copyIn, toSnapshotEntry } from './proofs/ranges/snapshot.ts'
export { type Address, parseAddress, parseBareAddress, reverseName, withoutPort } from './shared/address.ts'
export { listFromText } from './shared/from-text.ts'
export { readText } from './shared/http.ts'
export { andThen, isPending, type MaybePromise } from './shared/maybe-promise.ts'
export { isCdnEdge, isCloudflare, isPublic } from './shared/networks.ts'
export {
  checkFunction,
  checkKeys,
  checkOneOf,
  checkSecureUrl,
  checkStrings,
  isRecord,
  type KeysOf,
  wrongOption,
} from './shared/option-checks.ts'
export { maskedQuery, pathOf, queryOf, withoutOrigin } from './shared/request-target.ts'
export { escapeRegExp, messageOf, printable, show } from './shared/text.ts'
export {
  DAY,
  type Deadline,
  deadlineIn,
  HOUR,
  isRecent,
  LATE,
  MINUTE,
  SECOND,
  type TimeLimit,
  timeLeft,
  type WaitUntil,
  within,
} from './shared/time.ts'
export type { Warn } from './shared/warnings.ts'
export { type BatchVerifier, createBatchVerifier, type ListEvidence } from './verify/batch.ts'
export { DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS } from './verify/options.ts'
export {
  type LoadedDirectory,
  type ReadHeader,
  type SharePart,
  SIGNATURE_AGENT_HEADER,
  type Signature,
  type SignatureProof,
  type SignedRequest,
  toSignatures,
} from './verify/signature-proof.ts'
export type { ClaimedVerdict } from './verify/verdict.ts'
export { VerifierCore } from './verify/verifier-core.ts'
