import { LRUCache } from 'lru-cache'
import { detached, isRecord } from '../../../core/src/shared/index.ts'
import type { ParseContext } from '../context.ts'
import type { LogEntry } from '../entry.ts'
import type { Unescaper } from '../escapes.ts'
import { type Field, toText } from '../request.ts'
import { UTC } from '../time-zone.ts'
import { recordEntry } from './field-flags.ts'
import { isInnerRequest } from './inner-requests.ts'
import { firstOf, type Getter, type Json, valueAt } from './json-values.ts'
import { CLOUDFRONT, type Layout } from './layouts.ts'

const REQUEST_IDS_REMEMBERED = 10_000
/** Vercel's status for a background revalidation, which no visitor asked for. */
const NO_REQUEST = -1

/** Reads the JSON that one product writes. It gives nothing for an object of another product. */
export function layoutParser(layout: Layout, context: ParseContext): (json: Json) => LogEntry | undefined {
  const { format, flatten, isPercentEncoded, hasInnerRequests } = layout
  const { unescaper, fields, learn } = context
  // CloudFront's times have no offset, and are in UTC.
  const zone = format === CLOUDFRONT ? UTC : context.zone
  const getters = new Map<string, Getter>(
    Object.entries(layout).flatMap(([name, keys]) => (typeof keys === 'string' ? [[name, firstOf(keys)]] : [])),
  )
  const find = (json: Json, name: keyof Layout): unknown => getters.get(name)?.(json)
  let requestIds: LRUCache<string, true> | undefined

  function isRepeat(json: Json): boolean {
    const id = toText(find(json, 'requestId'))?.slice(0, 200)
    if (id === undefined) return false
    requestIds ??= new LRUCache({ max: REQUEST_IDS_REMEMBERED })
    const isKnown = requestIds.has(id)
    requestIds.set(detached(id), true)
    learn()
    return isKnown
  }

  return (written) => {
    if (find(written, 'marks') === undefined) return undefined
    const json = flatten?.(written) ?? written
    const isMessage = layout.requestMarks !== undefined && find(json, 'requestMarks') === undefined
    if (isMessage || find(json, 'status') === NO_REQUEST || isRepeat(json)) return { format }
    if (hasInnerRequests && isInnerRequest((key) => valueAt(json, key))) return { format }

    const headers = find(json, 'headers')
    const read = fields.reader(
      (key) => valueAt(json, key),
      (field) => {
        const value = find(json, field)
        // Where all headers are logged, a missing one was not sent.
        if (value === undefined && headers !== undefined && (field === 'userAgent' || field === 'referrer')) return ''
        return isPercentEncoded && typeof value === 'string' ? decodeValue(field, value, unescaper) : value
      },
    )
    const entry = recordEntry(format, read, zone)
    if (isRecord(headers)) entry.request.header = headerReader(headers)
    return entry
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
