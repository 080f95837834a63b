// Path patterns as robots.txt has them: `*` is any text, a final `$` is the end, and the rest of a path is free.

export interface Pattern {
  /** When two patterns match, the one with the longer text wins. */
  text: string
  /** The text between the wildcards. */
  parts: string[]
  isAnchored: boolean
}

export function parsePattern(text: string): Pattern {
  const isAnchored = text.endsWith('$')
  return { text, parts: (isAnchored ? text.slice(0, -1) : text).split('*'), isAnchored }
}

/** Not a regular expression, which many wildcards would make very slow. */
export function matches({ parts, isAnchored }: Pattern, path: string): boolean {
  let end = 0
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as string
    const mustEndPath = isAnchored && index === parts.length - 1
    const start = index === 0 ? 0 : mustEndPath ? path.length - part.length : path.indexOf(part, end)
    if (start < end || !path.startsWith(part, start)) return false
    end = start + part.length
  }
  return !isAnchored || end === path.length
}

/** Patterns whose text before the first wildcard begins alike. */
interface Branch {
  /** Places in the list, in order. */
  ranks: number[]
  /** The length of the text that tells the next branches apart. */
  depth: number
  next: Map<number, Branch>
}

/** Finds the first entry that matches a path, without trying those that begin differently. */
export class PatternList<Entry extends { pattern: Pattern }> {
  readonly entries: readonly Entry[]
  readonly #root: Branch

  constructor(entries: readonly Entry[]) {
    this.entries = entries
    this.#root = this.#branchOf([...entries.keys()], 0)
  }

  find(path: string): Entry | undefined {
    let best = this.entries.length
    for (let branch: Branch | undefined = this.#root; branch; branch = branch.next.get(path.charCodeAt(branch.depth))) {
      for (const rank of branch.ranks) {
        if (rank >= best) break
        if (matches((this.entries[rank] as Entry).pattern, path)) best = rank
      }
    }
    return this.entries[best]
  }

  #branchOf(ranks: number[], from: number): Branch {
    const headOf = (rank: number): string => (this.entries[rank] as Entry).pattern.parts[0] as string
    const first = ranks.length > 0 ? headOf(ranks[0] as number) : ''
    let depth = from
    while (depth < first.length && ranks.every((rank) => headOf(rank)[depth] === first[depth])) depth++

    const groups = new Map<number, number[]>()
    for (const rank of ranks.filter((rank) => headOf(rank).length > depth)) {
      const code = headOf(rank).charCodeAt(depth)
      groups.get(code)?.push(rank) ?? groups.set(code, [rank])
    }
    const next = new Map([...groups].map(([code, group]) => [code, this.#branchOf(group, depth + 1)]))
    return { ranks: ranks.filter((rank) => headOf(rank).length === depth), depth, next }
  }
}
