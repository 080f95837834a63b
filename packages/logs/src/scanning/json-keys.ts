import { ADDRESS_HEADERS } from '../../../core/src/gate/index.ts'
import { findKeys } from '../records/usual-keys.ts'
import { ByteMemo } from './byte-memo.ts'
import { areEqual, nextStop, QUOTE, SLACK, viewOf } from './bytes.ts'
import { isShapeField, type JsonShape, type ShapeField, SLOT } from './line-shape.ts'

const COLON = 58
const KEYS_REMEMBERED = 256
const MAX_KEY_BYTES = 200

/** What one key of one object means. */
export interface Key {
  /** With its quotes and its colon. */
  written: DataView
  length: number
  /** -1 if its value is no field. Of two keys for a field, the lower rank counts. */
  slot: number
  rank: number
  isMark: boolean
  /** A line that has it needs a parser. */
  isUnusual: boolean
  fixedValue: Uint8Array | undefined
  /** The keys of its own object. */
  inner: JsonKeys | undefined
}

/** The keys of the objects at one place in a log's lines. */
export class JsonKeys {
  readonly #memo: ByteMemo<Key | undefined>
  /** Those of the last object, in their order. The next object nearly always has the same. */
  readonly #expected: Key[] = []

  /** `prefix` is the way to the objects, with a dot at its end. */
  constructor(shape: JsonShape, prefix = '') {
    const { keys, topKeys, marks, fixedValues, headers } = shape
    const fields = Object.entries(keys) as [ShapeField, string[]][]
    const paths = [...Object.values(keys).flat(), ...marks, ...Object.keys(fixedValues), `${headers}.`]
    this.#memo = new ByteMemo(KEYS_REMEMBERED, (name) => {
      const path = prefix + name
      const written = Buffer.from(`"${name}":`)
      const isNew = prefix === '' && !topKeys.includes(name)
      // Some loggers leave out an empty value's key, so the first line may have lacked the referrer's.
      const [usual] = isNew && shape.hasUsualKeys ? Object.keys(findKeys([name])) : []
      const fillsGap = isShapeField(usual) && usual !== 'time' && keys[usual]?.length === 0
      const [field, names = []] = fillsGap ? [usual] : (fields.find(([, some]) => some.includes(path)) ?? [])
      if (usual && !fillsGap) return undefined
      // These can change a verdict.
      const isAddressHeader = prefix === `${headers}.` && !field && ADDRESS_HEADERS.includes(name.toLowerCase())
      return {
        written: viewOf(Buffer.alloc(written.length + SLACK, written)),
        length: written.length,
        slot: field ? SLOT[field] : -1,
        rank: names.indexOf(path),
        isMark: marks.includes(path),
        isUnusual: isAddressHeader || isNew,
        fixedValue: Object.hasOwn(fixedValues, path) ? Buffer.from(fixedValues[path] as string) : undefined,
        inner: paths.some((other) => other.startsWith(`${path}.`)) ? new JsonKeys(shape, `${path}.`) : undefined,
      }
    })
  }

  /** The key that begins at a place, and is its object's key number `index`. Nothing if only a parser can tell what it means. */
  at(view: DataView, start: number, index: number): Key | undefined {
    const expected = index < this.#expected.length ? this.#expected[index] : undefined
    if (expected !== undefined && areEqual(view, start, expected.written, 0, expected.length)) return expected
    const end = keyEnd(view, start)
    if (end < 0 || end - start > MAX_KEY_BYTES) return undefined
    const key = this.#memo.get(view, start + 1, end - '":'.length)
    // Bytes that are not UTF-8 change as they are decoded.
    if (key?.length !== end - start) return undefined
    if (index < KEYS_REMEMBERED) this.#expected[index] = key
    return key
  }
}

/** The place after a key's colon, or -1. */
export function keyEnd(view: DataView, start: number): number {
  if (view.getUint8(start) !== QUOTE) return -1
  const stop = nextStop(view, start + 1)
  return view.getUint8(stop) === QUOTE && view.getUint8(stop + 1) === COLON ? stop + 2 : -1
}
