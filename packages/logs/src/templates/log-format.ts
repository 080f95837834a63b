import { ADDRESS_HEADERS } from '../../../core/src/gate/index.ts'
import type { LogFormat } from '../format.ts'
import { apacheParts } from './apache.ts'
import { nginxParts } from './nginx.ts'
import { isFree, type Template, toTemplate, type Variable } from './template.ts'
import { FALLBACKS } from './variables.ts'

export const CUSTOM: LogFormat = { name: 'custom' }

const MAX_LENGTH = 10_000
const QUOTED = String.raw`"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'`
const CONFIG_WORDS = new RegExp(String.raw`${QUOTED}|#.*|[^\s;]+`, 'g')
/** Several strings in double quotes are not unquoted, since that is also a bare format: `"$remote_addr" "$request"`. */
const ONLY_QUOTED = /^(?:"(?:[^"\\]|\\[\s\S])*"(?:\s+\w+)?|(?:'(?:[^'\\]|\\[\s\S])*'\s*)+);?$/

/** Compiles an nginx `log_format` or an Apache `LogFormat`: the whole directive, or only its string. */
export function compileLogFormat(pasted: string): Template {
  if (pasted.length > MAX_LENGTH) throw new Error(`--log-format is over ${MAX_LENGTH} characters`)
  const text = pasted.replace(/\\\r?\n/g, '').trim()
  const format = formatIn(text)
  const count = (pattern: RegExp): number => format.match(pattern)?.length ?? 0
  const parts = count(/\$[{a-z]/gi) >= count(/%[{>a-z]/gi) ? nginxParts(format) : apacheParts(format)
  const template = toTemplate(withFallbacks(parts), !/\bescape=none\b/.test(text))
  checkTemplate(template)
  return template
}

function formatIn(text: string): string {
  const words = (text.match(CONFIG_WORDS) ?? []).filter((part) => !part.startsWith('#'))
  const quoted = words.filter((part) => /^["']/.test(part))
  const unquote = (part: string): string => (/^["']/.test(part) ? part.slice(1, -1) : part)
  let format = text
  if (words[0] === 'log_format')
    format = words
      .slice(2)
      .filter((part) => !part.startsWith('escape='))
      .map(unquote)
      .join('')
  else if (/^(?:LogFormat|CustomLog)$/i.test(words[0] ?? '')) format = unquote(quoted.at(-1) ?? '')
  else if (ONLY_QUOTED.test(text)) format = quoted.map(unquote).join('')
  // The reader of a log drops white space at the end of each line.
  return format.replace(/\\(["'\\tn])/g, (_, letter: string) => ({ t: '\t', n: '\n' })[letter] ?? letter).trimEnd()
}

function withFallbacks(given: (string | Variable)[]): (string | Variable)[] {
  let parts = given
  const has = (holds: string): boolean => parts.some((part) => typeof part !== 'string' && part.holds === holds)
  const rename = (from: string, holds: string | undefined): void => {
    parts = parts.map((part) => (typeof part !== 'string' && part.holds === from ? { ...part, holds } : part))
  }
  for (const [from, holds] of FALLBACKS) rename(from, has(holds) ? undefined : holds)
  // With no socket address, the format's author meant this header as the client.
  const header = ADDRESS_HEADERS.map((name) => `header:${name}`).find(has)
  if (header && !has('ip') && !has('forwardedFor')) rename(header, 'ip')
  return parts
}

function checkTemplate({ literals, variables }: Template): void {
  const has = (holds: string): boolean => variables.some((variable) => variable.holds === holds)
  if (!has('userAgent')) {
    throw new Error(
      '--log-format has no user agent, so the log cannot show who claims to be a crawler. Give the whole format in single quotes, with $http_user_agent or %{User-Agent}i',
    )
  }
  if (!has('ip') && !has('forwardedFor'))
    throw new Error('--log-format has no client address. It needs $remote_addr, %a or %h')
  if (literals.some((literal) => literal.includes('\n')))
    throw new Error('--log-format spans several lines. Paste the whole directive, with its quotes')
  if (
    variables.some(
      (variable, at) => at > 0 && literals[at] === '' && isFree(variable) && isFree(variables[at - 1] as Variable),
    )
  ) {
    throw new Error('--log-format has two variables with nothing between them, so its lines cannot be split')
  }
}
