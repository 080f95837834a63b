import { LRUCache } from 'lru-cache'
import { isRecord } from '../../../core/src/shared/index.ts'
import { detached } from '../../../files/src/index.ts'
import type { ParseContext } from '../context.ts'
import { COMMENT, type LineParser, type LogEntry } from '../entry.ts'
import type { Unescaper } from '../escapes.ts'
import type { LogFormat } from '../format.ts'
import { type Field, requestFrom, toText } from '../request.ts'
import type { LineShape } from '../scanning/line-shape.ts'
import { UTC } from '../time-zone.ts'
import { NAME_THE_KEY, recordEntry } from './field-flags.ts'
import { isInnerRequest } from './inner-requests.ts'
import { layoutShape, namedShape } from './json-shape.ts'
import { firstValue, type Json, mayHaveValue, parseLeniently, valueAt } from './json-values.ts'
import { CLOUDFRONT, JSON_LAYOUTS, type Layout } from './layouts.ts'
import { namedEntry } from './named-entry.ts'
import { byKeys, findKeys } from './usual-keys.ts'
import { visitEntry } from './visits.ts'

export const NGINX_JSON: LogFormat = {
  name: 'nginx-json',
  userAgentFix: `${NAME_THE_KEY}. Or add "http_user_agent":"$http_user_agent" to the log_format`,
}

/** Where loggers and collectors put the line or object that they wrap. */
export const ENVELOPE_KEYS = ['log', 'message', 'msg', 'MESSAGE', '@message', 'textPayload', 'jsonPayload', '_source']
const MAX_SHAPES = 20
const MAX_DEPTH = 3
const OBJECT_START = /^[^"{]{0,400}(?=\{\s*")/
const REQUEST_IDS_REMEMBERED = 10_000
/** Vercel's status for a background revalidation, which no visitor asked for. */
const NO_REQUEST = -1

/** A layout, or else the user agent's key. */
type Kind = Layout | string | undefined

/** `parseWrapped` reads a line that a collector has put into a JSON string. */
export function jsonParser(parseWrapped: LineParser, context: ParseContext): LineParser {
  const { unescaper, fields } = context
  const requestIds = new LRUCache<string, true>({ max: REQUEST_IDS_REMEMBERED })
  const keysIn = byKeys((keys) => ({
    layouts: JSON_LAYOUTS.filter(({ marks }) => mayHaveValue(keys, marks)),
    usual: findKeys(keys),
  }))
  const shapes = new Map<Kind, LineShape>()

  function isRepeat(json: Json, layout: Layout): boolean {
    const id = toText(firstValue(json, layout.requestId))?.slice(0, 200)
    if (id === undefined) return false
    const seen = requestIds.has(id)
    requestIds.set(detached(id), true)
    return seen
  }

  function stockEntry(written: Json, layout: Layout): LogEntry {
    const json = layout.flatten?.(written) ?? written
    // CloudFront's times have no offset, and are in UTC.
    const zone = layout.format === CLOUDFRONT ? UTC : context.zone
    const { format, requestMarks, isPercentEncoded } = layout
    const isMessage = requestMarks !== undefined && firstValue(json, requestMarks) === undefined
    if (isMessage || firstValue(json, layout.status) === NO_REQUEST || isRepeat(json, layout)) return { format }
    if (layout.hasInnerRequests && isInnerRequest((key) => valueAt(json, key))) return { format }

    const headers = firstValue(json, layout.headers)
    const read = fields.reader(
      (key) => valueAt(json, key),
      (field) => {
        const value = firstValue(json, layout[field])
        if (field === 'userAgent' && value === undefined && headers !== undefined) return ''
        return isPercentEncoded && typeof value === 'string' ? decodeValue(field, value, unescaper) : value
      },
    )
    const entry = recordEntry(format, read, zone)
    if (isRecord(headers))
      entry.request = () => Object.assign(requestFrom(read, zone), { header: headerReader(headers) })
    return entry
  }

  function parseObject(json: Json, depth: number, line?: string): ReturnType<LineParser> {
    const visit = visitEntry(json)
    if (visit) return visit

    const { layouts, usual } = keysIn(Object.keys(json))
    const layout = layouts.find(({ marks }) => firstValue(json, marks) !== undefined)
    if (layout) {
      const entry = stockEntry(json, layout)
      // Only a whole line shows whether its request id is a repeat.
      if (entry.request && !layout.requestId && !layout.flatten)
        entry.shape = shapeFor(entry, line, layout, () => layoutShape(json, layout, fields))
      return entry
    }
    const read = fields.reader(
      (key) => valueAt(json, key),
      (field) => (usual[field] === undefined ? undefined : (json[usual[field]] ?? undefined)),
    )
    const isRequest = (read('ip') ?? read('forwardedFor')) !== undefined
    const hasUserAgent = read('userAgent') !== undefined
    // A collector may add an address of its own to the envelope.
    const wrapped = hasUserAgent && isRequest ? undefined : unwrap(json, depth)
    if (wrapped || !isRequest) return wrapped
    const entry = namedEntry(NGINX_JSON, usual, read, context)
    entry.shape = shapeFor(entry, line, usual.userAgent, () => namedShape(NGINX_JSON, json, usual, fields))
    return entry
  }

  /** It is learned from the first whole line of its kind that has a user agent. */
  function shapeFor(
    entry: LogEntry,
    line: string | undefined,
    kind: Kind,
    learn: () => LineShape,
  ): LineShape | undefined {
    if (line === undefined || fields.hasUnseen) return undefined
    if (entry.userAgent && !shapes.has(kind) && shapes.size < MAX_SHAPES) shapes.set(kind, learn())
    return shapes.get(kind)
  }

  function unwrap(json: Json, depth: number): ReturnType<LineParser> {
    for (const key of depth < MAX_DEPTH ? ENVELOPE_KEYS : []) {
      const inner = json[key]
      const entry =
        typeof inner === 'string' ? parseWrapped(inner.trim()) : isRecord(inner) && parseObject(inner, depth + 1)
      if (entry) return entry === COMMENT ? entry : Object.assign(entry, { shape: undefined })
    }
    return undefined
  }

  return (line) => {
    const prefix = OBJECT_START.exec(line)?.[0]
    if (prefix === undefined) return undefined
    const json = parseLeniently(line.slice(prefix.length, line.lastIndexOf('}') + 1), unescaper)
    return isRecord(json) ? parseObject(json, 0, line) : undefined
  }
}

function decodeValue(field: Field, value: string, unescaper: Unescaper): string {
  if (field === 'userAgent' || field === 'forwardedFor' || field === 'referrer') return unescaper.percents(value)
  // Akamai leaves out the first slash.
  return field === 'path' && !value.startsWith('/') ? `/${value}` : value
}

function headerReader(headers: Json): (name: string) => string | undefined {
  let byName: Map<string, unknown> | undefined
  return (name) => {
    byName ??= new Map(Object.entries(headers).map(([key, value]) => [key.toLowerCase(), value]))
    return toText(byName.get(name))
  }
}
