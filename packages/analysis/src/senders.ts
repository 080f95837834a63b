import { type Claim, type Classifier, createClassifier, type SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import { botName } from './other-bots.ts'

/** What a user agent is: a crawler's claim, a bot with no row, a crawler that was not asked for, or a person. */
export type Sender = { claim: Claim; bot?: undefined } | { claim?: undefined; bot: string } | 'ignored' | 'person'

export type SenderFinder = (userAgent: string) => Sender

/** It gives the middleware's claim where that would find one. `guarded` is what the middleware checks. */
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
  return (userAgent) => {
    const claim = classify(userAgent)
    if (claim) return { claim }
    if (classifyAny?.(userAgent)) return 'ignored'
    const bot = botName(userAgent)
    return bot ? { bot } : 'person'
  }
}
