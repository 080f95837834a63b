// Addresses, time, warnings, option checks, and what differs by runtime.

export { type Address, networkOf, parseAddress, parseBareAddress, reverseName, withoutPort } from './address.ts'
export { Caches } from './caches.ts'
export { dnsError, isDefiniteNo, METHODS, type NativeDns, type Query, type RecordType } from './dns-query.ts'
export { booleanFromText, listFromText, numberFromText } from './from-text.ts'
export { readText } from './http.ts'
export { andThen, isPending, type MaybePromise } from './maybe-promise.ts'
export { detached, memoize } from './memoize.ts'
export { nearestName } from './nearest.ts'
export { isCdnEdge, isCdnHost, isCloudflare, isPublic, LOOPBACK, PRIVATE } from './networks.ts'
export {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkKeys,
  checkMethods,
  checkOneOf,
  checkSecureUrl,
  checkStrings,
  isRecord,
  type KeysOf,
  WrongOption,
  wrongOption,
} from './option-checks.ts'
export { toPrefixSet } from './prefix-list.ts'
export { type Prefix, PrefixSet, parsePrefix } from './prefixes.ts'
export { canonicalUrl, maskedQuery, pathOf, queryOf, siteName, withoutOrigin } from './request-target.ts'
export { nativeDns } from './runtime/node.ts'
export { createStoreCaller, type Store, type StoreCaller, storeWaitMs } from './store.ts'
export { escapeRegExp, messageOf, printable, show } from './text.ts'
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
} from './time.ts'
export { callSafely, createWarn, type Health, type Warn, type Warning, type WarningCode } from './warnings.ts'
