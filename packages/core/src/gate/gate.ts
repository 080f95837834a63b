import { builtInTable, type Claim, type Classifier, classify } from '../crawlers/index.ts'
import { checkRuleKeys, compilePolicy, readRules, searchWarning, withRuledCrawlers } from '../policy/index.ts'
import { andThen, type MaybePromise } from '../shared/index.ts'
import {
  type ClaimedVerdict,
  createVerifier,
  type Judge,
  judgeOf,
  proofOf,
  registerCrawlers,
  SIGNATURE_AGENT_HEADER,
  type SignatureProof,
  signedClaim,
  UNCLAIMED,
  type Verdict,
  type Verifier,
} from '../verify/index.ts'
import { Admission } from './admission.ts'
import { TOKEN_HEADER } from './doctor/protocol.ts'
import { DoctorResponder } from './doctor/responder.ts'
import { compileNoCacheFor, NO_CACHE_HEADERS } from './no-cache.ts'
import { type AdapterOptions, checkAdapterOptions, verifierOptionsIn } from './options.ts'
import type { RequestFacts, RequestReader } from './request-facts.ts'
import { type RequestClaim, RequestVerifier } from './request-verifier.ts'
import { type GateResponse, responseFor } from './responses.ts'
import { startVisit } from './visit.ts'

export interface GateResult {
  verdict: Verdict
  /** If there is one, the adapter sends it and the app does not get the request. */
  response?: GateResponse
  /** Cache headers for the app's response. There are none if the adapter lets the gate set them itself. */
  headers?: Record<string, string>
}

const NO_CLAIM: GateResult = Object.freeze({ verdict: UNCLAIMED })

/** Everything that adapters have in common. A request goes in, and its verdict and perhaps a response come out. */
export class Gate<Request, Context> {
  readonly verifier: Verifier
  readonly judge: Judge
  readonly #classify: Classifier
  readonly #reader: RequestReader<Request, Context>
  readonly #options: AdapterOptions<Request>
  readonly #requestVerifier: RequestVerifier<Request>
  readonly #doctor: DoctorResponder<Request> | undefined
  readonly #signatures: SignatureProof | undefined
  readonly #admission: Admission<Request>
  readonly #isPrivileged: (verdict: ClaimedVerdict) => boolean

  constructor(options: AdapterOptions<Request>, reader: RequestReader<Request, Context>) {
    checkAdapterOptions(options)
    const rules = readRules(options.rules === undefined ? {} : options.rules)
    this.verifier =
      options.verifier === undefined
        ? createVerifier({
            ...verifierOptionsIn(options),
            crawlers: withRuledCrawlers(options.crawlers, rules, builtInTable()),
          })
        : options.verifier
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
    const crawlers = {
      table: table.with(signers.filter(({ id }) => !table.get(id))),
      enabled: [...enabled, ...signers],
    }
    this.#classify = this.judge.settings.classify
    checkRuleKeys(rules, 'rules', crawlers)
    const policy = compilePolicy(rules, typeof options.allow === 'function' ? undefined : options.allow)
    this.#admission = new Admission(this.judge, this.#requestVerifier, policy, options.allow)
    const warning = searchWarning(rules, enabled)
    if (warning) this.judge.warn('search-refused', warning)
    this.#isPrivileged = compileNoCacheFor(options.noCacheFor, crawlers.table)
    registerCrawlers(signers)
    if (this.#signatures) this.judge.signatureProofs.add(this.#signatures)
  }

  /** Never throws or rejects. A request with no claim costs no promise and no allocation. */
  check(request: Request, context: Context): MaybePromise<GateResult> {
    const doctor = this.#doctor
    if (doctor?.accepts(this.#reader.header(request, TOKEN_HEADER))) return this.#answerDoctor(doctor, request, context)
    const claim = this.#claimOf(request)
    return claim ? this.#checkClaim(claim, request, context) : NO_CLAIM
  }

  /** The verdict alone, with no response and no visit. */
  async verdict(request: Request, context: Context): Promise<Verdict> {
    const claim = this.#claimOf(request)
    if (!claim) return UNCLAIMED
    const facts = await this.#reader.facts(request, context)
    return this.#requestVerifier.verify(claim, this.#requestVerifier.clientOf(request, facts), facts)
  }

  async #answerDoctor(doctor: DoctorResponder<Request>, request: Request, context: Context): Promise<GateResult> {
    return { verdict: UNCLAIMED, response: await doctor.respond(request, await this.#reader.facts(request, context)) }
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
      const { mode: usualMode = 'report', onVisit } = this.#options
      const mode = facts.mode ?? usualMode
      if (mode === 'off') return NO_CLAIM
      const reportVisit = onVisit && startVisit(facts, onVisit, this.judge.warn)

      return andThen(this.#admission.decide(claim, request, facts, mode), ({ verdict, action }) => {
        const blocked = mode === 'block' && action !== 'pass'
        reportVisit?.({ verdict, action, blocked })
        return blocked ? { verdict, response: responseFor(action) } : this.#pass(verdict, facts)
      })
    })
  }

  #pass(verdict: ClaimedVerdict, { forbidCaching }: RequestFacts): GateResult {
    if (!this.#isPrivileged(verdict)) return { verdict }
    forbidCaching?.()
    return forbidCaching ? { verdict } : { verdict, headers: { ...NO_CACHE_HEADERS } }
  }
}
