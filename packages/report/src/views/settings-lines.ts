// Lines for botvouch.yaml. The page only shows them.

import type { CrawlerFigures, Report } from '../../../analysis/src/index.ts'
import type { Category } from '../../../core/src/crawlers/index.ts'
import { printable } from '../../../core/src/shared/index.ts'
import { plural } from '../../../terminal/src/index.ts'
import type { Section } from '../section.ts'
import type { Block } from './view.ts'

/** A visit's line can name any crawler, and a bot chooses its own name. */
const quoted = (text: string): string =>
  /^(?!(?:true|false|null)$)[a-z][\w.-]*$/i.test(text) ? text : JSON.stringify(printable(text))

/** A site needs these crawlers, so no line is offered that would turn them away. */
const NEEDED: Category[] = ['search', 'ads', 'inspection']
/** Any other category also holds something that a site may rely on, such as Google's check of its ownership. */
const SAFE_TO_REFUSE: Category[] = ['ai-training', 'seo']
const NAMED = 3

export const RULES_TITLE = 'For botvouch.yaml, under rules. They act only with "mode: block".'

/** Says what a rule for these crawlers would have refused in the period. */
export function wouldRefuse(crawlers: CrawlerFigures[]): string {
  const requests = crawlers.reduce((sum, { verified, unverifiable }) => sum + verified + unverifiable, 0)
  const names = crawlers
    .slice(0, NAMED)
    .map(({ name }) => name)
    .join(', ')
  if (requests === 0) return 'No such request came in this period.'
  return `In this period: ${plural(requests, 'request')} of ${names}${crawlers.length > NAMED ? ` and ${crawlers.length - NAMED} more` : ''}.`
}

export function ruleLines(crawler: CrawlerFigures, { crawlers }: Report): Block<Section> | false {
  const { id, category, operator } = crawler
  if (NEEDED.includes(category) || (operator === 'google' && !SAFE_TO_REFUSE.includes(category))) return false
  const lines: [string, string][] = [
    [`To refuse it. ${wouldRefuse([crawler])}`, `${quoted(id)}: refuse`],
    ['To refuse what it asks beyond 30 requests in a minute.', `${quoted(id)}: { perMinute: 30 }`],
  ]
  if (SAFE_TO_REFUSE.includes(category))
    lines.push([
      `To refuse its whole category. ${wouldRefuse(crawlers.filter((other) => other.category === category))}`,
      `${quoted(category)}: refuse`,
    ])
  return { kind: 'settings', title: RULES_TITLE, lines }
}

/** Empty for a name that people's browsers and apps may send too. */
export function namingLine({ name, userAgent }: Pick<Report['otherBots'][number], 'name' | 'userAgent'>): string {
  const saysBot = /(?<!cu)bot|crawl|spider|scan|fetch|monitor/i.test(name) && name.length >= 6
  const isOwnProduct =
    userAgent.startsWith(name) &&
    !/^(?:mozilla|opera|dalvik|okhttp|safari|mobile|language)|cfnetwork|android|iphone/i.test(userAgent)
  const isSafe = /^[a-z\d][\w .-]{3,59}$/i.test(name) && userAgent.includes(name) && (saysBot || isOwnProduct)
  return isSafe ? `- { token: ${quoted(name)}, operator: ${quoted(name.toLowerCase())} }` : ''
}
