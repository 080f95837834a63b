/** A copy of a string. V8 keeps a whole header or piece of a log in memory for as long as a slice of it lives. */
export const detached = (text: string): string => ` ${text}`.slice(1)

/**
 * Remembers what a function gives for a text, such as a user agent. When it holds `maxTexts`, which is a power of two,
 * it forgets them all. A long text is never remembered, so a stranger cannot fill the memory.
 */
export function memoize<Result>(
  compute: (text: string) => Result,
  maxTexts = 8192,
  maxLength = 500,
): (text: string) => Result {
  type Entry = { text: string; result: Result }
  const entries = new Map<string, Entry>()
  // A Map hashes every character, which costs as much as classifying. A few characters find the usual entry sooner.
  const slots = new Array<Entry | undefined>(maxTexts).fill(undefined)

  function entryFor(given: string): Entry {
    const known = entries.get(given)
    if (known) return known
    if (entries.size >= maxTexts) entries.clear()
    const text = detached(given)
    const entry = { text, result: compute(text) }
    entries.set(text, entry)
    return entry
  }

  return (text) => {
    const { length } = text
    if (length > maxLength) return compute(detached(text))
    let hash = length
    for (let at = length - 1; at > 0; at -= 19) hash = (hash * 31 + text.charCodeAt(at)) | 0
    const slot = hash & (maxTexts - 1)
    let entry = slots[slot]
    if (entry?.text !== text) {
      entry = entryFor(text)
      slots[slot] = entry
    }
    return entry.result
  }
}
