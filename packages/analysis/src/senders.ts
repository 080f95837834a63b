// Who a request is from. Logs and apps both ask here, so that their reports agree.
import { type Claim, type Classifier, createClassifier, type SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import type { RequestRecord } from '../../core/src/gate/index.ts'
import { memoize } from '../../core/src/shared/index.ts'
import { clip } from '../../terminal/src/index.ts'
import { botName, MAX_USER_AGENT_LENGTH } from './other-bots.ts'
import { type Referrer, referrerOf } from './referrals.ts'

export type Sender =
  | { kind: 'crawler'; claim: Claim; userAgent: string }
  /** A bot that is not in the crawler table. */
  | { kind: 'bot'; name: string; userAgent: string }
  /** A person whom a search engine or an assistant sent. */
  | Referrer

/** Gives nothing for any other person, and for a crawler that was not asked for. */
export type SenderFinder = (
  userAgent: string,
  request: RequestRecord & { referrer?: string | undefined },
) => Sender | undefined

/** Gives the middleware's claim where that would find one. `guarded` is what the middleware checks. */
export function claimFinder(crawlers: SelectedCrawlers, guarded: SelectedCrawlers): Classifier {
  const classify = createClassifier(crawlers)
  if (guarded === crawlers) return classify
  const classifyGuarded = createClassifier(guarded)
  return (userAgent) => classifyGuarded(userAgent) ?? classify(userAgent)
}

export function senderFinder(crawlers: SelectedCrawlers, guarded: SelectedCrawlers): SenderFinder {
  const { table, enabled } = crawlers
  const classify = claimFinder(crawlers, guarded)
  const classifyAny = enabled.length < table.rows.length ? createClassifier({ table, enabled: table.rows }) : undefined
  const byUserAgent = memoize((userAgent): Sender | 'person' | undefined => {
    const claim = classify(userAgent)
    if (claim) return { kind: 'crawler', claim, userAgent }
    if (classifyAny?.(userAgent)) return undefined
    const name = botName(userAgent)
    return name ? { kind: 'bot', name, userAgent: clip(userAgent, MAX_USER_AGENT_LENGTH) } : 'person'
  })
  return (userAgent, request) => {
    const sender = byUserAgent(userAgent)
    return sender === 'person' ? referrerOf(request) : sender
  }
}
