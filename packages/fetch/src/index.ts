import { type AdapterOptions, Gate, toWebResponse, webFacts, webHeader, webTarget } from '../../core/src/gate/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'

export type BotvouchOptions = AdapterOptions<Request>

export interface CheckContext {
  /** The socket's address, where the runtime gives one. */
  peer?: string | null | undefined
  /** Keeps a download or a store write alive after the response: `(work) => ctx.waitUntil(work)`. */
  waitUntil?: ((work: Promise<unknown>) => void) | undefined
}

export interface Bots {
  verifier: Verifier
  /**
   * Checks a request, and never rejects. If there is a `response`, send it instead of your own.
   * If there are `headers`, which come from `noCacheFor`, set each of them on your own response.
   */
  check(
    request: Request,
    context?: CheckContext,
  ): Promise<{ verdict: Verdict; response?: Response; headers?: Record<string, string> }>
}

const PASS_PEER = "Pass the socket's address to check() as peer, or set trustProxy to your platform's name."

/** For anything that handles a standard `Request`: Hono, Workers, Bun, Deno. Call it once, not for each request. */
export function botvouch(options: BotvouchOptions = {}): Bots {
  const gate = new Gate<Request, CheckContext | undefined>(options, {
    header: webHeader,
    target: webTarget,
    facts: (request, { peer, waitUntil } = {}) => ({
      ...webFacts(request, peer ?? undefined),
      waitUntil,
      missingPeerFix: PASS_PEER,
    }),
  })

  return {
    verifier: gate.verifier,
    async check(request, context) {
      const { response, ...result } = await gate.check(request, context)
      return response ? { ...result, response: toWebResponse(response) } : result
    },
  }
}
