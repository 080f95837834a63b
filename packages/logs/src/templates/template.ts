/** A part of a log line that changes from line to line. */
export interface Variable {
  /** What it holds: a `Field`, a part of a date, or `header:NAME`. It is ignored if this is absent. */
  holds?: string | undefined
  /** A regular expression for a value that the server chooses. Without one, it is free text that a visitor may have chosen. */
  pattern?: string | undefined
  /** Free text that cannot hold white space, such as a host or a URL. */
  isWord?: boolean
}

/** How a server writes a line: literal text, then a variable, and so on, ending in literal text. */
export interface Template {
  /** One more than there are variables. */
  literals: string[]
  variables: Variable[]
  /** The server escapes a visitor's quotes, so the quotes in a line are its own. */
  escapesQuotes: boolean
}

export const isFree = ({ pattern }: Variable): boolean => pattern === undefined

/** With only spaces around them, these are known by their shape, so that a user agent beside them needs no quotes. */
const UNQUOTED_SHAPES: Record<string, string> = {
  requestLine: String.raw`[A-Z-]+ \S+ HTTP/[\d.]+|-`,
  referrer: String.raw`\S+`,
}

/** Most user agents hold a semicolon and a comma. A URL holds one only before a parameter, as in `;jsessionid=1`. */
const urlBeside = (mark: string): string => String.raw`[^\s${mark}]*(?:${mark}[\w.-]+=[^\s${mark}]*)*`

export function toTemplate(parts: (string | Variable)[], escapesQuotes: boolean): Template {
  const template: Template = { literals: [''], variables: [], escapesQuotes }
  const { literals, variables } = template
  // Tabs or bars may be all that keeps the user agent apart from other text. Then each of them must be counted.
  const boundary = quotesUserAgent(parts) ? /["\t]/ : /["\t|]/
  for (const part of parts) {
    const last = literals.length - 1
    const previous = variables.at(-1)
    if (typeof part === 'string') {
      literals[last] += part
    } else if (previous && isIgnoredText(previous) && isIgnoredText(part) && !boundary.test(literals[last] as string)) {
      // Two ignored variables in a row count as one, since it does not matter where the first ends.
      literals[last] = ''
    } else {
      variables.push(part)
      literals.push('')
    }
  }
  const usesShapes = !literals.some((literal) => literal.includes('\t')) && hasAddressFirst(variables)
  template.variables = variables.map((variable, at) => {
    const isApart = /(?:^|[\s"])$/.test(literals[at] as string) && /^(?:[\s"]|$)/.test(literals[at + 1] as string)
    const hasNeighbour = (at > 0 && literals[at] === '') || (at < variables.length - 1 && literals[at + 1] === '')
    const isSpaced =
      /(?:^|\s)$/.test(literals[at] as string) && /^(?:\s|$)/.test(literals[at + 1] as string) && !hasNeighbour
    const shape = isSpaced && isFree(variable) && usesShapes ? UNQUOTED_SHAPES[variable.holds ?? ''] : undefined
    if (shape) return { holds: variable.holds, pattern: shape }
    const mark = [literals[at], literals[at + 1]].find((literal) => literal === ';' || literal === ',')
    if (mark && variable.holds === 'referrer' && usesShapes) return { holds: 'referrer', pattern: urlBeside(mark) }
    // A word between spaces cannot move its neighbours, so it is as safe as a value of the server's.
    return variable.isWord && isApart && !hasNeighbour && escapesQuotes
      ? { holds: variable.holds, pattern: String.raw`[^ \t"\\]*(?:\\.[^ \t"\\]*)*` }
      : variable
  })
  return template
}

/** A sender can break a shape. So no address may stand where the sender's text could move it. */
function hasAddressFirst(variables: Variable[]): boolean {
  const fromFirstFree = variables.slice(Math.max(variables.findIndex(isFree), 0))
  return !fromFirstFree.some(({ holds = '' }) => /^(?:ip|otherIp|chain|forwardedFor|header:.*)$/.test(holds))
}

const isIgnoredText = (variable: Variable): boolean => isFree(variable) && !variable.holds && !variable.isWord

function quotesUserAgent(parts: (string | Variable)[]): boolean {
  const before = parts[parts.findIndex((part) => typeof part !== 'string' && part.holds === 'userAgent') - 1]
  return typeof before === 'string' && before.endsWith('"')
}
