import { describeCrawler } from '../../../core/src/crawlers/index.ts'
import { renderCrawlers } from '../../../report/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'

export function crawlers(flags: CommonFlags): void {
  const described = crawlersIn(flags).enabled.map(describeCrawler)
  print(flags.json ? toJson(described, 2) : renderCrawlers(described))
}
