// Searches and compares a log's bytes a word at a time.

export const NEWLINE = 10
export const CARRIAGE_RETURN = 13
export const QUOTE = 34
export const BACKSLASH = 92

/** So many bytes must follow a line, since it is read several at a time. */
export const SLACK = 8

const EACH_BYTE = 0x01010101
const HIGH_BITS = 0x80808080 | 0
const BACKSLASHES = 0x5c5c5c5c
/** With this bit flipped in each byte, a quote and the control characters are the smallest bytes of all. */
const FLIP = 0x02020202
const ABOVE_THOSE = 0x21212121

export const fourOf = (character: number): number => Math.imul(character, EACH_BYTE)

/**
 * Where the next quote, backslash or control character stands. A line's end is one too.
 * Subtracting from all four bytes of a word at once sets the high bit of the first that is too small.
 */
export function nextStop(view: DataView, from: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true)
    const stops = (((word ^ FLIP) - ABOVE_THOSE) | ((word ^ BACKSLASHES) - EACH_BYTE)) & ~word & HIGH_BITS
    if (stops !== 0) return at + firstByteOf(stops)
  }
}

/** The same, with `fourOf` one more character of ASCII that stops it. */
export function nextStopOr(view: DataView, from: number, wanted: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true)
    const borrows = ((word ^ FLIP) - ABOVE_THOSE) | ((word ^ BACKSLASHES) - EACH_BYTE) | ((word ^ wanted) - EACH_BYTE)
    const stops = borrows & ~word & HIGH_BITS
    if (stops !== 0) return at + firstByteOf(stops)
  }
}

export function nextNewline(view: DataView, from: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true)
    const stops = ((word ^ (NEWLINE * EACH_BYTE)) - EACH_BYTE) & ~word & HIGH_BITS
    if (stops !== 0) return at + firstByteOf(stops)
  }
}

const firstByteOf = (bits: number): number => (31 - Math.clz32(bits & -bits)) >> 3

/** Whether these bytes stand at a place. A line's end fails to match before the view ends. */
export function standsAt(view: DataView, at: number, expected: Uint8Array): boolean {
  for (let index = 0; index < expected.length; index++) if (view.getUint8(at + index) !== expected[index]) return false
  return true
}

export function endsLine(view: DataView, at: number): boolean {
  const byte = view.getUint8(at)
  return byte === NEWLINE || (byte === CARRIAGE_RETURN && view.getUint8(at + 1) === NEWLINE)
}

export function areEqual(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  if (length < 4) return firstBytes(a, aStart, length) === firstBytes(b, bStart, length)
  if (length < 8)
    return (
      a.getInt32(aStart, true) === b.getInt32(bStart, true) &&
      a.getInt32(aStart + length - 4, true) === b.getInt32(bStart + length - 4, true)
    )
  // Eight bytes at a time, and the last eight overlap. As numbers they are equal only if the bytes are, since no text has a NUL.
  const last = length - 8
  for (let at = 0; at < last; at += 8)
    if (a.getFloat64(aStart + at, true) !== b.getFloat64(bStart + at, true)) return false
  return a.getFloat64(aStart + last, true) === b.getFloat64(bStart + last, true)
}

export const viewOf = <Memory extends ArrayBufferLike>({
  buffer,
  byteOffset,
  length,
}: Uint8Array<Memory>): DataView<Memory> => new DataView(buffer, byteOffset, length)

/** Up to three, as one number. */
export const firstBytes = (view: DataView, at: number, count: number): number =>
  view.getInt32(at, true) & ((1 << (count * 8)) - 1)
