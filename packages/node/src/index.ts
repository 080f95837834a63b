import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Http2ServerRequest, Http2ServerResponse } from 'node:http2'
import {
  type AdapterOptions,
  addRulesToAnswer,
  Gate,
  type GateResponse,
  keepSocketsAlike,
  nodeFacts,
  nodeHeader,
  nodeTarget,
  sendTo,
} from '../../core/src/gate/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'

type Request = IncomingMessage | Http2ServerRequest

export type BotvouchOptions = AdapterOptions<Request>

export interface Bots {
  verifier: Verifier
  /**
   * Checks a request, and never rejects. If `done` is true, the request has been answered, so stop.
   * Without `res`, as in an upgrade, nothing is sent: write `response` to the socket yourself.
   */
  check(
    req: Request,
    res?: ServerResponse | Http2ServerResponse,
  ): Promise<
    { verdict: Verdict; done: false; response?: undefined } | { verdict: Verdict; done: true; response: GateResponse }
  >
}

/**
 * For `node:http`, `node:http2`, and any framework that shows their request and response. Call it once.
 *
 * @example
 * const { verdict, done } = await bots.check(req, res)
 * if (done) return
 */
export function botvouch(options: BotvouchOptions = {}): Bots {
  const gate = new Gate<IncomingMessage, ServerResponse | undefined>(options, {
    header: nodeHeader,
    target: nodeTarget,
    facts: nodeFacts,
    seesAnswer: true,
  })

  return {
    verifier: gate.verifier,
    async check(req, given) {
      // HTTP/2's request and response have all that the gate uses of HTTP/1's.
      const res = given as ServerResponse | undefined
      keepSocketsAlike(req as IncomingMessage)
      const { verdict, response, addRules } = await gate.check(req as IncomingMessage, res)
      if (addRules && res) addRulesToAnswer(req as IncomingMessage, res, addRules)
      if (!response) return { verdict, done: false }
      if (res) sendTo(res, response)
      return { verdict, done: true, response }
    },
  }
}
