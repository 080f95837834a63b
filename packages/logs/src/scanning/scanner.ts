import { SLOT } from './line-shape.ts'

/** How well a line fits a shape. */
export type Fit = typeof NO_FIT | typeof LOOSE_FIT | typeof EXACT_FIT

export const NO_FIT = 0
/** Its user agent and referrer were found. That is enough to skim it, since a wrong guess hides only a visitor's own line. */
export const LOOSE_FIT = 1
/** It can be read in just one way, and a parser would find the same fields. */
export const EXACT_FIT = 2

/** It takes the values that are not needed. */
export const NO_SLOT: number = Object.keys(SLOT).length

/** Where the fields of the last line stand. */
export class Spans {
  /** A bit for each slot. */
  found = 0
  /** Where its newline stands. */
  lineEnd = 0
  readonly starts: Int32Array = new Int32Array(NO_SLOT + 1)
  readonly ends: Int32Array = new Int32Array(NO_SLOT + 1)

  set(slot: number, start: number, end: number): void {
    this.found |= 1 << slot
    this.starts[slot] = start
    this.ends[slot] = end
  }

  has(slot: number): boolean {
    return (this.found & (1 << slot)) !== 0
  }
}

export interface Scanner {
  /** Fills `spans` for the line that begins at `start`. */
  scan(view: DataView, start: number, spans: Spans): Fit
}
