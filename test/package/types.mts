// Types that must compile. This file is never run.
import type * as core from 'botvouch'
import { botvouch } from 'botvouch/fetch'

export type Named = [
  core.CacheOptions,
  core.CrawlerSelection,
  core.DohOptions,
  core.Mode,
  core.Purpose,
  core.RangesOptions,
  core.SpoofedReason,
  core.Stats,
  core.TrustProxy,
  core.UnverifiableReason,
]

export const idOf = (visit: core.Visit): string => visit.verdict.crawler.id
// @ts-expect-error the claim keeps its type
export const wrong = (visit: core.Visit): number => visit.verdict.crawler.id

botvouch({ allow: async () => true, onVisit: ({ verdict }) => console.log(verdict.crawler.name) })
