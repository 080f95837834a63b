// What a scan found in the last line.

import { NO_SLOT } from './protocol'

/** How well a line fits a shape. */
export type Fit = i32

export const NO_FIT: Fit = 0
/** Its user agent and referrer were found. That is enough to skim it, since a wrong guess hides only a visitor's own line. */
export const LOOSE_FIT: Fit = 1
/** It can be read in just one way, and a parser would find the same fields. */
export const EXACT_FIT: Fit = 2

export const starts = new StaticArray<usize>(NO_SLOT + 1)
export const ends = new StaticArray<usize>(NO_SLOT + 1)

class Line {
  /** A bit for each slot. */
  found: i32 = 0
  /** The same for those that hold a bare word of JSON, such as a number. */
  bare: i32 = 0
  /** Where its newline stands. */
  end: usize = 0
}

export const line = new Line()

export function has(slot: i32): bool {
  return (line.found & (1 << slot)) !== 0
}
