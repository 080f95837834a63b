import {
  builtInTable,
  type Claim,
  type Classifier,
  classify,
  rememberingClaims,
  withSigners,
} from '../crawlers/index.ts'
import {
  checkRuleKeys,
  compilePolicy,
  isRobotsTxt,
  type Policy,
  type SitePolicy,
  searchWarning,
  siteFor,
  withRuledCrawlers,
} from '../policy/index.ts'
import { andThen, type Caches, type MaybePromise } from '../shared/index.ts'
import {
  type ClaimedVerdict,
  compileSettings,
  Judge,
  judgeOf,
  proofOf,
  registerCrawlers,
  SIGNATURE_AGENT_HEADER,
  type SignatureProof,
  signedClaim,
  UNCLAIMED,
  type Verdict,
  type Verifier,
  verifierOf,
} from '../verify/index.ts'
import { Admission, allowHook } from './admission.ts'
import { TOKEN_HEADER } from './doctor/protocol.ts'
import { DoctorResponder } from './doctor/responder.ts'
import { callHook } from './hooks.ts'
import { compileNoCacheFor, NO_CACHE_HEADERS } from './no-cache.ts'
import { type Observer, observerFor } from './observer.ts'
import { type AdapterOptions, checkAdapterOptions, verifierOptionsIn } from './options.ts'
import { RateLimit } from './rate-limit.ts'
import type { RequestFacts, RequestReader } from './request-facts.ts'
import { type RequestClaim, RequestVerifier } from './request-verifier.ts'
import { BLOCKED, compileRefusal, type GateResponse, limited, readLicense } from './responses.ts'
import { type AddRules, type Publication, publications } from './robots-publisher.ts'
import { startVisit } from './visit.ts'

export interface GateResult {
  verdict: Verdict
  /** If there is one, the adapter sends it and the app does not get the request. */
  response?: GateResponse
  /** Cache headers for the app's response. There are none if the adapter lets the gate set them itself. */
  headers?: Record<string, string>
  /** If there is one, the app answers this request for /robots.txt, and the adapter changes that answer with it. */
  addRules?: AddRules
}

const NO_CLAIM: GateResult = Object.freeze({ verdict: UNCLAIMED })

/** Everything that adapters have in common. A request goes in, and its verdict and perhaps a response come out. */
export class Gate<Request, Context> {
  readonly verifier: Verifier
  readonly judge: Judge
  readonly policy: Policy
  readonly observer: Observer<Request, Context> | undefined
  readonly #refusal: GateResponse
  readonly #robotsFiles: Map<SitePolicy, Publication>
  readonly #rateLimit: RateLimit
  readonly #classify: Classifier
  readonly #reader: RequestReader<Request, Context>
  readonly #options: AdapterOptions<Request>
  readonly #requestVerifier: RequestVerifier<Request>
  readonly #doctor: DoctorResponder<Request> | undefined
  readonly #signatures: SignatureProof | undefined
  readonly #admission: Admission<Request>
  readonly #isPrivileged: (verdict: ClaimedVerdict) => boolean

