import type { CrawlerInfo } from '../../core/src/crawlers/index.ts'
import { table } from '../../terminal/src/index.ts'

export function renderCrawlers(crawlers: CrawlerInfo[]): string {
  return table([['Id', 'Operator', 'Category', 'Proved by', 'An impostor is'], ...crawlers.map(toRow)])
}

function toRow({ id, operator, category, lists, hosts, prefixes, inconclusive }: CrawlerInfo): string[] {
  const methods = Object.entries({ list: lists, DNS: hosts, addresses: prefixes }).filter(
    ([, values]) => values.length > 0,
  )
  if (methods.length === 0) return [id, operator, category, 'nothing', 'unverifiable']
  return [
    id,
    operator,
    category,
    methods.map(([method]) => method).join(', '),
    inconclusive ? 'inconclusive' : 'spoofed',
  ]
}
