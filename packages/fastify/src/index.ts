import type {
  HookHandlerDoneFunction as Done,
  FastifyInstance,
  FastifyPluginAsync,
  FastifyReply,
  FastifyRequest,
  RegisterOptions,
} from 'fastify'
import fastifyPlugin from 'fastify-plugin'
import {
  type AdapterOptions,
  addRulesToAnswer,
  Gate,
  type GateResult,
  keepSocketsAlike,
  type Mode,
  nodeFacts,
  nodeHeader,
  nodeTarget,
} from '../../core/src/gate/index.ts'
import { isPending } from '../../core/src/shared/index.ts'
import type { Verdict, Verifier } from '../../core/src/verify/index.ts'
import { checkRouteSetting, routeMode } from './route-setting.ts'

declare module 'fastify' {
  interface FastifyInstance {
    /** Set by the botvouch plugin. */
    botvouch: { verifier: Verifier }
  }
  interface FastifyRequest {
    /** Set by the botvouch plugin. */
    botVerdict: Verdict
  }
  interface FastifyContextConfig {
    /** `false` skips this route, so its requests are `unclaimed`. `{ mode }` overrides the plugin's mode. */
    botvouch?: false | { mode?: Mode }
  }
}

export type BotvouchOptions = AdapterOptions<FastifyRequest>

async function plugin(app: FastifyInstance, given: BotvouchOptions & RegisterOptions): Promise<void> {
  // Fastify hands a plugin its own options too.
  const { prefix, logLevel, logSerializers, ...options } = given
  const gate: Gate<FastifyRequest, FastifyReply> = new Gate(options, {
    header: nodeHeader,
    target: nodeTarget,
    seesAnswer: true,
    facts(request, reply) {
      const facts = nodeFacts(request.raw, reply.raw)
      facts.mode = routeMode(request.routeOptions, options, gate.judge.warn)
      return facts
    },
  })
  if (!app.hasRequestDecorator('botVerdict')) app.decorateRequest('botVerdict')
  // Not decorate(), which throws if the plugin is registered twice.
  app.botvouch = { verifier: gate.verifier }

  app.addHook('onClose', async () => gate.observer?.flush())
  app.addHook('onRoute', ({ url, config }) => checkRouteSetting(url, config?.botvouch, options))
  app.addHook('onRequest', (request, reply, done) => {
    keepSocketsAlike(request.raw)
    const result = gate.check(request, reply)
    if (isPending(result)) applyLater(result, reply, done)
    else apply(result, reply, done)
  })
}

function apply({ verdict, response, addRules }: GateResult, reply: FastifyReply, done: Done): void {
  reply.request.botVerdict = verdict
  if (addRules) addRulesToAnswer(reply.request.raw, reply.raw, addRules)
  if (response) reply.code(response.status).headers(response.headers).send(response.body)
  else done()
}

// A function of its own, because a closure inside the hook would cost every request an allocation.
function applyLater(pending: Promise<GateResult>, reply: FastifyReply, done: Done): void {
  pending.then((result) => apply(result, reply, done)).catch(done)
}

/**
 * A plugin for Fastify 5 that sets `request.botVerdict`.
 *
 * @example await app.register(botvouch, { mode: 'block', trustProxy: 'loopback' })
 */
export const botvouch: FastifyPluginAsync<BotvouchOptions> = fastifyPlugin(plugin, { name: 'botvouch', fastify: '5.x' })
