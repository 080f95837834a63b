import { ADDRESS_HEADERS } from '../../../core/src/gate/index.ts'
import { findKeys } from '../records/usual-keys.ts'
import { isShapeField, type JsonShape, type ShapeField, slotOf } from './line-shape.ts'
import type { Pointer, Scanner } from './scanner.ts'
import { MEANING_OF, UNUSUAL } from './wasm/protocol.ts'

/** Gives the scanner a shape, and then tells it what each key that it meets means. */
export class JsonMeanings {
  readonly #scanner: Scanner
  readonly #shape: JsonShape
  /** All keys that mean something, each as the way to it with dots. */
  readonly #paths: string[]
  /** The way to each kind of object whose keys are looked at, with a dot at its end. */
  readonly #prefixes: string[] = []
  /** The scanner frees nothing, so each is made once. Keys that mean nothing share theirs. */
  readonly #meanings = new Map<string, Pointer>()

  constructor(scanner: Scanner, shape: JsonShape) {
    const { keys, topKeys, marks, fixedValues, headers, isPartial = false } = shape
    this.#scanner = scanner
    this.#shape = shape
    this.#paths = [...Object.values(keys).flat(), ...marks, ...Object.keys(fixedValues), `${headers}.`]
    scanner.exports.useJson(this.#newKeys(''), topKeys.length, marks.length > 0, isPartial)
  }

  answer(question: number, name: string): Pointer {
    const { keys, topKeys, marks, fixedValues, headers, hasUsualKeys } = this.#shape
    const prefix = this.#prefixes[question - MEANING_OF]
    const path = prefix + name
    const isNew = prefix === '' && !topKeys.includes(name)
    // Some loggers leave out an empty value's key, so the first line may have lacked the referrer's.
    const [usual] = isNew && hasUsualKeys ? Object.keys(findKeys([name])) : []
    const fillsGap = isShapeField(usual) && usual !== 'time' && keys[usual]?.length === 0
    if (usual && !fillsGap) return UNUSUAL
    const fields = Object.entries(keys) as [ShapeField, string[]][]
    const [field, names = []] = fillsGap ? [usual] : (fields.find(([, some]) => some.includes(path)) ?? [])
    // These can change a verdict.
    const isAddressHeader = prefix === `${headers}.` && !field && ADDRESS_HEADERS.includes(name.toLowerCase())
    const isUnusual = isAddressHeader || isNew
    const hasInner = this.#paths.some((other) => other.startsWith(`${path}.`))

    const id = JSON.stringify([field, isUnusual, (hasInner || this.#paths.includes(path)) && path])
    const meaning =
      this.#meanings.get(id) ??
      this.#scanner.exports.newMeaning(
        slotOf(field),
        names.indexOf(path),
        marks.includes(path),
        isUnusual,
        Object.hasOwn(fixedValues, path) ? this.#scanner.literal(fixedValues[path] as string) : 0,
        hasInner ? this.#newKeys(`${path}.`) : 0,
      )
    this.#meanings.set(id, meaning)
    return meaning
  }

  #newKeys(prefix: string): Pointer {
    return this.#scanner.exports.newKeys(MEANING_OF + this.#prefixes.push(prefix) - 1)
  }
}
