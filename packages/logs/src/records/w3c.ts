// W3C extended logs, whose `#Fields:` lines name the columns: IIS, and with tabs CloudFront.

import type { ParseContext } from '../context.ts'
import { COMMENT, type LineParser, type LogEntry } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import type { Field } from '../request.ts'
import { UTC } from '../time-zone.ts'
import { recordEntry } from './field-flags.ts'
import { CLOUDFRONT, W3C_KEYS } from './layouts.ts'
import { findKeys } from './usual-keys.ts'

export const IIS: LogFormat = { ...CLOUDFRONT, name: 'iis' }

/** For rows that were cut out of their file, as by grep: the default columns, and how such a row begins. */
const DEFAULT_LAYOUTS: [start: RegExp, fields: string][] = [
  [
    /\d{4}-\d\d-\d\d\t[\d:]{8}\t[A-Z]{3}[\w-]*\t\d+\t/,
    'date time x-edge-location sc-bytes c-ip cs-method cs(host) cs-uri-stem sc-status cs(referer) cs(user-agent) cs-uri-query cs(cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken x-forwarded-for',
  ],
  [
    /\d{4}-\d\d-\d\d [\d:]{8} [\da-f.:%]+ [A-Z]+ \/\S* \S+ \d+ \S+ \S+ \S+ \S+ \d{3} \d+ \d+ \d+/,
    'date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(user-agent) cs(referer) sc-status',
  ],
]

const DIRECTIVE = /^[^"#]{0,300}#(Fields|Software|Version|Date|Start-Date|End-Date|Remark):\s(.*)/
const MAX_PREFIX = 300

interface Columns {
  names: string[]
  /** The log's times are local ones, and not UTC. */
  isLocal: boolean
  positions: Map<string, number>
}

function columnsOf(names: string[]): Columns {
  const keys = {
    ...findKeys(names, { ...W3C_KEYS, seconds: 'time-taken' }),
    forwardedFor: names.find((name) => /forwarded.?for/i.test(name)),
  }
  const positions = new Map(Object.entries(keys).flatMap(([field, key]) => (key ? [[field, names.indexOf(key)]] : [])))
  return { names, isLocal: /local/i.test(keys.time ?? ''), positions }
}

export function w3cParser({ unescaper, zone, learn }: ParseContext): LineParser {
  const defaults = DEFAULT_LAYOUTS.map(([start, names]) => ({ start, columns: columnsOf(names.split(' ')) }))
  let named: Columns | undefined

  function toEntry(columns: Columns, values: string[], hasTabs: boolean): LogEntry | undefined {
    const read = (field: Field): string | undefined => {
      // IIS counts time-taken in milliseconds, and CloudFront in seconds.
      if (!hasTabs && field === 'seconds') return undefined
      const value =
        values[columns.positions.get(field === 'durationMs' && !hasTabs ? 'seconds' : field) ?? values.length]
      // Advanced Logging quotes its values.
      const unquoted = value?.startsWith('"') ? value.replace(/^"(.*)"$/s, '$1') : value
      // Incapsula's cs-uri has the host, but no scheme.
      if (field === 'path')
        return unquoted?.startsWith('/')
          ? unquoted
          : unquoted?.replace(/^(?=[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:\/|$))/, 'any://')
      if (unquoted !== value) return unquoted
      if (field === 'date') return value?.slice(-'2026-12-01'.length)
      const isHeader = field === 'userAgent' || field === 'forwardedFor'
      return value && isHeader ? (hasTabs ? unescaper.percents(value) : unescaper.pluses(value)) : value
    }
    const isRow = columns.positions.has('date')
      ? /^\d{4}-\d\d-\d\d$/.test(read('date') ?? '')
      : /^\d{3}$/.test(read('status') ?? '')
    return isRow ? recordEntry(hasTabs ? CLOUDFRONT : IIS, read, columns.isLocal ? zone : UTC) : undefined
  }

  function namedRow(line: string, columns: Columns): LogEntry | undefined {
    const count = columns.names.length
    const tabbed = line.split('\t')
    const hasTabs = tabbed.length >= count
    let values = hasTabs ? tabbed : line.split(' ')
    if (!hasTabs && values.length !== count && line.includes(' "')) values = line.match(/"[^"]*"(?![^ ])|[^ ]+/g) ?? []
    // Any extra columns are a collector's prefix.
    return values.length < count
      ? undefined
      : toEntry(columns, values.length > count ? values.slice(-count) : values, hasTabs)
  }

  function defaultRow(line: string): LogEntry | undefined {
    for (const { start, columns } of defaults) {
      const at = line.search(start)
      if (at < 0 || at > MAX_PREFIX || line.lastIndexOf('"', at) >= 0) continue
      const hasTabs = line[at + 10] === '\t'
      return toEntry(columns, line.slice(at).split(hasTabs ? '\t' : ' '), hasTabs)
    }
    return undefined
  }

  return (line) => {
    // The start of a JSON line must not be taken for a collector's prefix.
    if (line.startsWith('{')) return undefined
    // A row first, since a visitor can write "#Fields:" into one.
    const entry = line.startsWith('#') ? undefined : named ? namedRow(line, named) : defaultRow(line)
    if (entry) return entry
    const [, directive, names = ''] = DIRECTIVE.exec(line) ?? []
    // Files that were joined repeat their header.
    if (directive === 'Fields' && names !== named?.names.join(' ')) {
      named = columnsOf(names.trim().split(/\s+/))
      learn()
    }
    return directive ? COMMENT : undefined
  }
}