  /** A gate with new settings takes over the caches and the counts of the one that it `replaces`. */
  constructor(
    options: AdapterOptions<Request>,
    reader: RequestReader<Request, Context>,
    replaces?: Gate<Request, Context>,
  ) {
    checkAdapterOptions(options)
    const policy = compilePolicy(options)
    const license = readLicense(options.license)
    this.policy = policy
    this.#refusal = compileRefusal(options.refusal, license)
    this.verifier =
      options.verifier === undefined ? ownVerifier(options, policy, replaces?.judge.caches) : options.verifier
    this.judge = judgeOf(this.verifier)
    this.#reader = reader
    this.#options = { ...options }
    this.#requestVerifier = new RequestVerifier(this.judge, options)
    if (options.doctorToken !== undefined) {
      this.#doctor = new DoctorResponder(options, this.verifier, this.#requestVerifier)
    }
    this.#signatures = options.signatures === undefined ? undefined : proofOf(options.signatures)
    const { table, enabled } = this.judge.settings.crawlers
    const signers = this.#signatures?.signers ?? []
    const crawlers = withSigners({ table, enabled }, signers)
    this.#classify = rememberingClaims(this.judge.settings.classify)
    checkRuleKeys(policy, 'rules', crawlers)
    const { target, seesAnswer = false } = reader
    this.#robotsFiles = target ? publications(policy, { table, license, warn: this.judge.warn, seesAnswer }) : new Map()
    this.#rateLimit = new RateLimit(this.judge, replaces ? replaces.#rateLimit : undefined)
    const allow = typeof options.allow === 'function' ? options.allow : undefined
    this.#admission = new Admission(policy, this.#requestVerifier, this.#rateLimit, allowHook(this.judge.warn, allow))
    const warning = searchWarning(policy, enabled)
    if (warning) this.judge.warn('search-refused', warning)
    this.#isPrivileged = compileNoCacheFor(options.noCacheFor, crawlers.table)
    registerCrawlers(signers)
    if (this.#signatures) this.judge.signatureProofs.add(this.#signatures)
    this.#signatures?.useCaches(this.judge.caches)
    this.observer = observerFor({ reader, judge: this.judge, options })
  }

  /** Never throws or rejects. A request with no claim costs no promise and no allocation. */
  check(request: Request, context: Context): MaybePromise<GateResult> {
    const token = this.#doctor && this.#reader.header(request, TOKEN_HEADER)
    return token ? this.#checkWithToken(token, request, context) : this.#checkRequest(request, context)
  }

  #checkRequest(request: Request, context: Context): MaybePromise<GateResult> {
    const claim = this.#claimOf(request)
    if (!claim) this.observer?.unclaimed(request, context)
    if (this.#robotsFiles.size > 0 && this.#reader.target?.(request)?.includes('/robots.txt'))
      return this.#publish(claim, request, context)
    return claim ? this.#checkClaim(claim, request, context) : NO_CLAIM
  }

  /** The verdict alone, with no response and no visit. */
  async verdict(request: Request, context: Context): Promise<Verdict> {
    const claim = this.#claimOf(request)
    if (!claim) return UNCLAIMED
    const facts = await this.#reader.facts(request, context)
    return this.#requestVerifier.verify(claim, this.#requestVerifier.clientOf(request, facts), facts)
  }

  async #checkWithToken(token: string, request: Request, context: Context): Promise<GateResult> {
    const doctor = this.#doctor
    if (!doctor || !(await doctor.accepts(token))) return this.#checkRequest(request, context)
    return { verdict: UNCLAIMED, response: await doctor.respond(request, await this.#reader.facts(request, context)) }
  }

  async #publish(claim: RequestClaim | undefined, request: Request, context: Context): Promise<GateResult> {
    const { method, target, host, mode } = await this.#reader.facts(request, context)
    const result = claim ? await this.#checkClaim(claim, request, context) : NO_CLAIM
    const isAsked = (method === 'GET' || method === 'HEAD') && isRobotsTxt(target) && mode !== 'off'
    return { ...result, ...(isAsked && this.#robotsFiles.get(siteFor(this.policy, host))) }
  }

  #claimOf(request: Request): RequestClaim | undefined {
    const claim = this.#classify(this.#reader.header(request, 'user-agent'))
    const agent = this.#signatures && this.#reader.header(request, SIGNATURE_AGENT_HEADER)
    return agent ? this.#withSignature(claim, agent, request) : claim
  }

  #withSignature(claim: Claim | undefined, agent: string, request: Request): RequestClaim | undefined {
    const header = (name: string): string | undefined => this.#reader.header(request, name)
    const signature = this.#signatures?.read(agent, header)
    return signature ? signedClaim(signature, header('user-agent') ?? '', claim, classify) : claim
  }

  #checkClaim(claim: RequestClaim, request: Request, context: Context): MaybePromise<GateResult> {
    return andThen(this.#reader.facts(request, context), (facts) => {
      const { mode: usualMode = 'report', onVisit, onVerdict } = this.#options
      const mode = facts.mode ?? usualMode
      if (mode === 'off') return NO_CLAIM
      const reportVisit = onVisit && startVisit(facts, onVisit, this.judge.warn)
      const record = this.observer?.claimed(request, facts)

      return andThen(this.#admission.decide(claim, request, facts, mode), ({ verdict, action, rule }) => {
        const blocked = mode === 'block' && action !== 'pass'
        record?.({ verdict, blocked })
        if (onVerdict) callHook(this.judge.warn, 'onVerdict', () => onVerdict(verdict, request))
        reportVisit?.({ verdict, action, ...(rule && { rule }), blocked })
        if (!blocked) return this.#pass(verdict, facts)
        return { verdict, response: action === 'refuse' ? this.#refusal : action === 'limit' ? limited() : BLOCKED }
      })
    })
  }

  #pass(verdict: ClaimedVerdict, { forbidCaching }: RequestFacts): GateResult {
    if (!this.#isPrivileged(verdict)) return { verdict }
    forbidCaching?.()
    return forbidCaching ? { verdict } : { verdict, headers: { ...NO_CACHE_HEADERS } }
  }
}

function ownVerifier(options: AdapterOptions<never>, policy: Policy, caches: Caches | undefined): Verifier {
  const table = builtInTable()
  const crawlers = withRuledCrawlers(options.crawlers, policy, table)
  return verifierOf(new Judge(compileSettings({ ...verifierOptionsIn(options), crawlers }, table), caches))
}
