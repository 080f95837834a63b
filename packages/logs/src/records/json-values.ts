import { isRecord } from '../../../core/src/shared/index.ts'
import type { Unescaper } from '../escapes.ts'

export type Json = Record<string, unknown>

/** Without `escape=json`, nginx writes `\x22`, which is not JSON. */
export function parseLeniently(text: string, unescaper: Unescaper): unknown {
  const toJsonEscapes = (run: string): string => JSON.stringify(unescaper.backslashes(run)).slice(1, -1)
  const repaired = text.includes('\\x')
    ? text.replace(/((?:\\x[\da-f]{2})+)|\\./gi, (other, run?: string) => (run ? toJsonEscapes(run) : other))
    : text
  try {
    return JSON.parse(repaired)
  } catch {
    return undefined
  }
}

/** A dot in `key` goes into an object, or is part of a key. */
export function valueAt(json: Json, key: string): unknown {
  const own = json[key]
  if (own !== undefined) return own ?? undefined
  const parts = partsOf(key)
  for (const [head, rest] of parts) {
    const inner = json[head]
    const value = isRecord(inner) ? valueAt(inner, rest) : undefined
    if (value !== undefined) return value
  }
  return undefined
}

/** Of these keys, separated by spaces. */
export function firstValue(json: Json, keys: string | undefined): unknown {
  if (keys === undefined) return undefined
  for (const key of listOf(keys)) {
    const value = valueAt(json, key)
    if (value !== undefined) return value
  }
  return undefined
}

/** Whether an object with the keys `own` could have a value for one of these. */
export const mayHaveValue = (own: string[], keys: string): boolean =>
  listOf(keys).some((key) => own.some((head) => key === head || key.startsWith(`${head}.`)))

/** Only for the keys of layouts and flags, which are few. */
function cached<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>()
  return (text) => results.get(text) ?? (results.set(text, compute(text)).get(text) as T)
}

const listOf = cached((keys) => keys.split(' '))
/** Each way to split a key at a dot. */
const partsOf = cached((key) =>
  Array.from(key.matchAll(/\./g), ({ index }) => [key.slice(0, index), key.slice(index + 1)] as const),
)
