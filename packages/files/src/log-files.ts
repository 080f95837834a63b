import { accessSync, constants, existsSync } from 'node:fs'
import { basename } from 'node:path'
import { siteName } from '../../core/src/shared/index.ts'
import { fileError } from './file-error.ts'

export interface LogPlace {
  path: string
  /** The host of its lines that name none. */
  site: string | undefined
}

const HOST = '{host}'
const HOST_MARK = 'BOTVOUCHHOST'
/** A name that ends in a letter comes first, so that `{host}-*.log` leaves a date out. */
const HOST_IN_NAME = '(?<host>[^/]*[a-zA-Z]|[^/]+)'

export const isPattern = (text: string): boolean => /[*?[{]/.test(text) && !existsSync(text)

/** The files that a path or a pattern names now. `{host}` in a pattern beats `site`. */
export async function logsAt(pattern: string, site: string | undefined): Promise<LogPlace[]> {
  if (!isPattern(pattern)) return [{ path: pattern, site }]
  const [{ glob }, { default: picomatch }] = await Promise.all([import('tinyglobby'), import('picomatch')])
  const paths = await glob(pattern.replaceAll(HOST, '*'), {
    absolute: pattern.startsWith('/'),
    expandDirectories: false,
  })
  const { source } = picomatch.makeRe(pattern.replace(HOST, HOST_MARK).replaceAll(HOST, '*'))
  const withHost = new RegExp(source.replace(HOST_MARK, HOST_IN_NAME))
  return paths
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((path) => {
      const host = withHost.exec(path)?.groups?.host
      return { path, site: host ? siteName(host) : site }
    })
}

/** Throws for a pattern that names no file. */
export async function someLogsAt(pattern: string, site: string | undefined): Promise<LogPlace[]> {
  const logs = await logsAt(pattern, site)
  if (logs.length === 0) throw new Error(`no file matches ${pattern}`)
  return logs
}

export function checkReadable({ path }: LogPlace): void {
  try {
    if (path !== '-') accessSync(path, constants.R_OK)
  } catch (error) {
    throw fileError('read', path, error)
  }
}

/** A log's name without what rotation adds to it: numbers, dates and endings. */
export const stemOf = (path: string): string =>
  basename(path)
    .replace(/(?:[._-]\d|\d{6}).*$/, '')
    .replace(/(?:\.(?:log|txt|gz|old|bak))+$/, '')
