/** With the row itself, its indexes and its sums, this keeps what a stranger's request stores under 1 kB. */
const MAX_BYTES = 330

/** Cuts the longest of a request's texts, until they fit in the budget together. */
export function withinBudget(texts: (string | undefined)[]): (string | undefined)[] {
  const sizes = texts.map((text) => Buffer.byteLength(text ?? ''))
  if (sizes.reduce((sum, size) => sum + size) <= MAX_BYTES) return texts
  let left = MAX_BYTES
  for (const [at, size] of [...sizes].sort((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - at))
    if (size > share)
      return texts.map((text, index) => (text && (sizes[index] as number) > share ? cut(text, share) : text))
    left -= size
  }
  return texts
}

const ELLIPSIS = '…'

const cut = (text: string, bytes: number): string =>
  Buffer.from(text.slice(0, bytes))
    .toString('utf8', 0, bytes - Buffer.byteLength(ELLIPSIS))
    .replace(/\ufffd$/, '') + ELLIPSIS
