// botvouch/dashboard
import type { Request as ExpressRequest, RequestHandler } from 'express'
import type { FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify'
import { nodeHeader } from '../../core/src/gate/index.ts'
import { pathOf, queryOf, wrongOption } from '../../core/src/shared/index.ts'
import type { VisitHistory } from '../../history/src/index.ts'
import { type DashboardOptions, mountDashboard } from './mounted.ts'

export type { DashboardOptions }

/**
 * The dashboard as Express middleware.
 *
 * @example app.use('/admin/bots', expressDashboard(history, { allow: (req) => req.user?.isAdmin === true }))
 */
export function expressDashboard(history: VisitHistory, options: DashboardOptions<ExpressRequest>): RequestHandler {
  const answer = mountDashboard(history, options)
  return (req, res, next) => {
    const question = {
      method: req.method,
      target: req.url,
      wholePath: pathOf(req.originalUrl),
      header: (name: string) => nodeHeader(req, name),
    }
    answer(req, question)
      .then(({ status, headers, body }) => res.status(status).set(headers).end(body))
      .catch(next)
  }
}

export type FastifyDashboardOptions = DashboardOptions<FastifyRequest> & { history: VisitHistory }

/**
 * The dashboard as a Fastify plugin.
 *
 * @example await app.register(fastifyDashboard, { prefix: '/admin/bots', history, allow: (request) => isAdmin(request) })
 */
export const fastifyDashboard: FastifyPluginAsync<FastifyDashboardOptions> = async (app, given) => {
  // Fastify hands a plugin its own options too.
  const { history, prefix, logLevel, logSerializers, ...options } = given as typeof given &
    Record<'prefix' | 'logLevel' | 'logSerializers', unknown>
  const answer = mountDashboard(history, options)
  async function handler(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const { method, url, params, raw } = request
    const target = `/${(params as { '*'?: string })['*'] ?? ''}?${queryOf(url) ?? ''}`
    const { status, headers, body } = await answer(request, {
      method,
      target,
      wholePath: pathOf(url),
      header: (name) => nodeHeader(raw, name),
    })
    return reply.code(status).headers(headers).send(body)
  }
  app.get('/', handler).get('/*', handler)
}

export type FetchDashboardOptions<Asking = Request> = DashboardOptions<Asking> & {
  /** Where the page is, such as `'/admin/bots'`. */
  path: string
}

/**
 * The dashboard as a route handler, for Next.js and Hono.
 *
 * @example export const GET = fetchDashboard(history, { path: '/admin/bots', allow: async () => isAdmin(await auth()) })
 */
export function fetchDashboard<Asking extends Request = Request>(
  history: VisitHistory,
  given: FetchDashboardOptions<Asking>,
): (request: Asking) => Promise<Response> {
  const { path, ...options } = given ?? {}
  const answer = mountDashboard(history, options)
  if (typeof path !== 'string' || !path.startsWith('/'))
    throw wrongOption('path', path, "Give the page's path, such as '/admin/bots'.")
  const base = path.replace(/\/+$/, '')
  return async (request) => {
    const { pathname, search } = new URL(request.url)
    const below = `${pathname}/`.startsWith(`${base}/`) ? pathname.slice(base.length) || '/' : '/outside'
    const question = {
      method: request.method,
      target: below + search,
      wholePath: pathname,
      header: (name: string) => request.headers.get(name),
    }
    const { status, headers, body } = await answer(request, question)
    return new Response(request.method === 'HEAD' ? null : body, { status, headers })
  }
}
