// How to find the fields of a log's usual line in its bytes, without parsing it. A shape is plain data, so that
// it can be sent to another thread. A line that does not fit it is left to the parsers.

import type { Decoding } from '../escapes.ts'
import type { LogFormat } from '../format.ts'
import { NO_SLOT } from './wasm/protocol.ts'
import * as SLOT from './wasm/slots.ts'

export type ShapeField = keyof typeof SLOT

export const SHAPE_FIELDS = Object.keys(SLOT) as ShapeField[]

const SLOTS: Record<ShapeField, number> = SLOT

export const slotOf = (field: ShapeField | undefined): number => (field ? SLOTS[field] : NO_SLOT)

export const isShapeField = (name = ''): name is ShapeField => Object.hasOwn(SLOT, name)

interface CommonShape {
  format: LogFormat
  decodings?: Partial<Record<ShapeField, Decoding>> | undefined
  /** Its times are in UTC, whatever the site's zone. */
  isUtc?: boolean
  /** A request needs more than the shape can find, so it serves only to skim. */
  isPartial?: boolean
}

/** A value, and the text that follows it in every line. */
export interface Column {
  field?: ShapeField | undefined
  /** It holds one gap of its own, as between a date and a time. */
  hasGap?: boolean
  literal: string
}

/** Values between fixed texts. A gap or a quote ends each, and only a quote one that stands in quotes by itself. */
export interface TextShape extends CommonShape {
  gap: ' ' | '\t' | '|'
  start: string
  columns: Column[]
  /** Any text may follow the last literal. */
  hasRest?: boolean
  /** The W3C header that named the columns. */
  header?: string
}

/** One object a line. A dot in a key goes into an object, or is part of the key. */
export interface JsonShape extends CommonShape {
  /** Of a field's keys, the first that a line has counts. */
  keys: Partial<Record<ShapeField, string[]>>
  /** A line with other keys may be of another layout. */
  topKeys: string[]
  /** Its keys are known by their usual names, so another key may hold a field too. */
  hasUsualKeys?: boolean
  /** A line with none of these is a message, and no request. */
  marks: string[]
  /** A line that has one of these keys fits only with this value, as JSON writes it. */
  fixedValues: Record<string, string>
  /** The key of the object that holds all the request's headers. */
  headers?: string | undefined
}

export type LineShape = TextShape | JsonShape
