// The twin of `hashOf` in seen-lines.ts, for lines in ASCII.

import { byteAt, CARRIAGE_RETURN, SPACE } from './bytes'
import { hashLine } from './host'

const TAB: u8 = 9

/** Without the white space at its end. */
export function hashOfLine(start: usize, lineEnd: usize): f64 {
  let end = lineEnd
  while (end > start && isWhiteSpace(byteAt(end - 1))) end--
  let low: u32 = 0x2545f491 ^ u32(end - start)
  let high: u32 = 0x6b43a9b5
  let allBits: u32 = 0
  for (let at = start; at < end; at += 2) {
    const pair = u32(byteAt(at)) | (at + 1 < end ? u32(byteAt(at + 1)) << 16 : 0)
    allBits |= pair
    low = rotl((low ^ pair) * 0x9e3779b1, 15)
    high = rotl((high ^ pair) * 0x85ebca77, 13) + low
  }
  if ((allBits & 0x800080) !== 0) return hashLine(start, lineEnd)
  return max(f64((u64(scrambled(high) >> 11) << 32) | scrambled(low ^ high)), 1)
}

function isWhiteSpace(byte: u8): bool {
  return byte === SPACE || (byte >= TAB && byte <= CARRIAGE_RETURN)
}

function scrambled(bits: u32): u32 {
  const mixed = (bits ^ (bits >> 16)) * 0x7feb352d
  const again = (mixed ^ (mixed >> 15)) * 0x846ca68b
  return again ^ (again >> 16)
}
