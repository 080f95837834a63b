import { isRecord, memoize } from '../../../core/src/shared/index.ts'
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

/** Finds a value in an object. */
export type Getter = (json: Json) => unknown

/** A dot in `key` goes into an object, or is part of a key. */
function getterOf(key: string): Getter {
  const splits = Array.from(key.matchAll(/\./g), ({ index }) => ({
    head: key.slice(0, index),
    getRest: getterOf(key.slice(index + 1)),
  }))
  return (json) => {
    const own = json[key]
    if (own !== undefined) return own ?? undefined
    for (const { head, getRest } of splits) {
      const inner = json[head]
      const value = isRecord(inner) ? getRest(inner) : undefined
      if (value !== undefined) return value
    }
    return undefined
  }
}

/** Finds the first value of these keys, which are separated by spaces. */
export function firstOf(keys = ''): Getter {
  const getters = keys.split(' ').filter(Boolean).map(getterOf)
  return (json) => {
    for (const get of getters) {
      const value = get(json)
      if (value !== undefined) return value
    }
    return undefined
  }
}

const knownGetter = memoize(getterOf, 128)

export const valueAt = (json: Json, key: string): unknown => knownGetter(key)(json)

/** Whether an object with the keys `own` could have a value for one of these. */
export const mayHaveValue = (own: string[], keys: string): boolean =>
  keys.split(' ').some((key) => own.some((head) => key === head || key.startsWith(`${head}.`)))
