// Searches and compares bytes, 16 at a time. No search goes beyond the line's end.

export const NEWLINE: u8 = 10
export const CARRIAGE_RETURN: u8 = 13
export const SPACE: u8 = 32
export const QUOTE: u8 = 34
export const DASH: u8 = 45
export const DOT: u8 = 46
export const SLASH: u8 = 47
export const ZERO: u8 = 48
export const COLON: u8 = 58
export const BACKSLASH: u8 = 92

const WIDTH: usize = 16
const ALL_OF_THEM = 0xffff

/** With room after it, since the last read of a text may go beyond its end. Nothing is ever freed. */
export function allocate(length: usize): usize {
  return heap.alloc(length + WIDTH)
}

export function byteAt(at: usize): u8 {
  return load<u8>(at)
}

export function isDigit(byte: u8): bool {
  return u32(byte) - ZERO < 10
}

/** Where the next quote, backslash, control character or `wanted` byte stands. A line's end is one too. */
export function nextStop(from: usize, wanted: u8 = QUOTE): usize {
  let at = from
  while (true) {
    const bytes = v128.load(at)
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE)), i8x16.eq(bytes, i8x16.splat(BACKSLASH)))
    const others = v128.or(i8x16.le_u(bytes, i8x16.splat(SPACE - 1)), i8x16.eq(bytes, i8x16.splat(wanted)))
    const stops = i8x16.bitmask(v128.or(marks, others))
    if (stops !== 0) return at + ctz(stops)
    at += WIDTH
  }
}

export function nextNewline(from: usize): usize {
  let at = from
  while (true) {
    const newlines = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(NEWLINE)))
    if (newlines !== 0) return at + ctz(newlines)
    at += WIDTH
  }
}

export function endsLine(at: usize): bool {
  return byteAt(at) === NEWLINE || (byteAt(at) === CARRIAGE_RETURN && byteAt(at + 1) === NEWLINE)
}

export function areEqual(a: usize, b: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += WIDTH) {
    const equal = i8x16.bitmask(i8x16.eq(v128.load(a + at), v128.load(b + at)))
    if (equal !== ALL_OF_THEM) return at + ctz(~equal) >= length
  }
  return true
}

/** It keeps so many of a word's eight bytes. */
export function maskOf(length: usize): u64 {
  return length < 8 ? (u64(1) << (u64(length) * 8)) - 1 : u64.MAX_VALUE
}

/** A fixed text. */
export class Literal {
  start: usize = 0
  length: usize = 0
  /** Its first eight bytes, and the mask that cuts a word to its length. Most literals are no longer. */
  private word: u64 = 0
  private mask: u64 = 0

  pointTo(start: usize, length: usize): this {
    this.start = start
    this.length = length
    this.mask = maskOf(length)
    this.word = load<u64>(start) & this.mask
    return this
  }

  standsAt(at: usize): bool {
    return (load<u64>(at) & this.mask) === this.word && (this.length <= 8 || areEqual(at, this.start, this.length))
  }
}

export function newLiteral(start: usize, length: usize): Literal {
  return new Literal().pointTo(start, length)
}
