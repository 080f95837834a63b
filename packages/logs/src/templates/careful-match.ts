import { escapeRegExp } from '../../../core/src/shared/index.ts'
import { closingQuote } from '../fields.ts'
import type { Template } from './template.ts'

/** A line with more places where one variable could end is not read. */
const MAX_CANDIDATES = 300

/** A way to read the line as far as one variable. */
interface Reading {
  /** Where the last variable's value lies. */
  start: number
  valueEnd: number
  previous: Reading | undefined
  isAmbiguous: boolean
}

/**
 * For the lines that `quickPattern` rejects, such as one with the separator in its user agent. The result
 * tries every way to read a line. It gives the variables' values if there is exactly one way.
 */
export function carefulMatcher({
  literals,
  variables,
  escapesQuotes,
}: Template): (line: string) => string[] | undefined {
  const patterns = variables.map(({ pattern }, at) =>
    pattern === undefined
      ? undefined
      : new RegExp(`(?:${pattern})(?=${escapeRegExp(literals[at + 1] as string)})`, 'y'),
  )

  function valueEnds(line: string, start: number, at: number): number[] {
    const pattern = patterns[at]
    if (pattern) {
      pattern.lastIndex = start
      return pattern.test(line) ? [pattern.lastIndex] : []
    }
    const literal = literals[at + 1] as string
    const space = variables[at]?.isWord ? line.slice(start).search(/[ \t]/) : -1
    const limit = Math.min(
      escapesQuotes ? closingQuote(line, start) : line.length,
      space < 0 ? line.length : start + space,
    )
    if (literal === '') return [limit]
    const ends: number[] = []
    for (let end = line.indexOf(literal, start); end >= 0 && end <= limit; end = line.indexOf(literal, end + 1)) {
      if (ends.push(end) > MAX_CANDIDATES) break
    }
    return ends
  }

  return (line) => {
    const first = literals[0] as string
    if (!line.startsWith(first)) return undefined
    let readings = new Map<number, Reading | undefined>([[first.length, undefined]])
    for (let at = 0; at < variables.length && readings.size > 0; at++) {
      const next = new Map<number, Reading>()
      for (const [start, previous] of readings) {
        for (const valueEnd of valueEnds(line, start, at)) {
          const end = valueEnd + (literals[at + 1] as string).length
          next.set(end, { start, valueEnd, previous, isAmbiguous: next.has(end) || previous?.isAmbiguous === true })
        }
        if (next.size > MAX_CANDIDATES) return undefined
      }
      readings = next
    }
    const whole = readings.get(line.length)
    if (!whole || whole.isAmbiguous) return undefined
    const values: string[] = []
    for (let part: Reading | undefined = whole; part; part = part.previous)
      values.unshift(line.slice(part.start, part.valueEnd))
    return values
  }
}
