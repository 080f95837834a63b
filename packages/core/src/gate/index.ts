// Takes a request from an adapter, and gives its verdict and perhaps a response.

export { NGINX_FORWARDED_FOR } from './address-fix.ts'
export {
  ADDRESS_HEADERS,
  type DoctorAnswer,
  type DoctorQuestion,
  encodeToken,
  QUESTION_HEADER,
  TOKEN_HEADER,
} from './doctor/protocol.ts'
export { checkDoctorToken, temporaryToken } from './doctor/token.ts'
export { Gate, type GateResult } from './gate.ts'
export { type JudgedRequest, judgedRequest, type RequestRecord, schemeOf, siteOf } from './judged-request.ts'
export { compileNoCacheFor } from './no-cache.ts'
export { type GateParts, OBSERVE, type Observer } from './observer.ts'
export { type AdapterOptions, checkMode } from './options.ts'
export type { Mode, RequestFacts } from './request-facts.ts'
export { RequestVerifier } from './request-verifier.ts'
export { compileRefusal, type GateResponse, type RefusalOptions, readLicense, UNCACHED_TEXT } from './responses.ts'
export { type AddRules, isBodyHeader, isPartialRequestHeader, mayBeBase } from './robots-publisher.ts'
export { robotsTxt } from './robots-txt.ts'
export {
  hasLostHeaders,
  keepSocketsAlike,
  nodeFacts,
  nodeHeader,
  nodeTarget,
  peerOf,
  sendTo,
  watchResponse,
} from './servers/node.ts'
export { addRulesToAnswer } from './servers/own-robots.ts'
export { toWebResponse, type WebRequest, webFacts, webHeader, webTarget, withCacheHeaders } from './servers/web.ts'
export { fromVisit } from './stored-visit.ts'
export type { Visit } from './visit.ts'
