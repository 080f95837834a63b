import { escapeRegExp } from '../../../core/src/shared/index.ts'
import { isFree, type Template, type Variable } from './template.ts'

/** What a collector or grep may put before a line. */
const PREFIX = String.raw`(?:[^"]{0,300}?[\s:])??`

/**
 * A regular expression that matches a line only if the line can be read in just one way, and captures each
 * variable. Where two free texts have no quote between them, neither may hold the character that separates
 * them. So a visitor cannot move the other variables by sending that character.
 */
export function quickPattern(template: Template): RegExp {
  const { start, parts } = patternsOf(template)
  return new RegExp(`${start}${parts.map(({ value, literal }) => `(${value})${literal}`).join('')}$`)
}

/** Finds the user agent for skimming. It checks less of the line, since a wrong guess can only hide a visitor's own claim. */
export function userAgentIn(template: Template): (line: string) => string | undefined {
  const { literals, variables } = template
  const { start, parts } = patternsOf({ ...template, escapesQuotes: false })
  const at = variables.findIndex(({ holds }) => holds === 'userAgent')
  const between = (from: number, to = at): string =>
    parts
      .slice(from, to)
      .map(({ value, literal }) => `(?:${value})${literal}`)
      .join('')

  if (!literals[at]?.endsWith('"') || !literals[at + 1]?.startsWith('"')) {
    const { value, literal } = parts[at] as (typeof parts)[number]
    // Where a space may be its own or may end it, only the rest of the line tells.
    const rest = literals[at + 1]?.startsWith(' ') ? `${between(at + 1, parts.length)}$` : ''
    const pattern = new RegExp(`${start}${between(0)}(${value})${literal || '$'}${rest}`)
    return (line) => pattern.exec(line)?.[1]
  }
  // It goes straight to the first quote, and captures nothing, which is twice as fast.
  const first = literals.findIndex((literal) => literal.includes('"'))
  const opening = (literals[first] as string).replace(/^[^"]*/, '')
  const pattern = new RegExp(
    `[^"]*${escapeRegExp(opening)}(?<=${escapeRegExp(literals[first] as string)})${between(first)}`,
    'y',
  )
  return (line) => {
    pattern.lastIndex = 0
    const end = pattern.test(line) ? line.indexOf('"', pattern.lastIndex) : -1
    return end < 0 ? undefined : line.slice(pattern.lastIndex, end)
  }
}

function patternsOf(template: Template): { start: string; parts: { value: string; literal: string }[] } {
  const { literals, variables } = template
  const separators = separatorsOf(template)
  const parts = variables.map((variable, at) => {
    const next = literals[at + 1] as string
    const runsToQuote = next.startsWith('"') || (at === variables.length - 1 && next === '')
    return {
      value: variable.pattern ?? freeText(template, variable, separators[at] as string, runsToQuote),
      literal: escapeRegExp(next),
    }
  })
  // The shortest prefix wins, so it cannot skip into a visitor's text unless the true start fails to match.
  const allowsPrefix = literals.some((literal) => literal.includes('"')) && separators[0] === ''
  return { start: `^${allowsPrefix ? PREFIX : ''}${escapeRegExp(literals[0] as string)}`, parts }
}

function freeText({ escapesQuotes }: Template, { isWord }: Variable, separators: string, runsToQuote: boolean): string {
  const excluded = `"${isWord ? ' \\t' : ''}${separators.replace(/[\\\]^-]/g, '\\$&')}`
  if (!runsToQuote && !separators) return `[^${excluded}]*?`
  return escapesQuotes ? String.raw`[^${excluded}\\]*(?:\\.[^${excluded}\\]*)*` : `[^${excluded}]*`
}

/** For each variable, the characters that separate the free texts in its stretch between two quotes. */
function separatorsOf({ literals, variables }: Template): string[] {
  const stretches = [{ separators: '' }]
  let sinceFreeText: string | undefined
  const stretchOf = variables.map((variable, at) => {
    const before = literals[at] as string
    if (before.includes('"')) {
      stretches.push({ separators: '' })
      sinceFreeText = undefined
    }
    const stretch = stretches.at(-1) as { separators: string }
    if (sinceFreeText !== undefined) sinceFreeText += before
    if (isFree(variable)) {
      stretch.separators += rarest(sinceFreeText ?? '')
      sinceFreeText = ''
    }
    return stretch
  })
  return stretchOf.map(({ separators }) => separators)
}

/** The character of a separator that real values are least likely to hold. */
const rarest = (text: string): string => /[\t|]/.exec(text)?.[0] ?? /[[\]]/.exec(text)?.[0] ?? text.charAt(0)
