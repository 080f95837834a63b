// Writes down the lines that skimming leaves. Objects would take far longer to reach another thread.

import { allocate } from './bytes'
import { ask, askOfOrigin, durationMs, numberIn, peer } from './fields'
import { NO, NO_TEXT, UNUSUAL, YES } from './protocol'
import * as ROW from './row-layout'
import * as SLOT from './slots'
import { has, line } from './spans'
import { time } from './time'

/** A bit for each field that needs nothing more than its place among the texts. */
const SIMPLE_TEXTS =
  (1 << SLOT.forwardedFor) |
  (1 << SLOT.method) |
  (1 << SLOT.path) |
  (1 << SLOT.query) |
  (1 << SLOT.host) |
  (1 << SLOT.scheme)

export const firstRow = allocate(ROW.MAX_ROWS * ROW.ROW_BYTES)
export let rowsEnd = firstRow

export function clearRows(): void {
  rowsEnd = firstRow
}

/** One more row always fits, for the rest of the block. */
export function areRowsFull(): bool {
  return rowsEnd === firstRow + (ROW.MAX_ROWS - 1) * ROW.ROW_BYTES
}

/** Lines that are left to the parsers. They join those of the last row if they can, since a block may hold a million. */
export function addUnread(skimmedBefore: i32, start: i32, end: i32): void {
  const joins = skimmedBefore === 0 && rowsEnd > firstRow && load<i32>(cell<i32>(SLOT.userAgent)) === NO_TEXT
  if (joins) set(ROW.END, end)
  else addRow(skimmedBefore, start, end)
}

/**
 * The last line, which fits its shape exactly. It gets what the parsers would give.
 * If a value is unusual it gets no user agent, which leaves it to them.
 */
export function addRequest(skimmedBefore: i32, start: i32, end: i32, byVisitor: bool, hash: f64): void {
  const status = numberIn(SLOT.status, false)
  addRow(skimmedBefore, start, end)
  const isPlain =
    status <= i32.MAX_VALUE &&
    setTexts() &&
    (!has(SLOT.requestLine) || setRequestLine()) &&
    setPlace(SLOT.referrer, askOfOrigin(SLOT.referrer, SLOT.referrer)) &&
    setPeer() &&
    setNumber(ROW.TIME, time()) &&
    setNumber(ROW.BYTES, numberIn(SLOT.bytes, false)) &&
    setNumber(ROW.DURATION_MS, durationMs())
  if (!isPlain) return
  set(ROW.STATUS, i32(status))
  set(ROW.BY_VISITOR, byVisitor ? YES : NO)
  setNumber(ROW.HASH, hash)
  setPlace(SLOT.userAgent, ask(SLOT.userAgent, SLOT.userAgent))
}

function addRow(skimmedBefore: i32, start: i32, end: i32): void {
  rowsEnd += ROW.ROW_BYTES
  for (let slot = 0; slot <= SLOT.referrer; slot++) set(slot, NO_TEXT)
  set(ROW.SKIMMED_BEFORE, skimmedBefore)
  set(ROW.START, start)
  set(ROW.END, end)
}

/** Like the next four, it returns whether all is plain. */
function setTexts(): bool {
  for (let slots = line.found & SIMPLE_TEXTS; slots !== 0; slots &= slots - 1) {
    const slot = ctz(slots)
    if (!setPlace(slot, ask(slot, slot))) return false
  }
  return true
}

function setRequestLine(): bool {
  // Its method and its target stand side by side among the texts.
  const method = ask(SLOT.requestLine, SLOT.requestLine)
  return setPlace(SLOT.method, method) && setPlace(SLOT.path, method + 1) && setPlace(SLOT.query, NO_TEXT)
}

function setPeer(): bool {
  const place = peer()
  return place !== NO_TEXT && setPlace(SLOT.ip, place)
}

function setPlace(slot: i32, place: i32): bool {
  if (place !== UNUSUAL) set(slot, place)
  return place !== UNUSUAL
}

function setNumber(column: i32, value: f64): bool {
  store<f64>(cell<f64>(column), value)
  return Number.isFinite(value)
}

function set(column: i32, value: i32): void {
  store<i32>(cell<i32>(column), value)
}

/** Of the last row. */
function cell<Value>(column: i32): usize {
  return rowsEnd - ROW.ROW_BYTES + column * sizeof<Value>()
}
