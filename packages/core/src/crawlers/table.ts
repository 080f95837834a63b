import { AI_OPERATORS } from './ai.ts'
import type { Crawler } from './crawler.ts'
import { GOOGLE } from './google.ts'
import { SEARCH_ENGINES } from './search.ts'
import { SEO_AND_SOCIAL } from './seo-and-social.ts'

export const CRAWLERS: readonly Crawler[] = [...GOOGLE, ...SEARCH_ENGINES, ...AI_OPERATORS, ...SEO_AND_SOCIAL]
