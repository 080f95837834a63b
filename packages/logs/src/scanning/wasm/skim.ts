// Counts the visitors' lines in a block. They are most of a log, and a few fields tell all that is needed of them.

import { Literal, nextNewline, nextStop } from './bytes'
import { ask, askOfOrigin, peer } from './fields'
import { addAddress, addHash, answer } from './host'
import { isJson, scanJson } from './json-scanner'
import { hashOfLine } from './line-hash'
import {
  CHANGES_COLUMNS,
  IS_FORWARDED,
  IS_ON_THE_HOST,
  IS_THE_HOST,
  IS_VISITOR,
  NO,
  NO_NUMBER,
  NO_TEXT,
  UNUSUAL,
  WANTS_REFERRER,
  YES,
} from './protocol'
import { addRequest, addUnread, areRowsFull, clearRows } from './rows'
import * as SLOT from './slots'
import { EXACT_FIT, ends, Fit, has, line, NO_FIT, starts } from './spans'
import { scanText } from './text-scanner'
import { time } from './time'

/** After so many lines in a row that do not fit, the parsers get the rest of the block. */
const MAX_MISFITS = 200
const EQUAL_SIGN: u8 = 61

class Needs {
  /** A line whose query has it is not skimmed. */
  parameter!: Literal
  hasPeriod: bool = false
  since: f64 = 0
  until: f64 = 0
  hasHost: bool = false
  addresses: bool = false
  rowHashes: bool = false
}

let needs!: Needs
export let lines = 0
export let ofHost = 0
export let inScope = 0

export function setNeeds(
  parameter: Literal,
  since: f64,
  until: f64,
  hasHost: bool,
  addresses: bool,
  rowHashes: bool,
): void {
  needs = {
    parameter,
    hasPeriod: Number.isFinite(since) || Number.isFinite(until),
    since,
    until,
    hasHost,
    addresses,
    rowHashes,
  }
}

/** The first line is left to the parsers, since it may be the end of one. So is all after `length`, which is 0 or a line's end. */
export function skim(block: usize, length: usize, wholeLength: i32, wantsHashes: bool): void {
  let start = length > 0 ? nextNewline(block) + 1 : block
  let skimmed = 0
  let misfits = 0
  lines = 0
  ofHost = 0
  inScope = 0
  clearRows()
  addUnread(0, 0, i32(start - block))
  for (; start < block + length && !areRowsFull(); start = line.end + 1) {
    const fit = isJson ? scanJson(start) : scanText(start)
    misfits = fit === NO_FIT ? misfits + 1 : 0
    if (misfits > MAX_MISFITS || (fit === NO_FIT && answer(CHANGES_COLUMNS, start, line.end) === YES)) break
    const byVisitor = fit !== NO_FIT && ask(IS_VISITOR, SLOT.userAgent) === YES
    if (byVisitor && isPlainVisit(start, fit) && count(start, fit, wantsHashes)) {
      skimmed++
      continue
    }
    const from = i32(start - block)
    const to = i32(line.end + 1 - block)
    if (fit !== EXACT_FIT) addUnread(skimmed, from, to)
    else addRequest(skimmed, from, to, byVisitor, needs.rowHashes ? hashOfLine(start, line.end) : NO_NUMBER)
    skimmed = 0
  }
  addUnread(skimmed, i32(start - block), wholeLength)
}

function isPlainVisit(start: usize, fit: Fit): bool {
  if (askOfOrigin(WANTS_REFERRER, SLOT.referrer) !== NO) return false
  if (fit !== EXACT_FIT) return !hasParameter(start, line.end)
  if (has(SLOT.requestLine)) return !hasParameterIn(SLOT.requestLine)
  return !hasParameterIn(SLOT.path) && !hasParameterIn(SLOT.query)
}

function hasParameterIn(slot: i32): bool {
  return has(slot) && hasParameter(starts[slot], ends[slot])
}

function hasParameter(start: usize, end: usize): bool {
  const parameter = needs.parameter
  for (let at = nextStop(start, EQUAL_SIGN); at < end; at = nextStop(at + 1, EQUAL_SIGN))
    if (at + 1 >= start + parameter.length && parameter.standsAt(at + 1 - parameter.length)) return true
  return false
}

/** Returns false, and counts nothing, if a field that the run needs is not plain to see. */
function count(start: usize, fit: Fit, wantsHashes: bool): bool {
  let isInPeriod = true
  if (needs.hasPeriod) {
    const ms = time()
    if (Number.isNaN(ms)) return false
    isInPeriod = ms >= needs.since && ms <= needs.until
  }
  const isOfHost = needs.hasHost ? askOfHost(fit) : YES
  if (isOfHost === UNUSUAL) return false
  if (needs.addresses) {
    const address = fit === EXACT_FIT && ask(IS_FORWARDED, SLOT.forwardedFor) === NO ? peer() : NO_TEXT
    if (address <= NO_TEXT) return false
    addAddress(address)
  }
  lines++
  if (isOfHost === NO) return true
  ofHost++
  if (!isInPeriod) return true
  inScope++
  if (wantsHashes) addHash(hashOfLine(start, line.end))
  return true
}

function askOfHost(fit: Fit): i32 {
  if (has(SLOT.host)) return ask(IS_THE_HOST, SLOT.host)
  const slot = has(SLOT.requestLine) ? SLOT.requestLine : SLOT.path
  return fit === EXACT_FIT && has(slot) ? askOfOrigin(IS_ON_THE_HOST, slot) : UNUSUAL
}
