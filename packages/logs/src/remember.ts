import { detached } from '../../files/src/index.ts'

const MAX_TEXTS = 4096
const MAX_LENGTH = 500

/** Caches a function of a text, since a log repeats most of its values. */
export function memoized<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>()
  return (text) => {
    if (text.length > MAX_LENGTH) return compute(text)
    const known = results.get(text)
    if (known !== undefined || results.has(text)) return known as T
    if (results.size >= MAX_TEXTS) results.clear()
    const copy = detached(text)
    const result = compute(copy)
    results.set(copy, result)
    return result
  }
}

/**
 * The same for a long slice, such as a user agent. A Map would hash its every character, which costs as much
 * as classifying. So a slot is picked by the length and a few characters, and then compared.
 */
export function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const entryFor = memoized((text) => ({ text, result: compute(text) }))
  const slots = new Array<ReturnType<typeof entryFor> | undefined>(MAX_TEXTS).fill(undefined)
  return (text) => {
    const { length } = text
    if (length > MAX_LENGTH) return compute(text)
    let hash = length
    for (let at = length - 1; at > 0; at -= 19) hash = (hash * 31 + text.charCodeAt(at)) | 0
    const slot = hash & (MAX_TEXTS - 1)
    let entry = slots[slot]
    if (entry === undefined || entry.text !== text) {
      entry = entryFor(text)
      slots[slot] = entry
    }
    return entry.result
  }
}
