import { checkWebhook } from '../../history/src/index.ts'

export interface WebhookFlags {
  webhook?: string | undefined
}

/** `looks` is false where the command ends before it could look for alerts. */
export function webhookFor(flags: WebhookFlags, looks = true): string | undefined {
  if (!looks && flags.webhook !== undefined)
    throw new Error('--webhook needs --follow. After a single run, use "botvouch alerts --webhook"')
  const webhook = looks ? (flags.webhook ?? (process.env.BOTVOUCH_WEBHOOK || undefined)) : undefined
  if (webhook !== undefined) checkWebhook('--webhook', webhook)
  return webhook
}
