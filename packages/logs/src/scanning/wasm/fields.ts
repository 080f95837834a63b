// Reads the values of the last line.

import { byteAt, COLON, DASH, DOT, isDigit, nextStop, SLASH, ZERO } from './bytes'
import { parseNumber } from './host'
import { Memo } from './memo'
import { NO, NO_NUMBER, NO_SLOT, UNUSUAL } from './protocol'
import * as SLOT from './slots'
import { ends, has, line, starts } from './spans'

/** A number with more may not be exact. */
const MAX_DIGITS: usize = 15
const MAX_PORT_DIGITS: usize = 5

export const answers = new Memo()
/** Apart from the other answers, so that endless URLs do not push those out. */
const texts = new Memo()

export function forgetTexts(): void {
  texts.forget()
}

/** About a whole field. The answer is NO, or no text, if the line lacks it. */
export function ask(question: i32, slot: i32): i32 {
  return has(slot) ? askUpTo(question, slot, ends[slot]) : NO
}

/** The same for a field that holds a URL, up to the end of its host. That is all that tells a site, and it repeats more. */
export function askOfOrigin(question: i32, slot: i32): i32 {
  if (!has(slot)) return NO
  const end = ends[slot]
  let stop = nextStop(starts[slot], SLASH)
  if (stop + 1 < end && byteAt(stop + 1) === SLASH) stop = nextStop(stop + 2, SLASH)
  return askUpTo(question, slot, stop < end && byteAt(stop) === SLASH ? stop + 1 : end)
}

function askUpTo(question: i32, slot: i32, end: usize): i32 {
  if ((line.bare & (1 << slot)) !== 0) return UNUSUAL
  return (question < NO_SLOT ? texts : answers).ask(question, starts[slot], end)
}

/** The place of the socket's address among the texts. It is above 0 only for one plain address. */
export function peer(): i32 {
  if (!has(SLOT.ipAndPort)) return ask(SLOT.ip, SLOT.ip)
  const start = starts[SLOT.ipAndPort]
  const end = ends[SLOT.ipAndPort]
  let at = end - 1
  while (at > start && at + MAX_PORT_DIGITS >= end && isDigit(byteAt(at))) at--
  return askUpTo(SLOT.ip, SLOT.ipAndPort, at > start && at < end - 1 && byteAt(at) === COLON ? at : end)
}

/** NO_NUMBER for a dash, and NaN for anything but digits and, if it `mayHaveFraction`, one point between them. */
export function numberIn(slot: i32, mayHaveFraction: bool): f64 {
  if (!has(slot)) return NO_NUMBER
  const start = starts[slot]
  const end = ends[slot]
  if (end === start || (end === start + 1 && byteAt(start) === DASH)) return NO_NUMBER
  let digits: i64 = 0
  let divisor: i64 = 0
  for (let at = start; at < end; at++) {
    const byte = byteAt(at)
    if (isDigit(byte)) {
      digits = digits * 10 + (byte - ZERO)
      divisor *= 10
    } else if (byte === DOT && mayHaveFraction && divisor === 0 && at > start && at < end - 1) divisor = 1
    else return NaN
  }
  if (end - start > MAX_DIGITS) return mayHaveFraction ? parseNumber(start, end) : NaN
  return divisor > 0 ? f64(digits) / f64(divisor) : f64(digits)
}

/** As `numberIn`, from the first field that has one. Only a parser can tell the unit of `duration`. */
export function durationMs(): f64 {
  let value = inMs(SLOT.durationMs, 1)
  if (value === NO_NUMBER) value = inMs(SLOT.seconds, 1000)
  if (value === NO_NUMBER) value = inMs(SLOT.microseconds, 1e-3)
  if (value === NO_NUMBER) value = inMs(SLOT.nanoseconds, 1e-6)
  return value === NO_NUMBER && has(SLOT.duration) ? NaN : value
}

function inMs(slot: i32, msPerUnit: f64): f64 {
  const value = has(slot) ? numberIn(slot, true) : NO_NUMBER
  return value === NO_NUMBER ? value : value * msPerUnit
}
