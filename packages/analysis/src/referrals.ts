// Who sent a visitor. Anyone can write a referrer, so a referral is never verified.

import { siteOf } from '../../core/src/gate/index.ts'
import { escapeRegExp, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { type LoggedRequest, memoized } from '../../logs/src/index.ts'
import { fileTypeOf } from './file-type.ts'
import { isServed } from './statuses.ts'
import type { Referral } from './traffic.ts'

type Sender = Pick<Referral, 'operator' | 'source'>

/** Each host stands for its subdomains too, and the most specific wins. `*` is any country's ending. */
const HOSTS: Record<string, { ai?: string; search?: string }> = {
  openai: { ai: 'chatgpt.com chat.openai.com', search: 'openai.com' },
  perplexity: { ai: 'perplexity.ai' },
  anthropic: { ai: 'claude.ai', search: 'anthropic.com' },
  google: {
    ai: 'gemini.google.com bard.google.com notebooklm.google.com',
    search: 'google.* youtube.com com.google.android.googlequicksearchbox',
  },
  microsoft: { ai: 'copilot.microsoft.com copilot.com edgeservices.bing.com', search: 'bing.com msn.com' },
  duckduckgo: { ai: 'duck.ai', search: 'duckduckgo.com duck.com' },
  yandex: { search: 'yandex.* ya.ru' },
  baidu: { ai: 'yiyan.baidu.com', search: 'baidu.com' },
  meta: { ai: 'meta.ai', search: 'facebook.com instagram.com whatsapp.com' },
  mistral: { ai: 'chat.mistral.ai' },
  bytedance: { search: 'tiktok.com' },
  xai: { ai: 'grok.com' },
  deepseek: { ai: 'chat.deepseek.com' },
  alibaba: { ai: 'chat.qwen.ai' },
  you: { ai: 'you.com' },
  yahoo: { search: 'search.yahoo.*' },
  brave: { search: 'search.brave.com' },
  naver: { search: 'search.naver.com' },
  seznam: { search: 'search.seznam.cz' },
}
/** Assistants tag their links with these, or with their own host. */
const TAGS: Record<string, string> = { openai: 'chatgpt.com', chatgpt: 'chatgpt.com', perplexity: 'perplexity.ai' }
/** Mail, documents and sign-in live under the search engines' domains too. */
const NOT_SEARCH =
  /^(?:mail|inbox|docs|drive|disk|sites|groups|accounts|calendar|meet|keep|classroom|plus|code|translate)\.|^chat\.google\./
const COUNTRY_ENDING = /\.(?:com|[a-z]{2}|com?\.[a-z]{2})$/

const SENDERS = new Map<string, Sender>(
  Object.entries(HOSTS).flatMap(([operator, hosts]) =>
    (['ai', 'search'] as const).flatMap((source) =>
      (hosts[source]?.split(' ') ?? []).map((host) => [host, { operator, source }] as const),
    ),
  ),
)

const HOST_STARTS = new Set(
  [...SENDERS.keys()].map((host) => /(?:google|bing|openai|baidu)\.|[^*]+/.exec(host)?.[0] as string),
)

const SENDER_URL = new RegExp(
  String.raw`(?::\\?/\\?/|%3A%2F%2F)(?:[\w-]{1,63}\.){0,4}?(?:${[...HOST_STARTS].map(escapeRegExp).join('|')})`,
  'i',
)
export const TAG_PARAMETER = 'utm_source='

/** It holds for every line that may be a referral, in any format, so that most lines need no parsing. */
export const mayBeReferral = (line: string): boolean => SENDER_URL.test(line) || line.includes(TAG_PARAMETER)

const senderOfReferrer = memoized((referrer) =>
  senderAt(/^[a-z-]+:\/\/([\w.-]{1,253})(?:[:/?#]|$)/i.exec(referrer)?.[1]),
)

export const isSendersUrl = (url: string): boolean => senderOfReferrer(url) !== undefined

/** There is none for a file of another type. Visitors arrive at few pages. */
const pagePathOf = memoized((target) => {
  const path = pathOf(target)
  return fileTypeOf(path, queryOf(target)) === 'page' ? path : undefined
})

/** For a request that is no bot's. */
export function referralOf(request: LoggedRequest): Referral | undefined {
  const { method = 'GET', status, target, referrer, time } = request
  if ((method !== 'GET' && method.toUpperCase() !== 'GET') || !isServed(status) || target === undefined)
    return undefined
  const sender = (referrer && senderOfReferrer(referrer)) || senderByTag(target)
  const path = sender && pagePathOf(target)
  if (!path) return undefined
  return { time, host: siteOf(request), path, operator: sender.operator, source: sender.source, lineId: undefined }
}

function senderAt(written: string | undefined): Sender | undefined {
  const host = written?.toLowerCase()
  if (!host || NOT_SEARCH.test(host)) return undefined
  for (let rest = host; rest.includes('.'); rest = rest.slice(rest.indexOf('.') + 1)) {
    const sender = SENDERS.get(rest) ?? SENDERS.get(rest.replace(COUNTRY_ENDING, '.*'))
    if (sender) return sender
  }
  return undefined
}

/** Only assistants' tags count. A tag such as `google` or `facebook.com` marks the site's own campaign. */
function senderByTag(target: string): Sender | undefined {
  const query = (target.includes(TAG_PARAMETER) && queryOf(target)) || ''
  const tag = /(?:^|&)utm_source=([\w.-]+)(?:&|$)/.exec(query)?.[1]?.toLowerCase()
  const sender = tag ? senderAt(Object.hasOwn(TAGS, tag) ? TAGS[tag] : tag) : undefined
  return sender?.source === 'ai' ? sender : undefined
}
