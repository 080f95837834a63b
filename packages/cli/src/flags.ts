import { type Command, InvalidArgumentError } from 'commander'
import { MAX_TIMEOUT_MS } from '../../core/src/verify/index.ts'
import type { SettingsFlags } from './settings.ts'

export interface CommonFlags extends SettingsFlags {
  json?: boolean
  dnsServer?: string[]
  ranges?: string
  timeout?: number
}

export const addConfigFlag = (command: Command): Command =>
  command.option('--config <file>', 'the settings file (default: ./botvouch.yaml, if it is there)')

export function addCommonFlags(command: Command): void {
  addConfigFlag(command)
    .option('--json', 'print JSON')
    .option('--dns-server <host:port>', "ask this DNS server, not the system's (repeatable)", addToList)
    .option('--ranges <snapshot>', 'use the lists in this file, and download none')
    .option(
      '--crawlers <names>',
      'operators, categories and crawler ids, separated by commas (default: all)',
      addToList,
    )
    .option('--timeout <ms>', 'how long to wait for DNS for each address (default: 3000; for serve 1500)', parseTimeout)
}

const addToList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
]

function parseTimeout(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_TIMEOUT_MS) return Number(text)
  throw new InvalidArgumentError(`Give whole milliseconds, from 1 to ${MAX_TIMEOUT_MS}.`)
}
