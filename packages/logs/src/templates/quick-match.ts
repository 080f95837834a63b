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
