import { groupsFor, isRule, type RobotsFile, type RobotsLine } from './parse.ts'

interface Pattern {
  allows: boolean
  /** The longest pattern that matches wins. */
  length: number
  /** The text between the wildcards. */
  parts: string[]
  isAnchored: boolean
}

/** Tells whether a crawler with these tokens may fetch a path, query included. The file has one character for each byte. */
export function compileAccess(file: RobotsFile, tokens: readonly string[]): (path: string) => boolean {
  const patterns = groupsFor(file, tokens)
    .flatMap((group) => group.filter((line) => isRule(line) && line.value !== ''))
    .flatMap(patternsOf)
    .sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows))
  return (path) => path === '/robots.txt' || (patterns.find((pattern) => matches(pattern, path))?.allows ?? true)
}

function patternsOf({ kind, value }: RobotsLine): Pattern[] {
  const allows = kind === 'allow'
  const text = value.replace(/%[\da-f]{2}|[\x80-\xff]/gi, (part) =>
    (part.length > 1 ? part : `%${part.charCodeAt(0).toString(16)}`).toUpperCase(),
  )
  // To Google, allowing a folder's index.html also allows the folder itself.
  const folderEnd = text.lastIndexOf('/') + 1
  const isIndex = allows && folderEnd > 0 && text.startsWith('index.htm', folderEnd)
  return [text, ...(isIndex ? [`${text.slice(0, folderEnd)}$`] : [])].map((pattern) => {
    const isAnchored = pattern.endsWith('$')
    return {
      allows,
      length: pattern.length,
      parts: (isAnchored ? pattern.slice(0, -1) : pattern).split('*'),
      isAnchored,
    }
  })
}

/** Not a regular expression, which many wildcards would make very slow. */
function matches({ parts, isAnchored }: Pattern, path: string): boolean {
  let end = 0
  for (const [index, part] of parts.entries()) {
    const mustEndPath = isAnchored && index === parts.length - 1
    const start = index === 0 ? 0 : mustEndPath ? path.length - part.length : path.indexOf(part, end)
    if (start < end || !path.startsWith(part, start)) return false
    end = start + part.length
  }
  return !isAnchored || end === path.length
}
