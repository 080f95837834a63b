import { type Command, InvalidArgumentError } from 'commander'
import { builtInTable, type SelectedCrawlers, selectCrawlers } from '../../core/src/crawlers/index.ts'
import { MAX_TIMEOUT_MS } from '../../core/src/verify/index.ts'

export interface CommonFlags {
  json?: boolean
  dnsServer?: string[]
  ranges?: string
  crawlers?: string[]
  timeout: number
}

export function addCommonFlags(command: Command, timeoutMs = 3000): void {
  command
    .option('--json', 'print JSON')
    .option('--dns-server <host:port>', "ask this DNS server, not the system's (repeatable)", addToList)
    .option('--ranges <snapshot>', 'use the lists in this file, and download none')
    .option(
      '--crawlers <names>',
      'operators, categories and crawler ids, separated by commas (default: all)',
      addToList,
    )
    .option('--timeout <ms>', 'how long to wait for DNS for each address', parseTimeout, timeoutMs)
}

export const crawlersIn = (flags: CommonFlags): SelectedCrawlers =>
  selectCrawlers(builtInTable(), flags.crawlers ?? 'all', '--crawlers')

const addToList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
]

function parseTimeout(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_TIMEOUT_MS) return Number(text)
  throw new InvalidArgumentError(`Give whole milliseconds, from 1 to ${MAX_TIMEOUT_MS}.`)
}
