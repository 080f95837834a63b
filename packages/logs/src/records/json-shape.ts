import type { LogFormat } from '../format.ts'
import type { Field } from '../request.ts'
import { type JsonShape, SHAPE_FIELDS } from '../scanning/line-shape.ts'
import type { FieldFlags } from './field-flags.ts'
import { INNER_KEYS } from './inner-requests.ts'
import { type Json, valueAt } from './json-values.ts'
import { CLOUDFRONT, type Layout } from './layouts.ts'
import { isW3c } from './named-entry.ts'
import type { FoundKeys } from './usual-keys.ts'

/** Of lines like this one, which is a request in a stock layout. */
export function layoutShape(json: Json, layout: Layout, fields: FieldFlags): JsonShape {
  const { format, requestMarks, headers, hasInnerRequests, isPercentEncoded } = layout
  // A key that this line lacks gets a value that no line has.
  const fixedValues = INNER_KEYS.map((key) => [key, JSON.stringify(valueAt(json, key)) ?? '\0'])
  return {
    ...shapeWith(format, json, (field) => layout[field]?.split(' '), fields),
    marks: requestMarks?.split(' ') ?? [],
    fixedValues: hasInnerRequests ? Object.fromEntries(fixedValues) : {},
    headers,
    decodings: isPercentEncoded ? { userAgent: 'percents', forwardedFor: 'percents', referrer: 'percents' } : undefined,
    isUtc: format === CLOUDFRONT,
  }
}

/** The same where the keys are the user's own. */
export const namedShape = (format: LogFormat, json: Json, keys: FoundKeys, fields: FieldFlags): JsonShape => ({
  ...shapeWith(format, json, (field) => (keys[field] ? [keys[field]] : undefined), fields),
  decodings: { userAgent: 'likelyPercents' },
  isUtc: isW3c(keys),
  hasUsualKeys: true,
})

function shapeWith(
  format: LogFormat,
  json: Json,
  usualKeys: (field: Field) => string[] | undefined,
  fields: FieldFlags,
): JsonShape {
  const keysOf = (field: Field): string[] => {
    const named = fields.keys[field]
    return named === undefined ? (!fields.outranks(field) && usualKeys(field)) || [] : [named]
  }
  // A time is no use without its date, and one key cannot fill two fields.
  const hasDate = keysOf('date').some((key) => valueAt(json, key) !== undefined)
  const keys = Object.fromEntries(
    SHAPE_FIELDS.map((field) => [field, field === 'time' && hasDate ? [] : keysOf(field)]),
  )
  const all = Object.values(keys).flat()
  const isPartial = hasDate || new Set(all).size < all.length
  return { format, keys, topKeys: Object.keys(json), marks: [], fixedValues: {}, isPartial }
}
