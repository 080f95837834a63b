import { escapeRegExp } from '../../../core/src/shared/index.ts'
import type { LineShape, Place } from '../skimming/line-shape.ts'

/** The keys that hold these in a line. */
export interface ShapeKeys {
  userAgent: string | undefined
  time: string | undefined
  host: string | undefined
  /** A key that only a request's line has. */
  mark?: string | undefined
}

/** Learns from a parsed line where its fields are. A visitor's text cannot imitate a key, because its quotes are escaped. */
export function jsonShape(line: string, keys: ShapeKeys): LineShape | undefined {
  const asWritten = (key: string | undefined): string | undefined =>
    key && [key, key.slice(key.lastIndexOf('.') + 1)].map((name) => `"${name}":`).find((text) => line.includes(text))

  function placeOf(key: string | undefined): Place | undefined {
    const written = asWritten(key)
    // With two keys of that name, the first may be in another object.
    if (!written || line.indexOf(written) !== line.lastIndexOf(written)) return undefined
    const isNumber = new RegExp(String.raw`${escapeRegExp(written)} ?\d`).test(line)
    return isNumber
      ? { pattern: new RegExp(String.raw`${escapeRegExp(written)} ?([\d.e+]+)[,}]`, 'g') }
      : { pattern: new RegExp(String.raw`${escapeRegExp(written)} ?\[?"`, 'g'), end: '"' }
  }

  const [userAgent, mark] = [placeOf(keys.userAgent), asWritten(keys.mark)]
  if (!userAgent || (keys.mark && !mark)) return undefined
  const requestMark = mark ? new RegExp(escapeRegExp(mark)) : undefined
  return { userAgent, time: placeOf(keys.time), host: placeOf(keys.host), isJson: true, requestMark }
}
