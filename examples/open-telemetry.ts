// Puts each verdict on the request's span, so that a trace shows a blocked impostor too.
import { trace } from '@opentelemetry/api'
import type { ClaimedVerdict } from 'botvouch'
import { type BotvouchOptions, botvouch } from 'botvouch/express'
import express, { type Express } from 'express'

function tagSpan({ status, crawler }: ClaimedVerdict): void {
  trace.getActiveSpan()?.setAttributes({ 'bot.verdict': status, 'bot.crawler': crawler.id })
}

export function createApp(options: BotvouchOptions = {}): Express {
  const app = express()
  app.use(botvouch({ mode: 'block', trustProxy: 'loopback', onVerdict: tagSpan, ...options }))
  app.get('/', (_req, res) => res.send('Welcome'))
  return app
}
