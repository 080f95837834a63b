// Walks through a line of JSON, and builds nothing.

import { BACKSLASH, byteAt, endsLine, nextNewline, nextStop, QUOTE, SPACE } from './bytes'
import { BROKEN, Keys, keyEnd, Meaning, newMeaning } from './json-keys'
import { NO_SLOT } from './protocol'
import * as SLOT from './slots'
import { EXACT_FIT, ends, Fit, has, LOOSE_FIT, line, NO_FIT, starts } from './spans'

const COMMA: u8 = 44
const OPENING_BRACKET: u8 = 91
const CLOSING_BRACKET: u8 = 93
const OPENING_BRACE: u8 = 123
const CLOSING_BRACE: u8 = 125
/** Its four letters, as one number. */
const NULL: u32 = 0x6c6c756e
const MAX_DEPTH = 10
const NO_MEANING = newMeaning(NO_SLOT, 0, false, false, null, null)

class JsonShape {
  topKeys!: Keys
  topKeyCount: i32 = 0
  needsMark: bool = false
  bestFit: Fit = NO_FIT
}

let shape!: JsonShape
export let isJson = false

const ranks = new StaticArray<i32>(NO_SLOT)
let fit = NO_FIT
let hasMark = false
/** In the object that ended last. */
let keysSeen = 0

export function useJson(topKeys: Keys, topKeyCount: i32, needsMark: bool, isPartial: bool): void {
  shape = { topKeys, topKeyCount, needsMark, bestFit: isPartial ? LOOSE_FIT : EXACT_FIT }
  isJson = true
}

export function scanJson(start: usize): Fit {
  line.found = 0
  fit = shape.bestFit
  hasMark = !shape.needsMark
  const end = byteAt(start) === OPENING_BRACE ? afterObject(start, shape.topKeys, 0) : BROKEN
  line.end = nextNewline(max(end, start))
  if (end === BROKEN || !endsLine(end) || !hasMark || !has(SLOT.userAgent)) return NO_FIT
  if (!has(SLOT.ip) && !has(SLOT.forwardedFor)) return NO_FIT
  return keysSeen === shape.topKeyCount ? fit : LOOSE_FIT
}

/** Like all that follow, it takes the place of a value's first byte and gives the place after its last. */
function afterObject(start: usize, keys: Keys | null, depth: i32): usize {
  let at = afterSpaces(start + 1)
  if (byteAt(at) === CLOSING_BRACE) return at + 1
  let index = 0
  while (true) {
    const key = keys ? keys.at(at, index++) : null
    const afterKey = key ? at + key.written.length : keys ? BROKEN : keyEnd(at)
    if (afterKey === BROKEN) return BROKEN
    const valueEnd = afterValue(afterSpaces(afterKey), key ? key.meaning : NO_MEANING, depth)
    if (valueEnd === BROKEN) return BROKEN
    at = afterSpaces(valueEnd)
    if (byteAt(at) !== COMMA) {
      keysSeen = index
      return byteAt(at) === CLOSING_BRACE ? at + 1 : BROKEN
    }
    at = afterSpaces(at + 1)
  }
}

/** A header is logged as an array. A field can be one with a single value. */
function afterArray(start: usize, meaning: Meaning, depth: i32): usize {
  let at = afterSpaces(start + 1)
  const isField = meaning.slot !== NO_SLOT
  if (isField && byteAt(at) !== QUOTE) return BROKEN
  if (byteAt(at) === CLOSING_BRACKET) return at + 1
  while (true) {
    const valueEnd = afterValue(at, isField ? meaning : NO_MEANING, depth)
    if (valueEnd === BROKEN) return BROKEN
    at = afterSpaces(valueEnd)
    if (isField || byteAt(at) !== COMMA) return byteAt(at) === CLOSING_BRACKET ? at + 1 : BROKEN
    at = afterSpaces(at + 1)
  }
}

function afterValue(start: usize, meaning: Meaning, depth: i32): usize {
  const first = byteAt(start)
  const isNull = load<u32>(start) === NULL
  const slot = meaning.slot
  const fixedValue = meaning.fixedValue
  if (fixedValue && !fixedValue.standsAt(start)) return BROKEN
  if (meaning.isUnusual) fit = LOOSE_FIT
  if (meaning.isMark && !isNull) hasMark = true
  if (first === OPENING_BRACE || first === OPENING_BRACKET) {
    if (depth >= MAX_DEPTH) return BROKEN
    if (first === OPENING_BRACKET) return afterArray(start, meaning, depth + 1)
    return slot === NO_SLOT ? afterObject(start, meaning.inner, depth + 1) : BROKEN
  }
  const isString = first === QUOTE
  const end = isString ? afterString(start) : afterWord(start)
  if (end === BROKEN || slot === NO_SLOT) return end
  if (isNull) return has(slot) ? BROKEN : end
  if (has(slot) && meaning.rank > ranks[slot]) return end
  line.found |= 1 << slot
  line.bare = isString ? line.bare & ~(1 << slot) : line.bare | (1 << slot)
  starts[slot] = isString ? start + 1 : start
  ends[slot] = isString ? end - 1 : end
  ranks[slot] = meaning.rank
  return end
}

function afterSpaces(start: usize): usize {
  let at = start
  while (byteAt(at) === SPACE) at++
  return at
}

function afterString(start: usize): usize {
  let stop = nextStop(start + 1)
  while (byteAt(stop) === BACKSLASH && byteAt(stop + 1) >= SPACE) stop = nextStop(stop + 2)
  return byteAt(stop) === QUOTE ? stop + 1 : BROKEN
}

/** A number, `true`, `false` or `null`. */
function afterWord(start: usize): usize {
  let at = start
  while (true) {
    const byte = byteAt(at)
    if (byte <= QUOTE || byte === COMMA || byte === CLOSING_BRACE || byte === CLOSING_BRACKET)
      return at > start ? at : BROKEN
    at++
  }
}
