import { isRecord } from '../../../core/src/shared/index.ts'
import type { ParseContext } from '../context.ts'
import type { LineParser } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { NAME_THE_KEY } from './field-flags.ts'
import { type Json, mayHaveValue, parseLeniently, valueAt } from './json-values.ts'
import { layoutParser } from './layout-parser.ts'
import { JSON_LAYOUTS } from './layouts.ts'
import { namedEntry } from './named-entry.ts'
import { byKeys, findKeys } from './usual-keys.ts'
import { visitEntry } from './visits.ts'

export const NGINX_JSON: LogFormat = {
  name: 'nginx-json',
  userAgentFix: `${NAME_THE_KEY}. Or add "http_user_agent":"$http_user_agent" to the log_format`,
}

/** Where loggers and collectors put the line or object that they wrap. */
export const ENVELOPE_KEYS = ['log', 'message', 'msg', 'MESSAGE', '@message', 'textPayload', 'jsonPayload', '_source']
const MAX_DEPTH = 3
const OBJECT_START = /^[^"{]{0,400}(?=\{\s*")/

/** `parseWrapped` reads a line that a collector has put into a JSON string. */
export function jsonParser(parseWrapped: LineParser, context: ParseContext): LineParser {
  const { unescaper, fields } = context
  const layouts = JSON_LAYOUTS.map((layout) => layoutParser(layout, context))
  const waysToRead = byKeys((keys) => ({
    candidates: JSON_LAYOUTS.flatMap(({ marks }, at) => (mayHaveValue(keys, marks) && layouts[at]) || []),
    usual: findKeys(keys),
  }))

  function parseObject(json: Json, depth: number): ReturnType<LineParser> {
    const visit = visitEntry(json)
    if (visit) return visit

    const { candidates, usual } = waysToRead(Object.keys(json))
    for (const parse of candidates) {
      const entry = parse(json)
      if (entry) return entry
    }
    const read = fields.reader(
      (key) => valueAt(json, key),
      (field) => (usual[field] === undefined ? undefined : (json[usual[field]] ?? undefined)),
    )
    const isRequest = (read('ip') ?? read('forwardedFor')) !== undefined
    // A collector may add an address of its own to the envelope.
    const wrapped = isRequest && read('userAgent') !== undefined ? undefined : unwrap(json, depth)
    return wrapped || !isRequest ? wrapped : namedEntry(NGINX_JSON, usual, read, context)
  }

  function unwrap(json: Json, depth: number): ReturnType<LineParser> {
    for (const key of depth < MAX_DEPTH ? ENVELOPE_KEYS : []) {
      const inner = json[key]
      const entry =
        typeof inner === 'string' ? parseWrapped(inner.trim()) : isRecord(inner) && parseObject(inner, depth + 1)
      if (entry) return entry
    }
    return undefined
  }

  return (line) => {
    const prefix = OBJECT_START.exec(line)?.[0]
    if (prefix === undefined) return undefined
    const json = parseLeniently(line.slice(prefix.length, line.lastIndexOf('}') + 1), unescaper)
    return isRecord(json) ? parseObject(json, 0) : undefined
  }
}
