import { isLoggedAddress, present } from '../fields.ts'
import { remembering } from '../remember.ts'
import { MS_PER_UNIT } from '../request.ts'
import { type ShapeField, SLOT } from './line-shape.ts'
import { COLUMN, type LinePacker, PackedText } from './packed-lines.ts'
import { type FieldMemo, type ScannedLine, UNUSUAL } from './scanned-line.ts'

const [FEW, MANY] = [1024, 16_384]
const PLAIN_REQUEST = /^([A-Z]{1,20}) (\S+) HTTP\/[\d.]{1,3}$/
const PLAIN_PATH = /^(?:\/|https?:\/\/)/
const PLAIN_HOST = /^(?:[\w-]+\.)+[a-z][\w-]*(?::\d+)?$/i
const DURATION_FIELDS = Object.keys(MS_PER_UNIT) as (keyof typeof MS_PER_UNIT)[]

type TextMemo = FieldMemo<PackedText>

/** Reads the request in a line that fits its shape exactly. It gives what the parsers give, and leaves unusual values to them. */
export class QuickParser {
  readonly #line: ScannedLine
  readonly #userAgent: TextMemo
  readonly #address: TextMemo
  readonly #referrer: TextMemo
  readonly #requestLine: FieldMemo<{ method: PackedText; target: PackedText }>
  /** The fields that need nothing more than their memo. */
  readonly #others: { slot: number; column: number; memo: TextMemo }[]

  constructor(line: ScannedLine) {
    const memoOf = (field: ShapeField, slots: number, isPlain = (_value: string) => true): TextMemo =>
      line.memo(field, slots, (value) => (isPlain(value) ? new PackedText(present(value)) : UNUSUAL))
    const methodNamed = remembering((name) => new PackedText(name))
    const isJson = 'keys' in line.shape
    const others = {
      forwardedFor: memoOf('forwardedFor', MANY),
      method: memoOf('method', FEW),
      path: memoOf('path', MANY, (path) => PLAIN_PATH.test(path)),
      query: memoOf('query', MANY),
      host: memoOf('host', FEW, (host) => isJson || PLAIN_HOST.test(host)),
      scheme: memoOf('scheme', FEW),
    }
    this.#line = line
    this.#userAgent = line.memo('userAgent', MANY, (value) => new PackedText(present(value) ?? ''))
    this.#address = memoOf('ip', MANY, isLoggedAddress)
    this.#referrer = memoOf('referrer', MANY)
    this.#requestLine = line.memo('requestLine', MANY, (value) => {
      const [, method, target] = PLAIN_REQUEST.exec(value) ?? []
      return method ? { method: methodNamed(method), target: new PackedText(target) } : UNUSUAL
    })
    this.#others = (Object.keys(others) as (keyof typeof others)[]).map((field) => ({
      slot: SLOT[field],
      column: COLUMN[field],
      memo: others[field],
    }))
  }

  /** Fills the packer's last row, unless a value is unusual. */
  readInto(packer: LinePacker): void {
    const line = this.#line
    for (const { slot, column, memo } of this.#others) {
      const text = line.spans.has(slot) ? line.text(slot, memo) : undefined
      if (text === UNUSUAL) return
      packer.setText(column, text)
    }
    const peer = this.peer()
    const userAgent = line.text(SLOT.userAgent, this.#userAgent)
    const referrer = line.origin(SLOT.referrer, this.#referrer)
    const whole = line.text(SLOT.requestLine, this.#requestLine)
    if (peer === undefined || userAgent === UNUSUAL || referrer === UNUSUAL || whole === UNUSUAL) return
    const time = line.time()
    const status = line.number(SLOT.status)
    const bytes = line.number(SLOT.bytes)
    const durationMs = this.#durationMs()
    if (time === undefined || !isCount(status) || !isCount(bytes) || Number.isNaN(durationMs)) return

    if (whole) {
      packer.setText(COLUMN.method, whole.method)
      packer.setText(COLUMN.path, whole.target)
      packer.setText(COLUMN.query, undefined)
    }
    packer.setText(COLUMN.userAgent, userAgent)
    packer.setText(COLUMN.peer, peer)
    packer.setText(COLUMN.referrer, referrer)
    packer.setNumber(COLUMN.time, time)
    packer.setNumber(COLUMN.status, status)
    packer.setNumber(COLUMN.bytes, bytes)
    packer.setNumber(COLUMN.durationMs, durationMs)
  }

  /** Nothing unless it is one plain address. */
  peer(): PackedText | undefined {
    const line = this.#line
    const peer = line.spans.has(SLOT.ipAndPort)
      ? line.text(SLOT.ipAndPort, this.#address, line.beforePort())
      : line.text(SLOT.ip, this.#address)
    return peer === UNUSUAL ? undefined : peer
  }

  /** NaN if it is unusual. */
  #durationMs(): number | undefined {
    if (this.#line.spans.found < 1 << SLOT.duration) return undefined
    for (const field of DURATION_FIELDS) {
      const value = this.#line.number(SLOT[field], true)
      if (value !== undefined) return value * MS_PER_UNIT[field]
    }
    return this.#line.spans.has(SLOT.duration) ? Number.NaN : undefined
  }
}

const isCount = (value: number | undefined): boolean => value === undefined || Number.isSafeInteger(value)
