import { describeCrawler } from '../../../core/src/crawlers/index.ts'
import { renderCrawlers } from '../../../report/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import type { CommonFlags } from '../flags.ts'
import { settingsFor } from '../settings.ts'

export async function crawlers(flags: CommonFlags): Promise<void> {
  const described = (await settingsFor(flags)).crawlers.enabled.map(describeCrawler)
  print(flags.json ? toJson(described, 2) : renderCrawlers(described))
}
