// Lines for botvouch.yaml. The page only shows them.

import type { CrawlerFigures, Report } from '../../../analysis/src/index.ts'
import type { Category } from '../../../core/src/crawlers/index.ts'
import { printable } from '../../../core/src/shared/index.ts'
import type { Section } from '../section.ts'
import type { Block } from './view.ts'

/** A visit's line can name any crawler, and a bot chooses its own name. */
const quoted = (text: string): string =>
  /^(?!(?:true|false|null)$)[a-z][\w.-]*$/i.test(text) ? text : JSON.stringify(printable(text))

const HARM: Partial<Record<Category, string>> = {
  search: ' This takes the site out of its search.',
  ads: ' This may stop ads.',
}

export const ruleLines = ({ id, category }: CrawlerFigures): Block<Section> => ({
  kind: 'settings',
  title: 'In botvouch.yaml, under rules',
  lines: [
    [`To refuse it.${HARM[category] ?? ''}`, `${quoted(id)}: refuse`],
    ['To slow it down.', `${quoted(id)}: { perMinute: ${category === 'search' ? 600 : 30} }`],
    [`To refuse every crawler of its category.${HARM[category] ?? ''}`, `${quoted(category)}: refuse`],
  ].slice(0, HARM[category] ? 2 : 3) as [string, string][],
})

/** Empty for a name that people's browsers may send too. */
export function namingLine({ name, userAgent }: Report['otherBots'][number]): string {
  const isOwnWord =
    /^[a-z\d][\w .-]{2,59}$/i.test(name) && userAgent.includes(name) && !/^(?:mozilla|opera|language)$/i.test(name)
  return isOwnWord ? `- { token: ${quoted(name)}, operator: ${quoted(name.toLowerCase())} }` : ''
}
