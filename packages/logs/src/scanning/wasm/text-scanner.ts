// A line fits exactly only if no value holds a gap, a quote or an escape. It then has just the separators that the
// server writes, so no visitor has moved a field by sending one.

import { byteAt, endsLine, Literal, NEWLINE, nextNewline, nextStop, QUOTE } from './bytes'
import { NO_SLOT } from './protocol'
import { EXACT_FIT, ends, Fit, LOOSE_FIT, line, NO_FIT, starts } from './spans'

const HASH: u8 = 35

/** Passes one value and the literal after it. */
class Step {
  /** The slots that get its start and its end. They differ for the two halves of a value that holds a gap. */
  startSlot: i32 = 0
  endSlot: i32 = 0
  /** The character that ends it. */
  stop: u8 = 0
  literal!: Literal
  /** How many bytes of the literal come before its first gap or quote. */
  lead: usize = 0
  /** A bit for the slot of each earlier step, and the same with its own. */
  foundBefore: i32 = 0
  found: i32 = 0
  next: Step | null = null
}

class TextShape {
  start!: Literal
  hasRest: bool = false
  bestFit: Fit = NO_FIT
  /** The slots without which a line does not even fit loosely. */
  needed: i32 = 0
  /** The step that ends in the line's first quote, if a loose fit can start after it. Otherwise -1. */
  firstQuote: i32 = 0
}

let shape!: TextShape
const steps: Step[] = []

export function useText(start: Literal, hasRest: bool, isPartial: bool, needed: i32, firstQuote: i32): void {
  shape = { start, hasRest, bestFit: isPartial ? LOOSE_FIT : EXACT_FIT, needed, firstQuote }
}

export function addStep(startSlot: i32, endSlot: i32, stop: u8, literal: Literal, lead: usize): void {
  const last = steps.length > 0 ? steps[steps.length - 1] : null
  const foundBefore = last ? last.found : 0
  const found = endSlot === NO_SLOT ? foundBefore : foundBefore | (1 << endSlot)
  const step: Step = { startSlot, endSlot, stop, literal, lead, foundBefore, found, next: null }
  if (last) last.next = step
  steps.push(step)
}

export function scanText(start: usize): Fit {
  const isComment = byteAt(start) === HASH
  const fit = !isComment && shape.start.standsAt(start) ? scanFrom(steps[0], start + shape.start.length) : NO_FIT
  if (fit !== NO_FIT) return fit
  line.end = nextNewline(start)
  return isComment || shape.firstQuote < 0 ? NO_FIT : scanFromQuote(start)
}

/** For a line that begins in another way, as with a collector's prefix. */
function scanFromQuote(start: usize): Fit {
  const afterQuote = nextStop(start) + 1
  const step = steps[shape.firstQuote]
  if (afterQuote < start + step.literal.length || !step.literal.standsAt(afterQuote - step.literal.length))
    return NO_FIT
  const fit = scanFrom(step.next, afterQuote)
  line.found &= ~step.found
  return fit === NO_FIT ? NO_FIT : LOOSE_FIT
}

function scanFrom(first: Step | null, start: usize): Fit {
  let at = start
  let step = first
  while (step) {
    const end = nextStop(at, step.stop) - step.lead
    starts[step.startSlot] = at
    ends[step.endSlot] = end
    if (isize(end - at) < 0 || !step.literal.standsAt(end)) {
      const isClosed = step.stop === QUOTE && byteAt(end) === QUOTE
      return looseFit(isClosed ? step.found : step.foundBefore, at)
    }
    at = end + step.literal.length
    step = step.next
  }
  const found = steps[steps.length - 1].found
  if (!shape.hasRest && !endsLine(at)) return looseFit(found, at)
  line.found = found
  line.end = byteAt(at) === NEWLINE ? at : nextNewline(at)
  return shape.bestFit
}

function looseFit(found: i32, at: usize): Fit {
  line.found = found
  line.end = nextNewline(at)
  return (found & shape.needed) === shape.needed ? LOOSE_FIT : NO_FIT
}
