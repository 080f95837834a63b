import type { Context, MiddlewareHandler } from 'hono'
import { type AdapterOptions, Gate, keepSocketsAlike, withCacheHeaders } from '../../core/src/gate/index.ts'
import { isPending } from '../../core/src/shared/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'
import { askingForWholeFile, withRules } from './own-robots.ts'
import { honoFacts, honoHeader, nodeRequestOf } from './runtime.ts'

declare module 'hono' {
  interface ContextVariableMap {
    /** Set by the botvouch middleware. */
    botVerdict: Verdict
  }
}

export type BotvouchOptions = AdapterOptions<Context>

/**
 * Middleware for Hono that sets `c.get('botVerdict')`. It finds the socket's address on Node, Bun and Deno.
 *
 * @example app.use(botvouch({ mode: 'block', trustProxy: 'loopback' }))
 */
export function botvouch(options: BotvouchOptions = {}): MiddlewareHandler & { verifier: Verifier } {
  const gate = new Gate<Context, undefined>(options, {
    header: honoHeader,
    target: ({ req }) => req.url,
    facts: honoFacts,
    seesAnswer: true,
  })

  const botvouchMiddleware: MiddlewareHandler = async (c, next) => {
    const incoming = nodeRequestOf(c)
    if (incoming) keepSocketsAlike(incoming)
    const result = gate.check(c, undefined)
    const { verdict, response, headers, addRules } = isPending(result) ? await result : result
    c.set('botVerdict', verdict)
    if (response) return c.newResponse(response.body, response.status as 403, response.headers)
    if (addRules) c.req.raw = askingForWholeFile(c.req.raw)
    await next()
    if (addRules) replaceResponse(c, await withRules(c.res, addRules))
    if (headers) replaceResponse(c, withCacheHeaders(c.res, headers))
  }
  return Object.assign(botvouchMiddleware, { verifier: gate.verifier })
}

function replaceResponse(c: Context, response: Response): void {
  // Otherwise Hono copies the old response's headers over the new one's.
  c.res = undefined
  c.res = response
}
