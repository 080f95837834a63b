import type { Report, WasteKind } from '../../analysis/src/index.ts'
import { andSent, clip, duration, percent, plural } from '../../terminal/src/index.ts'
import type { Section } from './section.ts'

/** One thing for the site's owner to do, and the section that has the details. */
export interface Advice {
  title: string
  text: string
  section: Section['id']
}

const SLOW_MS = 1000
/** Below this share of verified requests, redirects and queries are normal. */
const NOTABLE_SHARE = 0.1

/** The most useful first. */
export function adviceFor({
  totals,
  bytes,
  crawlBudget,
  waste,
  robots,
  categories,
  responseTimes,
  actions,
}: Report): Advice[] {
  const share = (requests: number): string => percent(requests, totals.verified)
  const isNotable = (requests: number): boolean => requests > totals.verified * NOTABLE_SHARE
  const top = (kind: WasteKind): string => {
    const url = waste.urls.find((row) => row.kind === kind)?.url
    return url ? ` Start with ${clip(url, 80)}` : ''
  }
  const training = categories.find(({ category }) => category === 'ai-training')
  const trainingRequests = training ? training.verified + training.unverifiable : 0

  const all: (Advice | false)[] = [
    crawlBudget.errors > 0 && {
      title: 'Fix the errors',
      text: `${plural(crawlBudget.errors, 'request')} of real crawlers (${share(crawlBudget.errors)}) got an error.${top('error')}`,
      section: 'waste',
    },
    // With nothing verified, the "impostors" may be a proxy.
    totals.spoofed > 0 &&
      totals.verified > 0 && {
        title: 'Block the impostors',
        text: `They made ${plural(totals.spoofed, 'request')}${andSent(bytes.spoofed)}. Use block mode, or --deny-list.`,
        section: 'impostors',
      },
    isNotable(crawlBudget.redirects) && {
      title: 'Link to final URLs',
      text: `${share(crawlBudget.redirects)} of real crawlers' requests were redirected.${top('redirect')}`,
      section: 'waste',
    },
    isNotable(waste.withQuery) && {
      title: 'Check the query parameters',
      text: `${share(waste.withQuery)} of real crawlers' requests had one. Disallow those that only repeat a page.${top('query')}`,
      section: 'waste',
    },
    responseTimes !== undefined &&
      responseTimes.p95Ms > SLOW_MS && {
        title: 'Speed up the slow sections',
        text: `One response in twenty took ${duration(responseTimes.p95Ms)} or more, and crawlers slow down for a slow site.`,
        section: 'sections',
      },
    robots !== undefined &&
      robots.requests > 0 && {
        title: 'Check robots.txt',
        text: `It forbids ${plural(robots.requests, 'request')} that real crawlers made.`,
        section: 'robots',
      },
    trainingRequests > 0 &&
      !actions && {
        title: 'Decide about AI training',
        text: `Its crawlers made ${plural(trainingRequests, 'request')}. A rule can refuse them and keep search.`,
        section: 'categories',
      },
  ]
  return all.filter((advice) => advice !== false)
}
