import { BACKSLASH, endsLine, nextNewline, nextStop, QUOTE, standsAt } from './bytes.ts'
import { JsonKeys, type Key, keyEnd } from './json-keys.ts'
import { type JsonShape, SLOT } from './line-shape.ts'
import { EXACT_FIT, type Fit, LOOSE_FIT, NO_FIT, type Scanner, type Spans } from './scanner.ts'

const [SPACE, COMMA] = [32, 44]
const [OPENING_BRACKET, CLOSING_BRACKET, OPENING_BRACE, CLOSING_BRACE] = [91, 93, 123, 125]
const NULL = Buffer.from('null')
const MAX_DEPTH = 10
/** In place of where a value ends. */
const BROKEN = -1

/** Walks through a line of JSON, and builds nothing. */
export class JsonScanner implements Scanner {
  readonly #shape: JsonShape
  readonly #topKeys: JsonKeys
  readonly #ranks = new Int32Array(Object.keys(SLOT).length)
  #fit: Fit = NO_FIT
  #hasMark = false
  /** In the object that ended last. */
  #keysSeen = 0

  constructor(shape: JsonShape) {
    this.#shape = shape
    this.#topKeys = new JsonKeys(shape)
  }

  scan(view: DataView, start: number, spans: Spans): Fit {
    const { isPartial, marks, topKeys } = this.#shape
    spans.found = 0
    this.#fit = isPartial ? LOOSE_FIT : EXACT_FIT
    this.#hasMark = marks.length === 0
    const end = view.getUint8(start) === OPENING_BRACE ? this.#object(view, start, spans, this.#topKeys, 0) : BROKEN
    spans.lineEnd = nextNewline(view, Math.max(end, start))
    if (end === BROKEN || !endsLine(view, end) || !this.#hasMark || !spans.has(SLOT.userAgent)) return NO_FIT
    if (!spans.has(SLOT.ip) && !spans.has(SLOT.forwardedFor)) return NO_FIT
    return this.#keysSeen === topKeys.length ? this.#fit : LOOSE_FIT
  }

  /** Like the next two, it takes the place of a value's first byte and gives the place after its last. */
  #object(view: DataView, start: number, spans: Spans, keys: JsonKeys | undefined, depth: number): number {
    let at = afterSpaces(view, start + 1)
    if (view.getUint8(at) === CLOSING_BRACE) return at + 1
    for (let index = 0; ; index++) {
      const key = keys?.at(view, at, index)
      const afterKey = keys === undefined ? keyEnd(view, at) : key === undefined ? BROKEN : at + key.length
      const valueEnd = afterKey < 0 ? BROKEN : this.#value(view, afterSpaces(view, afterKey), spans, key, depth)
      if (valueEnd === BROKEN) return BROKEN
      at = afterSpaces(view, valueEnd)
      if (view.getUint8(at) !== COMMA) {
        this.#keysSeen = index + 1
        return view.getUint8(at) === CLOSING_BRACE ? at + 1 : BROKEN
      }
      at = afterSpaces(view, at + 1)
    }
  }

  /** A header is logged as an array. A field can be one with a single value. */
  #array(view: DataView, start: number, spans: Spans, key: Key | undefined, depth: number): number {
    let at = afterSpaces(view, start + 1)
    const isField = key !== undefined && key.slot >= 0
    if (isField && view.getUint8(at) !== QUOTE) return BROKEN
    if (view.getUint8(at) === CLOSING_BRACKET) return at + 1
    for (;;) {
      const valueEnd = this.#value(view, at, spans, isField ? key : undefined, depth)
      if (valueEnd === BROKEN) return BROKEN
      at = afterSpaces(view, valueEnd)
      if (isField || view.getUint8(at) !== COMMA) return view.getUint8(at) === CLOSING_BRACKET ? at + 1 : BROKEN
      at = afterSpaces(view, at + 1)
    }
  }

  #value(view: DataView, start: number, spans: Spans, key: Key | undefined, depth: number): number {
    const first = view.getUint8(start)
    if (key !== undefined) {
      if (key.fixedValue !== undefined && !standsAt(view, start, key.fixedValue)) return BROKEN
      if (key.isUnusual) this.#fit = LOOSE_FIT
      if (key.isMark && !standsAt(view, start, NULL)) this.#hasMark = true
    }
    if (first === OPENING_BRACE || first === OPENING_BRACKET) {
      if (depth >= MAX_DEPTH) return BROKEN
      if (first === OPENING_BRACKET) return this.#array(view, start, spans, key, depth + 1)
      return key !== undefined && key.slot >= 0 ? BROKEN : this.#object(view, start, spans, key?.inner, depth + 1)
    }
    const end = first === QUOTE ? stringEnd(view, start) : wordEnd(view, start)
    if (end === BROKEN || key === undefined || key.slot < 0) return end
    const { slot, rank } = key
    const isString = first === QUOTE
    if (!isString && standsAt(view, start, NULL)) return spans.has(slot) ? BROKEN : end
    if (!spans.has(slot) || rank <= (this.#ranks[slot] as number)) {
      spans.set(slot, isString ? start + 1 : start, isString ? end - 1 : end)
      this.#ranks[slot] = rank
    }
    return end
  }
}

function afterSpaces(view: DataView, from: number): number {
  let at = from
  while (view.getUint8(at) === SPACE) at++
  return at
}

function stringEnd(view: DataView, start: number): number {
  let stop = nextStop(view, start + 1)
  while (view.getUint8(stop) === BACKSLASH && view.getUint8(stop + 1) >= SPACE) stop = nextStop(view, stop + 2)
  return view.getUint8(stop) === QUOTE ? stop + 1 : BROKEN
}

/** Of a number, `true`, `false` or `null`. */
function wordEnd(view: DataView, start: number): number {
  for (let at = start; ; at++) {
    const byte = view.getUint8(at)
    if (byte <= QUOTE || byte === COMMA || byte === CLOSING_BRACE || byte === CLOSING_BRACKET)
      return at > start ? at : BROKEN
  }
}
