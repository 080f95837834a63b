import { endsLine, fourOf, nextNewline, nextStop, nextStopOr, QUOTE, standsAt } from './bytes.ts'
import { SLOT, type TextShape } from './line-shape.ts'
import { EXACT_FIT, type Fit, LOOSE_FIT, NO_FIT, NO_SLOT, type Scanner, type Spans } from './scanner.ts'

const HASH = 35

/** Passes one value and the literal after it. All that the scan needs is worked out beforehand. */
interface Step {
  /** The slots that get its start and its end. They differ for the two halves of a value that holds a gap. */
  startSlot: number
  endSlot: number
  /** The character that ends it, four times. */
  ends: number
  literal: Uint8Array
  /** How many bytes of the literal come before its first gap or quote. */
  lead: number
  /** The literal's first four bytes, and the mask that cuts a word to its length. */
  word: number
  mask: number
  /** A bit for its slot and for those of all earlier steps. */
  found: number
}

/**
 * A line fits exactly only if no value holds a gap, a quote or an escape. It then has just the separators that the
 * server writes, so no visitor has moved a field by sending one.
 */
export class TextScanner implements Scanner {
  readonly #start: Uint8Array
  readonly #steps: Step[]
  readonly #hasRest: boolean
  readonly #bestFit: Fit
  /** The slots without which a line does not even fit loosely. */
  readonly #needed: number
  /** The step that ends in the line's first quote, if a loose fit can start after it. */
  readonly #firstQuote: number

  constructor(shape: TextShape) {
    const { start, hasRest = false, isPartial } = shape
    const steps = stepsOf(shape)
    const needed = steps.filter(({ endSlot }) => endSlot === SLOT.userAgent || endSlot === SLOT.referrer)
    const firstQuote = steps.findIndex(({ literal }) => literal.includes(QUOTE))
    const opening = steps[firstQuote]?.literal
    this.#start = Buffer.from(start)
    this.#steps = steps
    this.#hasRest = hasRest
    this.#bestFit = isPartial ? LOOSE_FIT : EXACT_FIT
    // Without quotes, only an exact fit shows which value is which.
    const areQuoted = needed.every(({ ends }) => ends === fourOf(QUOTE))
    this.#needed = areQuoted ? needed.reduce((all, { endSlot }) => all | (1 << endSlot), 0) : -1
    this.#firstQuote =
      areQuoted && !start.includes('"') && opening?.indexOf(QUOTE) === (opening?.length ?? 0) - 1 ? firstQuote : -1
  }

  scan(view: DataView, start: number, spans: Spans): Fit {
    const isComment = view.getUint8(start) === HASH
    const hasStart = !isComment && (this.#start.length === 0 || standsAt(view, start, this.#start))
    const fit = hasStart ? this.#scanFrom(0, view, start + this.#start.length, spans) : NO_FIT
    if (fit !== NO_FIT) return fit
    spans.lineEnd = nextNewline(view, start)
    return isComment || this.#firstQuote < 0 ? NO_FIT : this.#scanFromQuote(view, start, spans)
  }

  /** For a line that begins in another way, as with a collector's prefix. */
  #scanFromQuote(view: DataView, start: number, spans: Spans): Fit {
    const afterQuote = nextStop(view, start) + 1
    const { literal, found } = this.#steps[this.#firstQuote] as Step
    if (afterQuote - literal.length < start || !standsAt(view, afterQuote - literal.length, literal)) return NO_FIT
    const fit = this.#scanFrom(this.#firstQuote + 1, view, afterQuote, spans)
    spans.found &= ~found
    return fit === NO_FIT ? NO_FIT : LOOSE_FIT
  }

  #scanFrom(first: number, view: DataView, start: number, spans: Spans): Fit {
    const steps = this.#steps
    const { starts, ends } = spans
    let at = start
    for (let index = first; index < steps.length; index++) {
      const step = steps[index] as Step
      const end = nextStopOr(view, at, step.ends) - step.lead
      starts[step.startSlot] = at
      ends[step.endSlot] = end
      const { length } = step.literal
      const fits = end >= at && (view.getInt32(end, true) & step.mask) === step.word
      if (!fits || (length > 4 && !standsAt(view, end, step.literal))) {
        const isClosed = step.ends === fourOf(QUOTE) && view.getUint8(end) === QUOTE
        return this.#looseFit(steps[isClosed ? index : index - 1], view, at, spans)
      }
      at = end + length
    }
    const last = steps[steps.length - 1] as Step
    if (!this.#hasRest && !endsLine(view, at)) return this.#looseFit(last, view, at, spans)
    spans.found = last.found
    spans.lineEnd = nextNewline(view, at)
    return this.#bestFit
  }

  #looseFit(lastFound: Step | undefined, view: DataView, at: number, spans: Spans): Fit {
    spans.found = lastFound?.found ?? 0
    spans.lineEnd = nextNewline(view, at)
    return (spans.found & this.#needed) === this.#needed ? LOOSE_FIT : NO_FIT
  }
}

function stepsOf({ start, columns, gap }: TextShape): Step[] {
  let found = 0
  function stepFor(startSlot: number, endSlot: number, end: string, text: string): Step {
    const literal = Uint8Array.from(Buffer.from(text))
    const lead = literal.findIndex((byte) => byte === QUOTE || byte === gap.charCodeAt(0))
    if (endSlot !== NO_SLOT) found |= 1 << endSlot
    return {
      startSlot,
      endSlot,
      ends: fourOf(end.charCodeAt(0)),
      literal,
      lead: lead < 0 ? literal.length : lead,
      word: Buffer.concat([literal], 4).readInt32LE(),
      mask: literal.length < 4 ? (1 << (literal.length * 8)) - 1 : -1,
      found,
    }
  }

  return columns.flatMap(({ field, hasGap, literal }, at) => {
    const slot = field ? SLOT[field] : NO_SLOT
    if ((columns[at - 1]?.literal ?? start).endsWith('"') && literal.startsWith('"'))
      return stepFor(slot, slot, '"', literal)
    return hasGap
      ? [stepFor(slot, NO_SLOT, gap, gap), stepFor(NO_SLOT, slot, gap, literal)]
      : stepFor(slot, slot, gap, literal)
  })
}
