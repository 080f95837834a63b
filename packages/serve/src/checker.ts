// Forward authentication: a proxy describes a visitor's request, and lets it pass if the answer is 200.
import type { IncomingMessage } from 'node:http'
import {
  type AdapterOptions,
  Gate,
  type GateResponse,
  type GateResult,
  keepSocketsAlike,
  nodeFacts,
  nodeHeader,
  type RequestFacts,
} from '../../core/src/gate/index.ts'
import { andThen, type MaybePromise } from '../../core/src/shared/index.ts'
import { warn } from '../../terminal/src/index.ts'

/** A cache in the proxy must not give one visitor's verdict to the next. */
const PASS: GateResponse = { status: 200, headers: { 'cache-control': 'no-store' }, body: '' }

function labelled({ status, headers, body }: GateResponse, verdictStatus: string, crawler = 'none'): GateResponse {
  const labels = { 'Botvouch-Status': verdictStatus, 'Botvouch-Crawler': crawler }
  // The nginx recipe reads a body by its length.
  return { status, headers: { ...headers, ...labels, 'content-length': String(Buffer.byteLength(body)) }, body }
}

export const VISITOR: GateResponse = labelled(PASS, 'unclaimed')

function toAnswer({ verdict, response }: GateResult): GateResponse {
  if (verdict.status !== 'unclaimed') return labelled(response ?? PASS, verdict.status, verdict.crawler.id)
  // Only the doctor gets a response with no claim. A proxy would keep a 200 to itself.
  return response ? labelled({ ...response, status: 403 }, 'doctor') : VISITOR
}

export type ServeGate = Gate<IncomingMessage, 'off' | undefined>

/** The checker never publishes robots.txt, since an outage of `serve` would then stop Google's crawl. */
export class Checker {
  #gate: ServeGate
  #hasWarnedOfUri = false

  constructor(options: AdapterOptions<IncomingMessage>) {
    this.#gate = this.#gateFor(options)
  }

  get gate(): ServeGate {
    return this.#gate
  }

  /** Checks that have begun end under the old options. If these are wrong, it throws and nothing changes. */
  use(options: AdapterOptions<IncomingMessage>): void {
    this.#gate = this.#gateFor(options, this.#gate)
  }

  #gateFor(options: AdapterOptions<IncomingMessage>, replaces?: ServeGate): ServeGate {
    const maxWaitMs = options.timeoutMs as number
    const facts = (request: IncomingMessage, mode: 'off' | undefined): RequestFacts =>
      mode ? { ...nodeFacts(request), mode, maxWaitMs } : this.#forwardedFacts(request, maxWaitMs)
    return new Gate(options, { header: nodeHeader, facts }, replaces)
  }

  check(request: IncomingMessage): MaybePromise<GateResponse> {
    keepSocketsAlike(request)
    return andThen(this.#gate.check(request, undefined), toAnswer)
  }

  /** For a request that comes with no proxy. It has an answer only if it has the doctor's token. */
  async answerDoctor(request: IncomingMessage): Promise<GateResponse | undefined> {
    return (await this.#gate.check(request, 'off')).response
  }

  /** The visits have no response, since only the proxy sees the site's. */
  #forwardedFacts(request: IncomingMessage, maxWaitMs: number): RequestFacts {
    const facts = nodeFacts(request)
    const target = facts.header('x-forwarded-uri')
    if (!target && !this.#hasWarnedOfUri) {
      this.#hasWarnedOfUri = true
      warn(
        'The proxy sent no X-Forwarded-Uri, so /robots.txt is refused like any page. Have the proxy set that header.',
      )
    }
    facts.method = facts.header('x-forwarded-method') || 'GET'
    facts.target = target || '/'
    facts.host = facts.header('x-forwarded-host')
    facts.maxWaitMs = maxWaitMs
    return facts
  }
}
