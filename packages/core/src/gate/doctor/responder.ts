import { isRelayHost } from '../../crawlers/index.ts'
import { isConfirmed } from '../../proofs/index.ts'
import type { TrustProxy } from '../../proxies/index.ts'
import { type Address, deadlineIn, isCdnHost, isPublic, LATE, SECOND, within } from '../../shared/index.ts'
import { judgeOf, type Verifier } from '../../verify/index.ts'
import type { AdapterOptions } from '../options.ts'
import type { RequestFacts } from '../request-facts.ts'
import type { RequestVerifier } from '../request-verifier.ts'
import { type GateResponse, UNCACHED_TEXT } from '../responses.ts'
import { ADDRESS_HEADERS, type DoctorAnswer, type DoctorQuestion, encodeToken, QUESTION_HEADER } from './protocol.ts'
import { checkDoctorToken, isSameToken, isTemporaryToken } from './token.ts'

const MAX_LOOK_UP_MS = 5 * SECOND

/** Answers `botvouch doctor` with what the app saw of its request. */
export class DoctorResponder<Request> {
  readonly #token: string
  readonly #trustProxy: TrustProxy | undefined
  readonly #hasIpOption: boolean
  readonly #verifier: Verifier
  readonly #requestVerifier: RequestVerifier<Request>

  constructor(options: AdapterOptions<Request>, verifier: Verifier, requestVerifier: RequestVerifier<Request>) {
    checkDoctorToken('doctorToken', options.doctorToken)
    this.#token = options.doctorToken
    this.#trustProxy = options.trustProxy
    this.#hasIpOption = options.ip !== undefined
    this.#verifier = verifier
    this.#requestVerifier = requestVerifier
  }

  async accepts(token: string): Promise<boolean> {
    return isSameToken(token, encodeToken(this.#token)) || isTemporaryToken(token, this.#token)
  }

  async respond(request: Request, facts: RequestFacts): Promise<GateResponse> {
    const question = facts.header(QUESTION_HEADER) as DoctorQuestion | undefined
    const { address } = this.#requestVerifier.clientOf(request, facts)
    const slow = question === 'health' && (await within(facts.maxWaitMs ?? Infinity, this.#slowChecks(address)))
    const answer: DoctorAnswer = {
      botvouchDoctor: 1,
      id: crypto.randomUUID(),
      address: address?.text,
      peer: facts.peer,
      headers: headersIn(facts),
      trustProxy: this.#trustProxy,
      hasIpOption: this.#hasIpOption,
      addressFix: this.#requestVerifier.addressFix(facts),
      ...(slow !== LATE && slow),
    }
    return {
      status: question === 'refusal' ? 403 : 200,
      // No stronger than a refusal's, so that a cache which would keep a refusal keeps this too.
      headers: {
        ...UNCACHED_TEXT,
        'content-type': 'application/json',
        'x-content-type-options': 'nosniff',
      },
      body: JSON.stringify(answer),
    }
  }

  async #slowChecks(address: Address | undefined): Promise<Pick<DoctorAnswer, 'health' | 'isProxyByName'>> {
    const judge = judgeOf(this.#verifier)
    const limit = { deadline: deadlineIn(MAX_LOOK_UP_MS) }
    const lookUp = address && isPublic(address) ? judge.dns?.evidenceOn(address, limit) : undefined
    const [health, evidence] = await Promise.all([this.#verifier.health(), lookUp])
    const names = evidence?.hosts.filter(isConfirmed).map(({ name }) => name) ?? []
    return { health, isProxyByName: names.some((name) => isCdnHost(name) || isRelayHost(name)) }
  }
}

function headersIn({ header, forwardedFor }: RequestFacts): Record<string, string> {
  // Not the header itself, which Next.js fills in where none arrived.
  const read = (name: string): string | undefined => (name === 'x-forwarded-for' ? forwardedFor : header(name))
  const entries = ['user-agent', ...ADDRESS_HEADERS].map((name) => [name, read(name)])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}
