import { type Command, InvalidArgumentError, Option } from 'commander'
import { MAX_TIMEOUT_MS } from '../../core/src/verify/index.ts'
import { FORMAT_NAMES } from '../../logs/src/index.ts'
import type { SettingsFlags } from './settings.ts'

export interface CommonFlags extends SettingsFlags {
  json?: boolean
  dnsServer?: string[]
  ranges?: string
  timeout?: number
}

/** Adds flags that several commands share. */
export type FlagGroup = (command: Command) => Command

export const configFlag: FlagGroup = (command) =>
  command.option('--config <file>', 'the settings file (default: ./botvouch.yaml, if it is there)')

export const jsonFlag: FlagGroup = (command) => command.option('--json', 'print JSON')

export const crawlersFlag: FlagGroup = (command) =>
  command.option(
    '--crawlers <names>',
    'operators, categories and crawler ids, separated by commas (default: all)',
    addToList,
  )

export const proofFlags: FlagGroup = (command) =>
  command
    .option('--dns-server <host:port>', "ask this DNS server, not the system's (repeatable)", addToList)
    .option('--ranges <snapshot>', 'use the lists in this file, and download none')
    .option('--timeout <ms>', 'how long to wait for DNS for each address (default: 3000; for serve 1500)', parseTimeout)

export const commonFlags: FlagGroup = (command) => proofFlags(crawlersFlag(jsonFlag(configFlag(command))))

export const historyFlag: FlagGroup = (command) =>
  command.option(
    '--history <file|url>',
    'the history: a SQLite file or a postgres:// URL (default: BOTVOUCH_HISTORY, or ./botvouch.db)',
  )

export const webhookFlag: FlagGroup = (command) =>
  command.option('--webhook <url>', 'post when an alert opens or ends (default: BOTVOUCH_WEBHOOK)')

export const timeZoneFlag: FlagGroup = (command) =>
  command.option('--time-zone <name>', 'for times with no offset, and for the dates shown and given (default: UTC)')

export const logFlags: FlagGroup = (command) =>
  command
    .option('--trust-proxy <proxies>', 'what stood in front of the server: a hop count, or addresses, CIDRs and names')
    .option('--strict-proxy', '--trust-proxy covers every route, so forged headers are ignored')
    .addOption(new Option('--format <name>', 'read only this format, instead of detecting it').choices(FORMAT_NAMES))
    .addOption(
      new Option(
        '--log-format <string>',
        "nginx's log_format or Apache's LogFormat, as it is in the configuration",
      ).conflicts(['format', 'field']),
    )
    .option(
      '--field <name=key>',
      'the key or column of a fact, in JSON, CSV, TSV, LTSV or logfmt (repeatable)',
      (flag: string, earlier: string[] = []) => [...earlier, flag],
    )
    .option('--site <name>', 'the host of the lines that name none; {host} in a pattern does the same for each file')
    .option('--encoding <name>', "the logs' encoding, unless a byte order mark gives it (default: utf-8)")
    .option('--threads <number>', 'worker threads for a large log (default: 1, or 0 on a single core)', parseThreads)

export const countingFlags: FlagGroup = (command) =>
  command
    .option('--verified-only', "leave a crawler's unverifiable requests out of what it did")
    .option(
      '--sitemap <file|url>',
      'compare this sitemap with what Googlebot fetched (repeatable)',
      (place: string, earlier: string[] = []) => [...earlier, place],
    )
    .option('--robots <file>', 'count the requests that this robots.txt forbids')
    .option('--rules <file>', 'show what block mode would have done with these rules, given as JSON')

export const reportFlags: FlagGroup = (command) =>
  countingFlags(command)
    .option('--since <date>', 'only requests from this date or time on')
    .option('--until <date>', 'only requests up to this time, or to the end of this date')
    .option('--last <period>', 'only the period that ends now, such as 7d or 24h')
    .option('--coverage <file>', 'write one row for each page of the sitemap, and each orphan')
    .option('--host <name>', 'only requests for this site')
    .option('--html <file>', 'write the report as one self-contained page')
    .option('--csv <file>', 'write one row for each request that names a crawler')
    .option('--urls <file>', 'write one row for each crawler and URL, with its last crawl and status')

const addToList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
]

const MAX_THREADS = 16

function parseThreads(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_THREADS) return Number(text)
  throw new InvalidArgumentError(`Give a whole number, from 0 to ${MAX_THREADS}.`)
}

function parseTimeout(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_TIMEOUT_MS) return Number(text)
  throw new InvalidArgumentError(`Give whole milliseconds, from 1 to ${MAX_TIMEOUT_MS}.`)
}
