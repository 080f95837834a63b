import { SECOND } from '../../../core/src/shared/index.ts'
import type { Unescaper } from '../escapes.ts'
import { parseLeniently } from '../records/json-values.ts'
import { toTime } from '../time.ts'
import { type TimeZone, UTC } from '../time-zone.ts'
import { ByteMemo } from './byte-memo.ts'
import { fourOf, nextStopOr, QUOTE, viewOf } from './bytes.ts'
import { JsonScanner } from './json-scanner.ts'
import { type LineShape, type ShapeField, SLOT } from './line-shape.ts'
import { type Fit, type Scanner, Spans } from './scanner.ts'
import { TextScanner } from './text-scanner.ts'

/** Stands for a value that only a parser can read rightly. */
export const UNUSUAL: unique symbol = Symbol('unusual')

export type FieldMemo<T> = ByteMemo<T | typeof UNUSUAL>

const [DASH, DOT, SLASH, ZERO, COLON] = [45, 46, 47, 48, 58]
const SLASHES = fourOf(SLASH)
/** A number with more may not be exact. */
const MAX_DIGITS = 15
const MAX_PORT_DIGITS = 5
const SECONDS_OF_TIME = /^(?:\d\d\/\w{3}\/\d{4}:|\d{4}-\d\d-\d\d[T ])\d\d:\d\d:(?=[0-5]\d)/

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9

/** One line after another of a block, each with the fields that a shape finds in it. */
export class ScannedLine {
  readonly shape: LineShape
  readonly spans: Spans = new Spans()
  readonly zone: TimeZone
  bytes: Buffer = Buffer.alloc(0)
  view: DataView = viewOf(this.bytes)
  readonly #scanner: Scanner
  readonly #unescaper: Unescaper
  readonly #isJson: boolean
  /** The last time that was parsed: where it stands in the block, where its seconds do, and the start of its minute. */
  #timeStart = 0
  #timeLength = -1
  #secondsAt = 0
  #minute = 0

  constructor(shape: LineShape, unescaper: Unescaper, zone: TimeZone) {
    this.shape = shape
    this.zone = shape.isUtc ? UTC : zone
    this.#unescaper = unescaper
    this.#isJson = 'keys' in shape
    this.#scanner = 'keys' in shape ? new JsonScanner(shape) : new TextScanner(shape)
  }

  open(block: Buffer): void {
    this.bytes = block
    this.view = viewOf(block)
    this.#timeLength = -1
  }

  scan(start: number): Fit {
    return this.#scanner.scan(this.view, start, this.spans)
  }

  /** Caches a function of a field's value, whose escapes are undone first. */
  memo<T>(field: ShapeField, slots: number, compute: (value: string) => T | typeof UNUSUAL): FieldMemo<T> {
    const decoding = this.shape.decodings?.[field]
    return new ByteMemo(slots, (written) => {
      const value = written.includes('\\') ? parseLeniently(`"${written}"`, this.#unescaper) : written
      return typeof value === 'string' ? compute(decoding ? this.#unescaper[decoding](value) : value) : UNUSUAL
    })
  }

  /** What a memo gives for a field's text, or nothing if the line lacks the field. */
  text<T>(
    slot: number,
    memo: FieldMemo<T>,
    end: number = this.spans.ends[slot] as number,
  ): T | typeof UNUSUAL | undefined {
    if (!this.spans.has(slot)) return undefined
    const start = this.spans.starts[slot] as number
    return this.#isJson && this.view.getUint8(start - 1) !== QUOTE ? UNUSUAL : memo.get(this.view, start, end)
  }

  /** The same for a field that holds a URL, up to the end of its host. That is all that tells a site, and it repeats more. */
  origin<T>(slot: number, memo: FieldMemo<T>): T | typeof UNUSUAL | undefined {
    if (!this.spans.has(slot)) return undefined
    const { view } = this
    const end = this.spans.ends[slot] as number
    let stop = nextStopOr(view, this.spans.starts[slot] as number, SLASHES)
    if (stop + 1 < end && view.getUint8(stop + 1) === SLASH) stop = nextStopOr(view, stop + 2, SLASHES)
    return this.text(slot, memo, stop < end && view.getUint8(stop) === SLASH ? stop + 1 : end)
  }

  /** Where the address ends in a field that has a port after it. */
  beforePort(): number {
    const start = this.spans.starts[SLOT.ipAndPort] as number
    const end = this.spans.ends[SLOT.ipAndPort] as number
    let at = end - 1
    while (at > start && at >= end - MAX_PORT_DIGITS && isDigit(this.view.getUint8(at))) at--
    return at > start && at < end - 1 && this.view.getUint8(at) === COLON ? at : end
  }

  /** Nothing for a dash, and NaN for anything but digits and, if it `mayHaveFraction`, one point between them. */
  number(slot: number, mayHaveFraction = false): number | undefined {
    if (!this.spans.has(slot)) return undefined
    const { view } = this
    const start = this.spans.starts[slot] as number
    const end = this.spans.ends[slot] as number
    if (end === start || (end === start + 1 && view.getUint8(start) === DASH)) return undefined
    let digits = 0
    let divisor = 0
    for (let at = start; at < end; at++) {
      const byte = view.getUint8(at)
      if (isDigit(byte)) {
        digits = digits * 10 + (byte - ZERO)
        divisor *= 10
      } else if (byte === DOT && mayHaveFraction && divisor === 0 && at > start && at < end - 1) divisor = 1
      else return Number.NaN
    }
    if (end - start > MAX_DIGITS) return Number(this.written(slot))
    return divisor > 0 ? digits / divisor : digits
  }

  written(slot: number): string {
    return this.bytes.toString('utf8', this.spans.starts[slot], this.spans.ends[slot])
  }

  time(): number | undefined {
    if (!this.spans.has(SLOT.time)) return undefined
    const start = this.spans.starts[SLOT.time] as number
    const length = (this.spans.ends[SLOT.time] as number) - start
    const seconds = length === this.#timeLength ? this.#secondsInLastMinute(start) : -1
    if (seconds >= 0) return this.#minute + seconds * SECOND
    const epoch = this.number(SLOT.time, true)
    return Number.isNaN(epoch) ? this.#parseTime(start, length) : toTime(epoch)
  }

  /** -1 unless the time differs from the last one only in its seconds. */
  #secondsInLastMinute(start: number): number {
    const { view } = this
    const secondsAt = this.#secondsAt
    if (!this.#isAsBefore(start, 0, secondsAt) || !this.#isAsBefore(start, secondsAt + 2, this.#timeLength)) return -1
    const tens = view.getUint8(start + secondsAt) - ZERO
    const ones = view.getUint8(start + secondsAt + 1) - ZERO
    return tens >= 0 && tens <= 5 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1
  }

  #isAsBefore(start: number, from: number, to: number): boolean {
    const { view } = this
    const before = this.#timeStart
    let at = from
    for (; at + 4 <= to; at += 4) if (view.getInt32(start + at, true) !== view.getInt32(before + at, true)) return false
    for (; at < to; at++) if (view.getUint8(start + at) !== view.getUint8(before + at)) return false
    return true
  }

  #parseTime(start: number, length: number): number | undefined {
    const text = this.written(SLOT.time).replace('\t', ' ')
    const time = toTime(text, this.zone)
    const secondsAt = SECONDS_OF_TIME.exec(text)?.[0].length
    if (time === undefined || secondsAt === undefined) return time
    this.#timeStart = start
    this.#timeLength = length
    this.#secondsAt = secondsAt
    this.#minute = time - Number(text.slice(secondsAt, secondsAt + 2)) * SECOND
    return time
  }
}
