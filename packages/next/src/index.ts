import type { NextFetchEvent, NextRequest } from 'next/server.js'
import {
  type AdapterOptions,
  Gate,
  toWebResponse,
  webHeader,
  webTarget,
  withCacheHeaders,
} from '../../core/src/gate/index.ts'
import { checkFunction } from '../../core/src/shared/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'
import { shareBetweenCopies } from './shared-state.ts'
import { stampedFacts } from './stamp.ts'

export type BotvouchOptions = AdapterOptions<NextRequest, { headers: Headers }>

// biome-ignore lint/suspicious/noConfusingVoidType: a proxy that only continues returns nothing, as in Next.js's own type
type ProxyResult = Response | null | undefined | void

export interface Bots {
  verifier: Verifier
  /** The function to export from `proxy.ts` or `middleware.ts`. Yours runs for each request that is not blocked. */
  proxy(
    next?: (request: NextRequest, event: NextFetchEvent) => ProxyResult | Promise<ProxyResult>,
  ): (request: NextRequest, event: NextFetchEvent) => Promise<Response | undefined>
  /**
   * The verdict in a page or route. It is checked again, because a header that carried it could be forged.
   * Give the request where you have it, since most signatures cover its method and path.
   */
  verdict(request: Headers | Request): Promise<Verdict>
}

/** What `NextResponse.next()` returns. Importing that would load Next.js wherever this module is loaded. */
const goOn = (): Response => new Response(null, { headers: { 'x-middleware-next': '1' } })

/**
 * For Next.js 15 and 16.
 *
 * @example
 * export const bots = botvouch({ mode: 'block', trustProxy: 'vercel' })
 * export const proxy = bots.proxy()
 */
export function botvouch(options: BotvouchOptions = {}): Bots {
  const gate = new Gate<NextRequest, NextFetchEvent | undefined>(options, {
    header: webHeader,
    target: webTarget,
    facts: async (request, event) => ({
      ...(await stampedFacts(request)),
      waitUntil: (work) => event?.waitUntil?.(work),
    }),
  })
  shareBetweenCopies(gate.judge)

  return {
    verifier: gate.verifier,
    proxy(next) {
      checkFunction('the argument of proxy()', next)
      return async (request, event) => {
        const { response, headers } = await gate.check(request, event)
        if (response) return toWebResponse(response)
        const own = (await next?.(request, event)) ?? undefined
        return headers ? withCacheHeaders(own ?? goOn(), headers) : own
      }
    },
    verdict(given) {
      // A page knows only its headers, and those are all that the `ip` option may read.
      const request = 'url' in given ? given : { headers: given, method: '', url: '/' }
      return gate.verdict(request as NextRequest, undefined)
    },
  }
}
