import { type CrawlerInfo, describeCrawler } from '../../../core/src/crawlers/index.ts'
import { print, table, toJson } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'

export function crawlers(flags: CommonFlags): void {
  const described = crawlersIn(flags).enabled.map(describeCrawler)
  const heading = ['Id', 'Operator', 'Category', 'Proved by', 'An impostor is']
  print(flags.json ? toJson(described, 2) : table([heading, ...described.map(toRow)]))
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
