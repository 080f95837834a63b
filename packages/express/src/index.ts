import type { NextFunction, Request, RequestHandler, Response } from 'express'
import {
  type AdapterOptions,
  addRulesToAnswer,
  Gate,
  type GateResult,
  keepSocketsAlike,
  nodeFacts,
  nodeHeader,
  nodeTarget,
  sendTo,
} from '../../core/src/gate/index.ts'
import { isPending } from '../../core/src/shared/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'

declare global {
  namespace Express {
    interface Request {
      /** Set by the botvouch middleware. */
      botVerdict: Verdict
    }
  }
}

export type BotvouchOptions = AdapterOptions<Request>

/**
 * Middleware for Express 4 and 5 that sets `req.botVerdict`.
 *
 * @example app.use(botvouch({ mode: 'block', trustProxy: 'loopback' }))
 */
export function botvouch(options: BotvouchOptions = {}): RequestHandler & { verifier: Verifier } {
  const gate = new Gate<Request, Response>(options, {
    header: nodeHeader,
    target: nodeTarget,
    facts: nodeFacts,
    seesAnswer: true,
  })

  const botvouchMiddleware: RequestHandler = (req, res, next) => {
    keepSocketsAlike(req)
    const result = gate.check(req, res)
    if (isPending(result)) applyLater(result, req, res, next)
    else apply(result, req, res, next)
  }
  return Object.assign(botvouchMiddleware, { verifier: gate.verifier })
}

function apply({ verdict, response, addRules }: GateResult, req: Request, res: Response, next: NextFunction): void {
  req.botVerdict = verdict
  if (addRules) addRulesToAnswer(req, res, addRules)
  if (response) sendTo(res, response)
  else next()
}

// A function of its own, because a closure inside the middleware would cost every request an allocation.
function applyLater(pending: Promise<GateResult>, req: Request, res: Response, next: NextFunction): void {
  pending.then((result) => apply(result, req, res, next)).catch(next)
}
