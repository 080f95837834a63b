import { dirname, resolve } from 'node:path'
import { type RobotsOptions, saysNothingToCrawlers } from '../../core/src/policy/index.ts'
import type { RangesOptions } from '../../core/src/proofs/index.ts'
import { compileTrust } from '../../core/src/proxies/index.ts'
import { WrongOption } from '../../core/src/shared/index.ts'
import { parseSnapshot } from '../../files/src/index.ts'
import { webBotAuth } from '../../signatures/src/index.ts'
import { checkMeaning } from './meaning.ts'
import { readTextSync } from './read-text.ts'
import type { WrittenSettings } from './schema.ts'
import type { Settings } from './settings.ts'
import { checkShape } from './shape.ts'
import { type KeyPath, YamlFile } from './yaml-file.ts'

export const DEFAULT_SETTINGS_FILE = 'botvouch.yaml'

const MAX_BYTES = 1e6
const MAX_SNAPSHOT_BYTES = 50e6

export type LogSettings = NonNullable<WrittenSettings['logs']>

/** A settings file, read and checked. The paths in it count from its own folder. */
export class SettingsFile {
  readonly path: string
  readonly options: Settings
  readonly logs: LogSettings
  readonly history: string | undefined
  readonly keep: string | undefined
  /** The settings file, and the files that it names. */
  readonly inputs: string[]
  /** The inputs that hold nothing. */
  readonly emptyInputs: string[] = []
  readonly #yaml: YamlFile

  constructor(path: string) {
    this.path = path
    this.inputs = [path]
    this.#yaml = new YamlFile(path, readTextSync(path, MAX_BYTES))
    if (this.#yaml.value === null) this.emptyInputs.push(path)
    const { $schema, logs = {}, history, keep, robots, sites, signatures, ranges, ...plain } = checkShape(this.#yaml)
    const ofSites = Object.entries(sites ?? {}).map(([host, { robots, ...site }]) => [
      host,
      { ...site, ...(robots && { robots: this.#robots(robots, ['sites', host, 'robots']) }) },
    ])
    this.options = {
      ...(plain as Pick<Settings, keyof typeof plain>),
      ...(robots && { robots: this.#robots(robots, ['robots']) }),
      ...(sites && { sites: Object.fromEntries(ofSites) }),
      ...(signatures && { signatures: this.at(['signatures'], () => webBotAuth(signatures)) }),
      ...(ranges !== undefined && { ranges: ranges && this.#ranges(ranges) }),
    }
    const sitemap = logs.sitemap && [logs.sitemap].flat().map((place) => this.#placeOf(place))
    this.logs = { ...logs, ...(sitemap && { sitemap }) }
    this.history = history && this.#placeOf(history)
    this.keep = keep
    checkMeaning(this.options, (keys, check) => this.at(keys, check))
    this.at(['logs', 'trustProxy'], () => compileTrust(logs.trustProxy, false, 'logs.trustProxy'))
  }

  /** Runs something that uses the value at `keys`. An error of it gains the file's name and the line. */
  at<Result>(keys: KeyPath, use: () => Result): Result {
    try {
      return use()
    } catch (error) {
      const message = (error as Error).message.replace(/^botvouch: /, '')
      const named = message.includes(String(keys[0])) ? message : `${keys.join('.')}: ${message}`
      throw this.#yaml.error(keys, named, error instanceof WrongOption ? error.value : undefined)
    }
  }

  #placeOf(place: string): string {
    return /^\w+:\/\//.test(place) ? place : resolve(dirname(this.path), place)
  }

  #read(file: string, maxBytes: number): string {
    const path = resolve(dirname(this.path), file)
    this.inputs.push(path)
    const text = readTextSync(path, maxBytes)
    if (text === '') this.emptyInputs.push(path)
    return text
  }

  #robots({ file, ...flags }: NonNullable<WrittenSettings['robots']>, keys: KeyPath): RobotsOptions {
    return file === undefined
      ? flags
      : { ...flags, base: this.at([...keys, 'file'], () => checkIsRobots(this.#read(file, MAX_BYTES))) }
  }

  #ranges({ snapshot: file, ...flags }: Exclude<WrittenSettings['ranges'], false | undefined>): RangesOptions {
    if (file === undefined) return flags
    return {
      ...flags,
      snapshot: this.at(['ranges', 'snapshot'], () => parseSnapshot(this.#read(file, MAX_SNAPSHOT_BYTES), file)),
    }
  }
}

/** The wrong file would be published as the site's robots.txt, and would allow everything. */
function checkIsRobots(text: string): string {
  if (saysNothingToCrawlers(text)) throw new Error('it has no User-agent line. Give a robots.txt.')
  return text
}
