// Who sent a visitor. Anyone can write a referrer, so a referral is never verified.

import type { RequestRecord } from '../../core/src/gate/index.ts'
import { memoize, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { fileTypeOf } from './file-type.ts'
import { REFERRING_HOSTS, type ReferralSource } from './referring-hosts.ts'
import { isServed } from './statuses.ts'

/** Who sent a visitor. */
export interface Referrer {
  kind: 'referral'
  operator: string
  source: ReferralSource
}

/** Assistants tag their links with these, or with their own host. */
const TAGS: Record<string, string> = { openai: 'chatgpt.com', chatgpt: 'chatgpt.com', perplexity: 'perplexity.ai' }
/** Mail, documents and sign-in live under the search engines' domains too. */
const NOT_SEARCH =
  /^(?:mail|inbox|docs|drive|disk|sites|groups|accounts|calendar|meet|keep|classroom|plus|code|translate)\.|^chat\.google\./
const COUNTRY_ENDING = /\.(?:com|[a-z]{2}|com?\.[a-z]{2})$/

const REFERRERS = new Map<string, Referrer>(
  Object.entries(REFERRING_HOSTS).flatMap(([operator, hosts]) =>
    (['ai', 'search', 'other'] as const).flatMap((source) =>
      (hosts[source]?.split(' ') ?? []).map((host) => [host, { kind: 'referral', operator, source }] as const),
    ),
  ),
)

const HOST_IN_URL = /^[a-z-]+:\/\/([\w.-]{1,253})(?:[:/?#]|$)/i

/** Gives nothing unless a person was served a page, as far as the status is known. */
export function referrerOf(request: RequestRecord & { referrer?: string | undefined }): Referrer | undefined {
  const { method = 'GET', status, target, referrer: url } = request
  if ((method !== 'GET' && method.toUpperCase() !== 'GET') || !isServed(status ?? 200) || target === undefined)
    return undefined
  const referrer = (url && referrerAt(HOST_IN_URL.exec(url)?.[1] ?? '')) || referrerByTag(target)
  return referrer && fileTypeOf(pathOf(target), queryOf(target)) === 'page' ? referrer : undefined
}

const referrerAt = memoize((written): Referrer | undefined => {
  const host = written.toLowerCase()
  if (NOT_SEARCH.test(host)) return undefined
  for (let rest = host; rest.includes('.'); rest = rest.slice(rest.indexOf('.') + 1)) {
    const referrer = REFERRERS.get(rest) ?? REFERRERS.get(rest.replace(COUNTRY_ENDING, '.*'))
    if (referrer) return referrer
  }
  return undefined
}, 1024)

/** Only assistants' tags count. A tag such as `google` or `facebook.com` marks the site's own campaign. */
function referrerByTag(target: string): Referrer | undefined {
  if (!target.includes('utm_source=')) return undefined
  const tag = /(?:^|&)utm_source=([\w.-]+)(?:&|$)/.exec(queryOf(target) ?? '')?.[1]?.toLowerCase() ?? ''
  const referrer = referrerAt(Object.hasOwn(TAGS, tag) ? (TAGS[tag] as string) : tag)
  return referrer?.source === 'ai' ? referrer : undefined
}
