import { escapeRegExp } from '../../../core/src/shared/index.ts'
import { closingQuote } from '../fields.ts'
import { isFree, type Template } from './template.ts'

/** A line with more places where its variables could end is not read. */
const MAX_STEPS = 2000
/** What a collector or grep may put before a line. */
const PREFIX = /^[^"]{0,301}/
const PREFIX_END = /[\s:]/g

/**
 * Gives the values of a template's variables in a line, if the line can be read in just one way. So a visitor
 * cannot move the address by sending the character that separates the variables.
 */
export function templateMatcher(template: Template): (line: string) => string[] | undefined {
  const { literals, variables, escapesQuotes } = template
  const [first = '', ...following] = literals
  const patterns = variables.map(({ pattern }, at) =>
    pattern === undefined ? undefined : new RegExp(`(?:${pattern})(?=${escapeRegExp(following[at] as string)})`, 'y'),
  )
  // With two free texts before the first quote, a prefix could reach into the visitor's text.
  const firstQuote = literals.findIndex((literal) => literal.includes('"'))
  const allowsPrefix = firstQuote >= 0 && variables.slice(0, firstQuote).filter(isFree).length < 2

  const values: string[] = []
  let readings: string[][]
  let steps: number

  /** Adds each way to read the line from the variable `at` on, and stops at the second. */
  function readFrom(line: string, start: number, at: number): void {
    if (at === variables.length) {
      if (start === line.length) readings.push([...values])
      return
    }
    const literal = following[at] as string
    const pattern = patterns[at]
    if (pattern) pattern.lastIndex = start
    if (pattern && !pattern.test(line)) return
    const limit = pattern ? pattern.lastIndex : freeTextLimit(line, start, at)
    let end = pattern || literal === '' ? limit : line.indexOf(literal, start)
    while (end >= 0 && end <= limit && readings.length < 2 && steps++ < MAX_STEPS) {
      values[at] = line.slice(start, end)
      readFrom(line, end + literal.length, at + 1)
      end = end < limit ? line.indexOf(literal, end + 1) : -1
    }
  }

  function freeTextLimit(line: string, start: number, at: number): number {
    const limit = escapesQuotes ? closingQuote(line, start) : line.length
    const space = variables[at]?.isWord ? line.slice(start, limit).search(/[ \t]/) : -1
    return space < 0 ? limit : start + space
  }

  return (line) => {
    readings = []
    steps = 0
    if (line.startsWith(first)) readFrom(line, first.length, 0)
    // The shortest prefix wins, so it cannot skip into a visitor's text unless the true start fails to match.
    if (readings.length === 0 && allowsPrefix)
      for (const { index } of (PREFIX.exec(line)?.[0] ?? '').matchAll(PREFIX_END))
        if (readings.length === 0 && line.startsWith(first, index + 1)) readFrom(line, index + 1 + first.length, 0)
    return readings.length === 1 && steps < MAX_STEPS ? readings[0] : undefined
  }
}
