import type { Category, Crawler, Purpose } from './crawler.ts'

/** A row of the table of built-in crawlers. */
export interface CrawlerInfo {
  id: string
  name: string
  operator: string
  category: Category
  purpose: Purpose
  robotsTokens: readonly string[]
  /** The URLs of its published lists. If these and the next two are empty, it cannot be verified. */
  lists: string[]
  hosts: string[]
  prefixes: string[]
  /** The crawler can be verified, but is never spoofed. */
  inconclusive: boolean
  /** The token exists only for robots.txt. No real request sends it. */
  controlOnly: boolean
  /** The operator's page about it. */
  docs?: string
}

export function describeCrawler(crawler: Crawler): CrawlerInfo {
  const { id, name, operator, category, purpose, robotsTokens, pools, docs } = crawler
  return {
    id,
    name,
    operator,
    category,
    purpose,
    robotsTokens,
    lists: pools.flatMap((pool) => pool.list ?? []),
    hosts: pools.flatMap((pool) => pool.hosts ?? []),
    prefixes: pools.flatMap((pool) => pool.prefixes ?? []),
    inconclusive: crawler.inconclusive ?? false,
    controlOnly: crawler.controlOnly ?? false,
    ...(docs && { docs }),
  }
}
