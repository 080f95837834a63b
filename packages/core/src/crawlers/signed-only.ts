import { type Crawler, toCrawler } from './crawler.ts'

/** Crawlers that send a browser's user agent, so that only a signature shows them. Rules may still name them. */
export const SIGNED_ONLY: readonly Crawler[] = (
  [
    { token: 'ChatGPT-Agent', name: 'ChatGPT agent', operator: 'openai', category: 'ai-user' },
    { token: 'Meta-Muse', name: 'Muse', operator: 'meta', category: 'ai-user' },
    { token: 'Exa-User', operator: 'exa', category: 'ai-user' },
  ] as const
).map(toCrawler)
