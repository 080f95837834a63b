import { type Claim, createClassifier, type SelectedCrawlers } from '../../core/src/crawlers/index.ts'
import { botName } from './other-bots.ts'

/** What a user agent is: a crawler's claim, a bot with no row, a crawler that was not asked for, or a person. */
export type Sender = { claim: Claim; bot?: undefined } | { claim?: undefined; bot: string } | 'ignored' | 'person'

export type SenderFinder = (userAgent: string) => Sender

export function senderFinder({ table, enabled }: SelectedCrawlers): SenderFinder {
  const classify = createClassifier({ table, enabled })
  const classifyAny = enabled.length < table.rows.length ? createClassifier({ table, enabled: table.rows }) : undefined
  return (userAgent) => {
    const claim = classify(userAgent)
    if (claim) return { claim }
    if (classifyAny?.(userAgent)) return 'ignored'
    const bot = botName(userAgent)
    return bot ? { bot } : 'person'
  }
}
