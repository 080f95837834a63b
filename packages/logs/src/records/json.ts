import { LRUCache } from 'lru-cache'
import { isRecord } from '../../../core/src/shared/index.ts'
import { detached } from '../../../files/src/index.ts'
import type { ParseContext } from '../context.ts'
import type { LineParser, LogEntry, LogFormat } from '../entry.ts'
import type { Unescaper } from '../escapes.ts'
import { type Field, requestFrom, toText } from '../request.ts'
import type { LineShape } from '../skimming/line-shape.ts'
import { UTC } from '../time-zone.ts'
import { NAME_THE_KEY, recordEntry } from './field-flags.ts'
import { isInnerRequest, MAY_BE_INNER } from './inner-requests.ts'
import { jsonShape } from './json-shape.ts'
import { firstValue, type Json, keyWithValue, mayHaveValue, parseLeniently, valueAt } from './json-values.ts'
import { CLOUDFRONT, JSON_LAYOUTS, type Layout } from './layouts.ts'
import { isW3c, namedEntry } from './named-entry.ts'
import { byKeys, type FoundKeys, findKeys } from './usual-keys.ts'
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

/** `parseWrapped` reads a line that a collector has put into a JSON string. */
export function jsonParser(parseWrapped: LineParser, context: ParseContext): LineParser {
  const { unescaper, fields } = context
  const requestIds = new LRUCache<string, true>({ max: REQUEST_IDS_REMEMBERED })
  const keysIn = byKeys((keys) => ({
    layouts: JSON_LAYOUTS.filter(({ marks }) => mayHaveValue(keys, marks)),
    usual: findKeys(keys),
  }))
  /** By the layout, or else by the user agent's key. */
  const shapes = new Map<Layout | string | undefined, LineShape | undefined>()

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
      if (entry.request && !layout.requestId && !layout.flatten) entry.shape = shapeFor(line, json, usual, layout)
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
    entry.shape = shapeFor(line, json, usual)
    return entry
  }

  function shapeFor(line: string | undefined, json: Json, usual: FoundKeys, layout?: Layout): LineShape | undefined {
    if (line === undefined || fields.hasUnseen) return undefined
    const kind = layout ?? usual.userAgent
    if (shapes.has(kind) || shapes.size >= MAX_SHAPES) return shapes.get(kind)
    const keyOf = (field: Field): string | undefined =>
      fields.keys[field] ?? (layout ? keyWithValue(json, layout[field]) : usual[field])
    const userAgent = keyOf('userAgent')
    // A later line may show where it is.
    if (userAgent === undefined) return undefined
    const found = jsonShape(line, {
      userAgent,
      time: keyOf('date') ? undefined : keyOf('time'),
      host: keyOf('host'),
      mark: keyWithValue(json, layout?.requestMarks),
    })
    const shape: LineShape | undefined = found && {
      ...found,
      decoding: layout ? (layout.isPercentEncoded ? 'percents' : undefined) : 'likelyPercents',
      isUtc: layout ? layout.format === CLOUDFRONT : isW3c(usual),
      exception: layout?.hasInnerRequests ? MAY_BE_INNER : undefined,
    }
    shapes.set(kind, shape)
    return shape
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
