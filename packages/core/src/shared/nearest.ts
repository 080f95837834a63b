/** The name that the fewest typing errors would turn into `typed`. */
export function nearestName(typed: string, names: Iterable<string>): string {
  const text = typed.toLowerCase().slice(0, 100)
  // A name that was only cut short, such as "bing", counts as half an error.
  const scored = Array.from(names, (name) => ({
    name,
    errors: name.toLowerCase().startsWith(text) ? 0.5 : editDistance(text, name.toLowerCase()),
  }))
  return scored.sort((a, b) => a.errors - b.errors || a.name.length - b.name.length)[0]?.name ?? ''
}

/** Two swapped letters are one error. It is written here because set-up cannot wait for a library to load. */
function editDistance(a: string, b: string): number {
  let before: number[] = []
  let row = Array.from({ length: b.length + 1 }, (_, column) => column)
  for (let at = 0; at < a.length; at++) {
    const next = [at + 1]
    for (let column = 0; column < b.length; column++) {
      const replace = (row[column] as number) + (a[at] === b[column] ? 0 : 1)
      const isSwap = a[at] === b[column - 1] && a[at - 1] === b[column]
      const swap = isSwap ? (before[column - 1] as number) + 1 : replace
      next.push(Math.min(replace, swap, (row[column + 1] as number) + 1, (next[column] as number) + 1))
    }
    before = row
    row = next
  }
  return row[b.length] as number
}
