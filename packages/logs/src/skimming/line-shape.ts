import type { Decoding } from '../escapes.ts'

/** Where a field stands in a line. */
export interface Place {
  /** It is sticky or global. With `end`, it matches up to the field. Without, its groups are the field's parts. */
  pattern: RegExp
  /** The character after the field. */
  end?: string
}

/**
 * How to find a few fields in lines like one that was parsed, without parsing them.
 * It is plain data, so that it can be sent to another thread.
 */
export interface LineShape {
  userAgent: Place
  decoding?: Decoding | undefined
  time?: Place | undefined
  /** Its times are in UTC, whatever the site's zone. */
  isUtc?: boolean
  host?: Place | undefined
  /** It fits only a line that plainly has one address. */
  onlyAddress?: Place | undefined
  /** A line is one whole JSON object. */
  isJson?: boolean
  /** It matches only a line that is a request, and not a message. */
  requestMark?: RegExp | undefined
  /** A line that this matches must be parsed. */
  exception?: RegExp | undefined
  /** It matches a header that gives the lines after it another shape. */
  otherHeader?: RegExp | undefined
}

export function fieldAt(line: string, { pattern, end }: Place): string | undefined {
  pattern.lastIndex = 0
  if (end === undefined) return pattern.exec(line)?.slice(1).join(' ')
  const endAt = pattern.test(line) ? line.indexOf(end, pattern.lastIndex) : -1
  return endAt < 0 ? undefined : line.slice(pattern.lastIndex, endAt)
}
