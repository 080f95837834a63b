import type { LoggedRequest } from '../entry.ts'
import { isLoggedAddress, present } from '../fields.ts'
import { MS_PER_UNIT, withoutPlatformQuery, withQuery } from '../request.ts'
import { type ShapeField, SLOT } from './line-shape.ts'
import { type FieldMemo, type ScannedLine, UNUSUAL } from './scanned-line.ts'

const [FEW, MANY] = [1024, 16_384]
const PLAIN_REQUEST = /^([A-Z]{1,20}) (\S+) HTTP\/[\d.]{1,3}$/
const PLAIN_PATH = /^(?:\/|https?:\/\/)/
const PLAIN_HOST = /^(?:[\w-]+\.)+[a-z][\w-]*(?::\d+)?$/i
const DURATION_FIELDS = Object.keys(MS_PER_UNIT) as (keyof typeof MS_PER_UNIT)[]

type Text = FieldMemo<string | undefined>

/** Reads the request in a line that fits its shape exactly. It gives what the parsers give, and leaves unusual values to them. */
export class QuickParser {
  readonly #line: ScannedLine
  readonly #userAgent: FieldMemo<string>
  readonly #address: FieldMemo<string>
  readonly #requestLine: FieldMemo<{ method: string; target: string | undefined }>
  readonly #texts: Record<'forwardedFor' | 'method' | 'path' | 'query' | 'host' | 'scheme' | 'referrer', Text>

  constructor(line: ScannedLine) {
    const plain = (field: ShapeField, slots: number): Text => line.memo(field, slots, present)
    const matching = (field: ShapeField, slots: number, pattern: RegExp): Text =>
      line.memo(field, slots, (value) => (pattern.test(value) ? value : UNUSUAL))
    this.#line = line
    this.#userAgent = line.memo('userAgent', MANY, (value) => present(value) ?? '')
    this.#address = line.memo('ip', MANY, (value) => (isLoggedAddress(value) ? value : UNUSUAL))
    this.#requestLine = line.memo('requestLine', MANY, (value) => {
      const [, method, target] = PLAIN_REQUEST.exec(value) ?? []
      return method ? { method, target: withoutPlatformQuery(target) } : UNUSUAL
    })
    this.#texts = {
      forwardedFor: plain('forwardedFor', MANY),
      method: plain('method', FEW),
      path: matching('path', MANY, PLAIN_PATH),
      query: plain('query', MANY),
      host: 'keys' in line.shape ? plain('host', FEW) : matching('host', FEW, PLAIN_HOST),
      scheme: plain('scheme', FEW),
      referrer: plain('referrer', MANY),
    }
  }

  userAgent(): string | undefined {
    const userAgent = this.#line.text(SLOT.userAgent, this.#userAgent)
    return userAgent === UNUSUAL ? undefined : userAgent
  }

  request(): LoggedRequest | undefined {
    const line = this.#line
    const texts = this.#texts
    const peer = this.peer()
    const forwardedFor = line.text(SLOT.forwardedFor, texts.forwardedFor)
    const whole = line.text(SLOT.requestLine, this.#requestLine)
    const method = line.text(SLOT.method, texts.method)
    const path = line.text(SLOT.path, texts.path)
    const query = line.text(SLOT.query, texts.query)
    const host = line.text(SLOT.host, texts.host)
    const scheme = line.text(SLOT.scheme, texts.scheme)
    const referrer = line.origin(SLOT.referrer, texts.referrer)
    if (peer === undefined || forwardedFor === UNUSUAL || whole === UNUSUAL || method === UNUSUAL) return undefined
    if (path === UNUSUAL || query === UNUSUAL || host === UNUSUAL || scheme === UNUSUAL || referrer === UNUSUAL)
      return undefined

    const time = line.time()
    const status = line.number(SLOT.status)
    const bytes = line.number(SLOT.bytes)
    const durationMs = this.#durationMs()
    if (time === undefined || !isCount(status) || !isCount(bytes) || Number.isNaN(durationMs)) return undefined
    const target = whole ? whole.target : withoutPlatformQuery(withQuery(path, query))
    return {
      peer,
      forwardedFor,
      time,
      method: whole?.method ?? method,
      target,
      status,
      bytes,
      host,
      scheme,
      referrer,
      durationMs,
    }
  }

  /** Nothing unless it is one plain address. */
  peer(): string | undefined {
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
