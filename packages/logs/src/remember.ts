import { detached } from '../../files/src/index.ts'

const SLOTS = 4096
const MAX_LENGTH = 500

interface Entry<T> {
  text: string
  result: T
}

/**
 * Caches a function of a user agent, since a log repeats few of them. A Map would hash every character,
 * which costs as much as classifying. So a slot is picked by the length and a few characters, and then compared.
 */
export function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const slots = new Array<Entry<T> | undefined>(SLOTS).fill(undefined)
  // For texts that share a slot, and would otherwise be computed again each time they take turns.
  const all = new Map<string, Entry<T>>()

  function entryFor(text: string): Entry<T> {
    const known = all.get(text)
    if (known) return known
    if (all.size >= SLOTS) all.clear()
    const copy = detached(text)
    const entry = { text: copy, result: compute(copy) }
    all.set(copy, entry)
    return entry
  }

  return (text) => {
    const { length } = text
    if (length > MAX_LENGTH) return compute(text)
    let hash = length
    for (let at = length - 1; at > 0; at -= 19) hash = (hash * 31 + text.charCodeAt(at)) | 0
    const slot = hash & (SLOTS - 1)
    let entry = slots[slot]
    if (entry === undefined || entry.text !== text) {
      entry = entryFor(text)
      slots[slot] = entry
    }
    return entry.result
  }
}
