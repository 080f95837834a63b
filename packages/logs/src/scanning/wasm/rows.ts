// Writes down the lines that skimming leaves. Objects would take far longer to reach another thread.

import { allocate } from './bytes'
import { ask, askOfOrigin, numberIn, peer } from './fields'
import {
  BY_VISITOR,
  END,
  HASH,
  MAX_ROWS,
  NO,
  NO_NUMBER,
  NO_TEXT,
  ROW_BYTES,
  SKIMMED_BEFORE,
  START,
  UNUSUAL,
  YES,
} from './protocol'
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

export const firstRow = allocate(MAX_ROWS * ROW_BYTES)
export let rowsEnd = firstRow

export function clearRows(): void {
  rowsEnd = firstRow
}

/** One more row always fits, for the rest of the block. */
export function areRowsFull(): bool {
  return rowsEnd === firstRow + (MAX_ROWS - 1) * ROW_BYTES
}

/** Lines that are left to the parsers. They join those of the last row if they can, since a block may hold a million. */
export function addUnread(skimmedBefore: i32, start: usize, end: usize): void {
  const joins = skimmedBefore === 0 && rowsEnd > firstRow && load<f64>(cell(SLOT.userAgent)) === NO_TEXT
  if (joins) set(END, f64(end))
  else addRow(skimmedBefore, start, end)
}

/** The last line, which fits its shape exactly. It gets what the parsers would give, or is left to them if a value is unusual. */
export function addRequest(skimmedBefore: i32, start: usize, end: usize, byVisitor: bool, hash: f64): void {
  addRow(skimmedBefore, start, end)
  set(BY_VISITOR, byVisitor ? YES : NO)
  set(HASH, hash)
  const isPlain =
    setTexts() &&
    (!has(SLOT.requestLine) || setRequestLine()) &&
    setPlace(SLOT.referrer, askOfOrigin(SLOT.referrer, SLOT.referrer)) &&
    setPeer() &&
    setNumber(SLOT.time, time()) &&
    setNumber(SLOT.status, numberIn(SLOT.status, false)) &&
    setNumber(SLOT.bytes, numberIn(SLOT.bytes, false)) &&
    setNumber(SLOT.durationMs, durationMs())
  if (isPlain) setPlace(SLOT.userAgent, ask(SLOT.userAgent, SLOT.userAgent))
}

function addRow(skimmedBefore: i32, start: usize, end: usize): void {
  rowsEnd += ROW_BYTES
  set(SKIMMED_BEFORE, skimmedBefore)
  set(START, f64(start))
  set(END, f64(end))
  for (let column = 0; column <= SLOT.referrer; column++) set(column, NO_TEXT)
}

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

function durationMs(): f64 {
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

/** Like the next, it returns whether the value is plain. */
function setPlace(column: i32, place: i32): bool {
  return place !== UNUSUAL && setNumber(column, place)
}

function setNumber(column: i32, value: f64): bool {
  set(column, value)
  return Number.isFinite(value)
}

function set(column: i32, value: f64): void {
  store<f64>(cell(column), value)
}

/** Of the last row. */
function cell(column: i32): usize {
  return rowsEnd - ROW_BYTES + column * sizeof<f64>()
}
