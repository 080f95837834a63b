import { hash } from 'node:crypto'
import { messageOf, printable, SECOND } from '../../../core/src/shared/index.ts'
import type { History } from '../history.ts'
import { type OpenAlert, withoutSubject } from './alerts.ts'

const TIMEOUT_MS = 15 * SECOND
const LINES_POSTED = 40

type Told = Pick<OpenAlert, 'code' | 'subject'>

/** No message shows it, since it is a secret. */
export function checkWebhook(url: string): void {
  const { protocol, username, password } = URL.canParse(url) ? new URL(url) : ({} as URL)
  if (!/^https?:$/.test(protocol) || username || password)
    throw new Error('--webhook must be an http:// or https:// URL, with no user name or password')
}

/** Posts when an alert opens or ends. What was posted is noted afterwards, so a post that fails is sent on the next run. */
export async function tellWebhook(history: History, url: string, alerts: OpenAlert[]): Promise<void> {
  const name = `webhook ${hash('sha256', url)}`
  const told = (await history.note<Told[]>(name)) ?? []
  const missingFrom = (others: Told[]) => (alert: Told) =>
    !others.some(({ code, subject }) => code === alert.code && subject === alert.subject)
  const opened = alerts.filter(missingFrom(told))
  // With no data, nothing shows that the others have ended.
  const ended = alerts.some(({ code }) => code === 'no-data') ? [] : told.filter(missingFrom(alerts))
  if (opened.length + ended.length === 0) return

  const lines = [
    ...opened.map(({ code, message }) => `Alert (${code}): ${message}`),
    ...ended.map(({ code, subject }) => `Ended (${code}): ${subject}`),
  ]
  const more = lines.length > LINES_POSTED ? [`… and ${lines.length - LINES_POSTED} more. Run "botvouch alerts".`] : []
  await post(url, {
    text: [...lines.slice(0, LINES_POSTED), ...more].map(inert).join('\n'),
    alerts: alerts.map(withoutSubject),
  })
  await history.setNote(name, [
    ...told.filter(missingFrom(ended)),
    ...opened.map(({ code, subject }) => ({ code, subject })),
  ])
}

/** A host or a bot's name is a visitor's text. In Slack, `<!channel>` calls everyone, and in other chats `@channel` does. */
const inert = (text: string): string =>
  printable(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('@', '(at)')

async function post(url: string, body: object): Promise<void> {
  const failure = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).then(
    (response) => !response.ok && `it answered ${response.status}`,
    (error) => messageOf(error.cause ?? error) || 'no connection',
  )
  if (failure) throw new Error(`the webhook failed: ${failure}. The next run posts again`)
}
