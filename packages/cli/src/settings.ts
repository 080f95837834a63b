import { existsSync } from 'node:fs'
import type { Settings, SettingsFile } from '../../config/src/index.ts'
import { builtInTable, defineCrawler, type SelectedCrawlers, selectCrawlers } from '../../core/src/crawlers/index.ts'
import { compilePolicy, type Policy, searchWarning, withRuledCrawlers } from '../../core/src/policy/index.ts'
import { warn } from '../../terminal/src/index.ts'

export interface SettingsFlags {
  config?: string | undefined
  rules?: string | undefined
  crawlers?: string[] | undefined
}

/** The settings file, with the flags that beat it. */
export interface CommandSettings {
  file: SettingsFile | undefined
  options: Settings
  policy: Policy
  /** What a command checks: all, unless some are named. */
  crawlers: SelectedCrawlers
  /** What the middleware would check with this file. */
  guarded: SelectedCrawlers
  warnings: string[]
}

/** Tells a person if it takes the file that lies here. Cron would mail that line at every run. */
export function settingsPath({ config }: SettingsFlags, mayRunInCron = false): string | undefined {
  if (config !== undefined || !existsSync('botvouch.yaml')) return config
  if (process.stderr.isTTY || !mayRunInCron) warn('using ./botvouch.yaml')
  return 'botvouch.yaml'
}

export async function settingsFor(flags: SettingsFlags, path = settingsPath(flags)): Promise<CommandSettings> {
  const config = path !== undefined || flags.rules !== undefined ? await import('../../config/src/index.ts') : undefined
  const file = config && path !== undefined ? new config.SettingsFile(path) : undefined
  const options = { ...file?.options }
  const table = builtInTable()
  if (flags.crawlers) options.crawlers = withNames(options.crawlers, flags.crawlers)
  const { table: withOwn } = selectCrawlers(table, options.crawlers, '--crawlers')
  if (config && flags.rules !== undefined) options.rules = await config.readRulesFile(flags.rules, withOwn)

  const policy = compilePolicy(options)
  const select = (selection: Settings['crawlers']): SelectedCrawlers =>
    selectCrawlers(table, withRuledCrawlers(selection, policy, table))
  const crawlers = select(options.crawlers ?? 'all')
  const guarded = file && !options.crawlers ? select(undefined) : crawlers
  return {
    file,
    options,
    policy,
    crawlers,
    guarded,
    warnings: [searchWarning(policy, table.rows) ?? []].flat(),
  }
}

/** `--crawlers` chooses among the file's own definitions too. */
function withNames(selection: Settings['crawlers'], names: string[]): Settings['crawlers'] {
  const own = [selection ?? []].flat().filter((entry) => typeof entry !== 'string')
  const { enabled } = selectCrawlers(builtInTable().with(own.map(defineCrawler)), names, '--crawlers')
  const ids = new Set(enabled.map(({ id }) => id))
  return [
    ...[...ids].filter((id) => builtInTable().get(id)),
    ...own.filter(({ token }) => ids.has(token.toLowerCase())),
  ]
}
