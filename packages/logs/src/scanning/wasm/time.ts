import { allocate, byteAt, COLON, DASH, DOT, isDigit, SLASH, ZERO } from './bytes'
import { answers, numberIn } from './fields'
import { parseTime, timeOfEpoch } from './host'
import { MINUTE_OF, UNUSUAL } from './protocol'
import * as SLOT from './slots'
import { ends, has, starts } from './spans'

/** Where the seconds stand in `01/Dec/2026:10:00:00` and in `2026-12-01T10:00:00`. */
const COMMON_SECONDS: usize = 18
const ISO_SECONDS: usize = 17
/** Of a time with nanoseconds and an offset. */
const MAX_LENGTH: usize = 35
const MAX_FRACTION_DIGITS: usize = 9

const minuteText = allocate(48)

/** Of the last line, in milliseconds since 1970, or NaN. */
export function time(): f64 {
  if (!has(SLOT.time)) return NaN
  const start = starts[SLOT.time]
  const end = ends[SLOT.time]
  const secondsAt = byteAt(start + 2) === SLASH ? COMMON_SECONDS : byteAt(start + 4) === DASH ? ISO_SECONDS : 0
  const quickly = secondsAt > 0 ? timeByMinute(start, end - start, secondsAt) : NaN
  if (!Number.isNaN(quickly)) return quickly
  const epoch = numberIn(SLOT.time, true)
  return Number.isNaN(epoch) ? parseTime(start, end) : timeOfEpoch(epoch)
}

/** With zeros for its seconds and their fraction, a time is one that the memo knows. */
function timeByMinute(start: usize, length: usize, secondsAt: usize): f64 {
  if (length < secondsAt + 2 || length > MAX_LENGTH || byteAt(start + secondsAt - 1) !== COLON) return NaN
  for (let at: usize = 0; at < length; at += 16) v128.store(minuteText + at, v128.load(start + at))
  const tens = takeDigit(secondsAt)
  const ones = takeDigit(secondsAt + 1)
  if (tens < 0 || tens > 5 || ones < 0) return NaN
  let ms = (tens * 10 + ones) * 1000
  const point = secondsAt + 2
  if (secondsAt === ISO_SECONDS && point < length && byteAt(start + point) === DOT) {
    for (let at = point + 1, unit = 100; at < length && isDigit(byteAt(start + at)); at++, unit /= 10) {
      if (at > point + MAX_FRACTION_DIGITS) return NaN
      ms += takeDigit(at) * unit
    }
  }
  const minute = answers.ask(MINUTE_OF, minuteText, minuteText + length)
  return minute === UNUSUAL ? NaN : f64(minute) * 60_000 + ms
}

/** Leaves a zero in its place. -1 if it is none. */
function takeDigit(at: usize): i32 {
  const byte = byteAt(minuteText + at)
  store<u8>(minuteText + at, ZERO)
  return isDigit(byte) ? i32(byte - ZERO) : -1
}
