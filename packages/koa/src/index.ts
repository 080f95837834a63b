import type { Context, Middleware } from 'koa'
import {
  type AdapterOptions,
  addRulesToAnswer,
  Gate,
  keepSocketsAlike,
  nodeFacts,
  nodeHeader,
} from '../../core/src/gate/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'

declare module 'koa' {
  interface DefaultState {
    /** Set by the botvouch middleware. */
    botVerdict: Verdict
  }
}

export type BotvouchOptions = AdapterOptions<Context>

/**
 * Middleware for Koa 2 and 3 that sets `ctx.state.botVerdict`.
 *
 * @example app.use(botvouch({ mode: 'block', trustProxy: 'loopback' }))
 */
export function botvouch(options: BotvouchOptions = {}): Middleware & { verifier: Verifier } {
  const gate = new Gate<Context, undefined>(options, {
    header: ({ req }, name) => nodeHeader(req, name),
    target: ({ originalUrl }) => originalUrl,
    seesAnswer: true,
    // In a mounted app, `req.url` lacks the path that the app is mounted on.
    facts: ({ req, res, originalUrl }) => ({ ...nodeFacts(req, res), target: originalUrl }),
  })

  const botvouchMiddleware: Middleware = async (ctx, next) => {
    keepSocketsAlike(ctx.req)
    const { verdict, response, addRules } = await gate.check(ctx, undefined)
    ctx.state.botVerdict = verdict
    if (addRules) addRulesToAnswer(ctx.req, ctx.res, addRules)
    if (!response) return next()
    ctx.status = response.status
    ctx.set(response.headers)
    ctx.body = response.body
  }
  return Object.assign(botvouchMiddleware, { verifier: gate.verifier })
}
