// Lines of keys and values: LTSV and logfmt.

import type { ParseContext } from '../context.ts'
import type { LineParser } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { NAME_THE_KEY } from './field-flags.ts'
import type { FieldKeys } from './layouts.ts'
import { namedEntry } from './named-entry.ts'
import { byKeys, type FoundKeys, findKeys, LOGFMT_KEYS, LTSV_KEYS } from './usual-keys.ts'

export const LTSV: LogFormat = { name: 'ltsv', userAgentFix: NAME_THE_KEY }
export const LOGFMT: LogFormat = { name: 'logfmt', userAgentFix: NAME_THE_KEY }
const HEROKU: LogFormat = {
  name: 'heroku',
  userAgentFix: "Heroku's router never logs them: have the app write its own log, with pino-http or onVisit",
}

type Pair = [key: string, value: string]

const LTSV_START = /^[^\t"]{0,300}?(?<![^ ])(?=[\w.-]+:[^\t ][^\t]*\t[\w.-]+:)/
/** What grep and `cat -n` put before a line. */
const LINE_LABEL = /^[^="]{0,300}[:\t](?=[\w.@/-]{1,100}=)/
const LOGFMT_PAIR = /(?<![^ ])([\w.@/-]{1,100})=(?:"([^"\\]*(?:\\.[^"\\]*)*)"|([^ ]*))/g

export const ltsvParser = (context: ParseContext): LineParser =>
  pairsParser(LTSV, LTSV_KEYS, context, (line) => {
    const prefix = LTSV_START.exec(line)?.[0]
    const cells = prefix === undefined ? [] : line.slice(prefix.length).split('\t')
    return cells.map((cell) => [
      cell.slice(0, cell.indexOf(':')),
      context.unescaper.backslashes(cell.slice(cell.indexOf(':') + 1)),
    ])
  })

export const logfmtParser = (context: ParseContext): LineParser =>
  pairsParser(LOGFMT, LOGFMT_KEYS, context, (line) => {
    // A quote before the first pair means another format, with a visitor's text in it.
    if (!/^[^"]{0,400}?\w=/.test(line)) return []
    return Array.from(line.replace(LINE_LABEL, '').matchAll(LOGFMT_PAIR), ([, key, quoted, bare]) => [
      key as string,
      bare ?? context.unescaper.backslashes(quoted as string),
    ])
  })

function pairsParser(
  format: LogFormat,
  wanted: FieldKeys,
  context: ParseContext,
  pairsIn: (line: string) => Pair[],
): LineParser {
  const keysIn = byKeys((keys) => findKeys(keys, wanted))
  let clientKeys: FoundKeys | undefined

  return (line) => {
    const pairs = pairsIn(line)
    const values = new Map(pairs)
    // A key that comes twice may have been written by a visitor, through a logger that does not escape.
    if (values.size < 2 || values.size < pairs.length) return undefined
    if (values.has('at') && values.has('fwd')) return { format: HEROKU }

    // For the same reason, the address is always read from the key that the first request had.
    const keys = { ...keysIn([...values.keys()]), ...clientKeys }
    const read = context.fields.reader(
      (key) => values.get(key),
      (field) => values.get(keys[field] ?? ''),
    )
    if ((read('ip') ?? read('forwardedFor')) === undefined || (read('userAgent') ?? read('status')) === undefined)
      return undefined
    if (!clientKeys) context.learn()
    clientKeys ??= { ip: keys.ip }
    return namedEntry(format, keys, read, context)
  }
}
