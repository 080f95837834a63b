import type { LogFormat } from '../format.ts'
import { type Column, isShapeField, type TextShape } from '../scanning/line-shape.ts'

export interface W3cColumns {
  names: string[]
  /** Its times are the server's own, and not UTC. */
  isLocal: boolean
  /** By field. */
  positions: Map<string, number>
}

/** Of a plain row, with no prefix and no quotes. CloudFront's has tabs, and counts time-taken in seconds. */
export function w3cShape(
  format: LogFormat,
  { names, isLocal, positions }: W3cColumns,
  hasTabs: boolean,
): TextShape | undefined {
  if (positions.get('date') !== 0 || positions.get('time') !== 1 || !positions.has('userAgent')) return undefined
  const gap = hasTabs ? '\t' : ' '
  const fields = new Map(
    [...positions].map(([field, at]) => [at, field === 'seconds' && !hasTabs ? 'durationMs' : field]),
  )
  // The date is read together with the time.
  const columns = names.slice(1).map((_, at): Column => {
    const field = fields.get(at + 1)
    return {
      field: isShapeField(field) ? field : undefined,
      hasGap: at === 0,
      literal: at < names.length - 2 ? gap : '',
    }
  })
  const decoding = hasTabs ? 'percents' : 'pluses'
  const decodings = { userAgent: decoding, forwardedFor: decoding } as const
  return { format, gap, start: '', columns, decodings, isUtc: !isLocal, header: `#Fields: ${names.join(' ')}` }
}
