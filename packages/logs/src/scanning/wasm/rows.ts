// Writes down the lines that skimming leaves. Objects would take far longer to reach another thread.

import { allocate } from './bytes'
import { ask, askOfOrigin, numberIn, peer } from './fields'
import { END, NO_NUMBER, NO_TEXT, ROW_LENGTH, SKIMMED_BEFORE, START, UNUSUAL } from './protocol'
import * as SLOT from './slots'
import { has } from './spans'
import { time } from './time'

/** Only a block of lines shorter than 16 bytes has more. */
const MAX_ROWS: usize = 65_536
const ROW_BYTES: usize = ROW_LENGTH * sizeof<f64>()

export const firstRow = allocate((MAX_ROWS + 1) * ROW_BYTES)
export let rowsEnd = firstRow

export function clearRows(): void {
  rowsEnd = firstRow
}

/** One more row always fits, for the rest of the block. */
export function areRowsFull(): bool {
  return rowsEnd === firstRow + MAX_ROWS * ROW_BYTES
}

/** Lines that are left to the parsers. They join those of the last row if they can, since a block may hold a million. */
export function addUnread(skimmedBefore: i32, start: usize, end: usize): void {
  const joins = skimmedBefore === 0 && rowsEnd > firstRow && load<f64>(cell(SLOT.userAgent)) === NO_TEXT
  if (joins) set(END, f64(end))
  else addRow(skimmedBefore, start, end)
}

/** The last line, which fits its shape exactly. It gets what the parsers would give, or is left to them if a value is unusual. */
export function addRequest(skimmedBefore: i32, start: usize, end: usize): void {
  addRow(skimmedBefore, start, end)
  const isPlain =
    setText(SLOT.forwardedFor) &&
    setText(SLOT.host) &&
    setText(SLOT.scheme) &&
    setTarget() &&
    setPlace(SLOT.referrer, askOfOrigin(SLOT.referrer, SLOT.referrer)) &&
    setPeer() &&
    setNumber(SLOT.time, time()) &&
    setNumber(SLOT.status, numberIn(SLOT.status, false)) &&
    setNumber(SLOT.bytes, numberIn(SLOT.bytes, false)) &&
    setNumber(SLOT.durationMs, durationMs())
  if (isPlain) setText(SLOT.userAgent)
}

function addRow(skimmedBefore: i32, start: usize, end: usize): void {
  rowsEnd += ROW_BYTES
  set(SKIMMED_BEFORE, skimmedBefore)
  set(START, f64(start))
  set(END, f64(end))
  set(SLOT.userAgent, NO_TEXT)
}

function setTarget(): bool {
  if (!setText(SLOT.method) || !setText(SLOT.path) || !setText(SLOT.query)) return false
  if (!has(SLOT.requestLine)) return true
  // Its method and its target stand side by side among the texts.
  const method = ask(SLOT.requestLine, SLOT.requestLine)
  return setPlace(SLOT.method, method) && setPlace(SLOT.path, method + 1) && setPlace(SLOT.query, NO_TEXT)
}

function setPeer(): bool {
  const place = peer()
  return place !== NO_TEXT && setPlace(SLOT.ip, place)
}

function durationMs(): f64 {
  let value = numberIn(SLOT.durationMs, true)
  if (value === NO_NUMBER) value = inMs(SLOT.seconds, 1000)
  if (value === NO_NUMBER) value = inMs(SLOT.microseconds, 1e-3)
  if (value === NO_NUMBER) value = inMs(SLOT.nanoseconds, 1e-6)
  return value === NO_NUMBER && has(SLOT.duration) ? NaN : value
}

function inMs(slot: i32, msPerUnit: f64): f64 {
  const value = numberIn(slot, true)
  return value === NO_NUMBER ? value : value * msPerUnit
}

/** Like the next two, it returns whether the value is plain. */
function setText(slot: i32): bool {
  return setPlace(slot, ask(slot, slot))
}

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
