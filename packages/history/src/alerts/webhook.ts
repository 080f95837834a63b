import { hash } from 'node:crypto'
import { messageOf, printable, SECOND } from '../../../core/src/shared/index.ts'
import type { TimeZone } from '../../../logs/src/index.ts'
import type { History } from '../history.ts'
import { withoutSubject } from './alert.ts'
import { type News, tellNews } from './news.ts'

const TIMEOUT_MS = 15 * SECOND

interface Service {
  /** Matches the host and the path. */
  url: RegExp
  /** In characters of its text, with room to spare. */
  maxLength: number
  /** Makes a log's text plain text there, which calls nobody and links nowhere. */
  escape(text: string): string
  body(text: string, news: News): object
}

/** In Slack, `<!channel>` calls everyone, and in chats that copy its form `@channel` does. */
const slackEscape = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('@', '(at)')

const SERVICES: Service[] = [
  {
    url: /^hooks\.slack(?:-gov)?\.com\//,
    maxLength: 12_000,
    escape: slackEscape,
    body: (text) => ({ text, mrkdwn: false, unfurl_links: false }),
  },
  {
    // With /slack at its end, Discord's URL takes Slack's form.
    url: /^(?:\w+\.)?discord(?:app)?\.com\/api\/(?!.*\/slack$)/,
    maxLength: 1900,
    escape: (text) => text.replace(/[\\*_~`|<>[\]@]/g, '\\$&'),
    body: (content) => ({ content, allowed_mentions: { parse: [] } }),
  },
  {
    url: /^[^/]*\.(?:logic\.azure\.com|api\.powerplatform\.com|webhook\.office\.com)\//,
    maxLength: 6000,
    // A TextRun knows no Markdown and no mentions.
    escape: (text) => text,
    body(text) {
      const body = text
        .split('\n')
        .map((line) => ({ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: line }] }))
      const content = { type: 'AdaptiveCard', version: '1.2', body }
      return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] }
    },
  },
  {
    url: /^chat\.googleapis\.com\//,
    maxLength: 3900,
    // Google Chat has no escape for `<users/all>` or `<url|text>`, and refuses any field that it does not know.
    escape: (text) => text.replaceAll('<', '‹').replaceAll('>', '›'),
    body: (text) => ({ text }),
  },
  {
    url: /^/,
    maxLength: 12_000,
    escape: slackEscape,
    body: (text, { open }) => ({ text, alerts: open.map(withoutSubject) }),
  },
]

/** No message shows it, since it is a secret. */
export function checkWebhook(name: string, url: unknown): void {
  const { protocol, username, password } = typeof url === 'string' && URL.canParse(url) ? new URL(url) : ({} as URL)
  if (!/^https?:$/.test(protocol) || username || password)
    throw new TypeError(`botvouch: ${name} must be an http:// or https:// URL, with no user name or password`)
}

export const tellWebhook = (history: History, url: string, at: number, zone: TimeZone): Promise<void> =>
  tellNews(history, `webhook ${hash('sha256', url)}`, at, zone, (news) => post(url, webhookBody(url, news)))

export function webhookBody(url: string, news: News): object {
  const { hostname, pathname } = new URL(url)
  const service = SERVICES.find((each) => each.url.test(hostname + pathname)) as Service
  const lines = [
    ...news.opened.map(({ code, message }) => `Alert (${code}): ${message}`),
    ...news.ended.map(({ code, message }) => `Ended (${code}): ${message}`),
  ].map((line) => service.escape(printable(line)).slice(0, service.maxLength))
  let length = 0
  const fitting = lines.filter((line) => {
    length += line.length + 1
    return length <= service.maxLength + 1
  })
  const more =
    fitting.length < lines.length ? [`… and ${lines.length - fitting.length} more. Run "botvouch alerts".`] : []
  return service.body([...fitting, ...more].join('\n'), news)
}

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
  if (failure) throw new Error(`the webhook failed: ${failure}. The next look posts again`)
}
