import { availableParallelism } from 'node:os'
import { type JudgingOptions, readHost } from '../../analysis/src/index.ts'
import type { LogSettings } from '../../config/src/index.ts'
import { compileTrust } from '../../core/src/proxies/index.ts'
import { checkOneOf } from '../../core/src/shared/index.ts'
import { encodingNamed, loadEncoding } from '../../files/src/index.ts'
import { compileLogFormat, FieldFlags, FORMAT_NAMES, TimeZone } from '../../logs/src/index.ts'
import type { CommonFlags } from './flags.ts'
import type { CommandSettings } from './settings.ts'
import { verifierFor } from './verifier.ts'

export interface LogFlags extends CommonFlags {
  trustProxy?: string | undefined
  strictProxy?: boolean | undefined
  format?: string | undefined
  logFormat?: string | undefined
  field?: string[] | undefined
  encoding?: string | undefined
  timeZone?: string | undefined
  site?: string | undefined
  threads?: number | undefined
}

/** Parses a flag, or else the key of that name under `logs`. */
function parsed<Key extends keyof LogFlags & keyof LogSettings, Result>(
  key: Key,
  flags: Pick<LogFlags, Key>,
  { file }: CommandSettings,
  parse: (value: LogFlags[Key] | LogSettings[Key] | undefined) => Result,
): Result {
  return flags[key] === undefined && file ? file.at(['logs', key], () => parse(file.logs[key])) : parse(flags[key])
}

export const zoneFor = (flags: Pick<LogFlags, 'timeZone'>, settings: CommandSettings): TimeZone =>
  parsed('timeZone', flags, settings, (name) => new TimeZone(name))

export const siteFor = ({ site }: LogFlags): string | undefined =>
  site === undefined ? undefined : readHost(site, '--site')

/** A log sees other hops than the app, so the file's own `trustProxy` does not count here. */
export async function judgingFor(flags: LogFlags, settings: CommandSettings): Promise<JudgingOptions> {
  const { file, crawlers, guarded } = settings
  // One way of describing the format replaces the others.
  const described = (flags.format ?? flags.logFormat ?? flags.field) ? { ...settings, file: undefined } : settings
  const strictProxy = flags.strictProxy ?? file?.logs.strictProxy
  const encoding = parsed('encoding', flags, settings, encodingNamed)
  await loadEncoding(encoding)
  return {
    reading: {
      format: parsed('format', flags, described, checkFormat),
      template: parsed('logFormat', flags, described, (text) =>
        text === undefined ? undefined : compileLogFormat(text),
      ),
      fields: parsed(
        'field',
        flags,
        described,
        (given = []) =>
          new FieldFlags(Array.isArray(given) ? given : Object.entries(given).map((pair) => pair.join('='))),
      ),
      encoding,
      zone: zoneFor(flags, settings),
    },
    trust: parsed('trustProxy', flags, settings, (value) => compileTrust(value, strictProxy, '--trust-proxy')),
    crawlers,
    guarded,
    threads: flags.threads ?? (availableParallelism() > 1 ? 1 : 0),
    keepsAllVisits: crawlers.enabled.length === crawlers.table.rows.length,
    verifier: await verifierFor(flags, settings),
  }
}

function checkFormat(name: string | undefined): string | undefined {
  if (name !== undefined) checkOneOf('format', name.toLowerCase(), FORMAT_NAMES)
  return name?.toLowerCase()
}

/** The fingerprint changes with any setting that would read or judge a log differently. */
export function fingerprintOf(flags: LogFlags, { file, crawlers }: CommandSettings): string {
  const { trustProxy, strictProxy, format, logFormat, field, encoding, timeZone } = flags
  return JSON.stringify([
    { trustProxy, strictProxy, format, logFormat, field, encoding, timeZone },
    file?.logs,
    crawlers.enabled.map(({ id }) => id),
  ])
}
