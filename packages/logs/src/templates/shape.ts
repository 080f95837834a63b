import type { LogFormat } from '../format.ts'
import { type Column, isShapeField, type TextShape } from '../scanning/line-shape.ts'
import type { Template } from './template.ts'
import { anyRest, commonTime } from './variables.ts'

/** There is none if its user agent or referrer runs into other text. */
export function templateShape(
  format: LogFormat,
  { literals, variables, escapesQuotes }: Template,
): TextShape | undefined {
  const gap = (['\t', '|'] as const).find((character) => literals.join('').includes(character)) ?? ' '
  const hasRest = escapesQuotes && variables.at(-1) === anyRest
  const used = hasRest ? variables.slice(0, -1) : variables
  const columns: Column[] = []
  let isPartial = false
  let joined: (string | undefined)[] = []

  for (const [at, variable] of used.entries()) {
    const literal = literals[at + 1] as string
    // Of two variables for one field, the first counts.
    const holds = used.findIndex((other) => other.holds === variable.holds) === at ? variable.holds : undefined
    joined.push(holds)
    if (at < used.length - 1 && !literal.includes(gap) && !literal.includes('"')) continue
    // Variables with no gap between them, as in `$host$request_uri`, are one column that gives no field.
    const field = joined.length === 1 && isShapeField(holds) ? holds : undefined
    if (!field && joined.some((name) => name === 'userAgent' || name === 'referrer')) return undefined
    isPartial ||= !field && joined.some((name) => name !== undefined)
    columns.push({ field, hasGap: gap === ' ' && variable.pattern === commonTime.pattern, literal })
    joined = []
  }
  return { format, gap, start: literals[0] as string, columns, hasRest, isPartial }
}
