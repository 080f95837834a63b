import type { Variable } from './template.ts'
import { address, code, commonTime, headerVariable, hostName, NGINX_VARIABLES, numeric, word } from './variables.ts'

type Parts = (string | Variable)[]

/** Such as `%h`, `%>s`, `%{Referer}i` or `%!200,304{Referer}i`. */
const DIRECTIVE = /%[!\d,<>]*(?:\{([^}]*)\})?[<>]?(\^t[io]|[a-zA-Z%])/g

const DIRECTIVES: Record<string, Parts> = {
  a: [address('ip')],
  // A host name, with HostnameLookups.
  h: [{ holds: 'otherIp', pattern: String.raw`[\w:][\w.:-]*` }],
  l: [{ pattern: String.raw`-|[a-z]\w*` }],
  t: ['[', commonTime, ']'],
  r: [{ holds: 'requestLine' }],
  m: [code('method')],
  U: [{ holds: 'path' }],
  q: [word('query')],
  s: [NGINX_VARIABLES.status as Variable],
  b: [numeric('bytes')],
  B: [numeric('bytes')],
  O: [numeric('otherBytes')],
  v: [{ ...hostName, holds: 'otherHost' }],
  V: [hostName],
  D: [numeric('microseconds')],
  T: [numeric('seconds')],
  H: [code()],
  A: [{ ...address(''), holds: undefined }],
  X: [{ pattern: '[X+-]' }],
  '%': ['%'],
  ...Object.fromEntries([...'pPISk'].map((letter) => [letter, [numeric()]])),
}

const DURATION_UNITS: Record<string, string> = { s: 'seconds', ms: 'durationMs', us: 'microseconds' }

export function apacheParts(format: string): Parts {
  // Together these are the whole target.
  return split(format.replace('%U%q', '%U'), DIRECTIVE, ([, argument, letter = '']) => {
    if (argument === undefined) return DIRECTIVES[letter] ?? [{}]
    if (letter === 'i') return [headerVariable(argument)]
    if (letter === 't') return timeParts(argument.replace(/^(?:begin|end):?/, ''))
    if (letter === 'T') return [numeric(DURATION_UNITS[argument])]
    if (letter === 'a' || letter === 'h') return DIRECTIVES.h as Parts
    return letter === 'p' || letter === 'P' ? [code()] : [{}]
  })
}

const digits = (holds: string, count = 2): Variable => ({ holds, pattern: String.raw`[ \d]\d{${count - 1}}` })
const monthName: Variable = { holds: 'month', pattern: '[A-Za-z]{3,9}' }

const STRFTIME: Record<string, Variable> = {
  Y: digits('year', 4),
  y: digits('year'),
  m: digits('month'),
  b: monthName,
  B: monthName,
  d: digits('day'),
  e: digits('day'),
  H: digits('hour'),
  I: digits('hour'),
  M: digits('minute'),
  S: digits('second'),
  p: { holds: 'half', pattern: '[AP]M' },
  z: { holds: 'zone', pattern: String.raw`[+-]\d{4}` },
  s: numeric('time'),
}

function timeParts(format: string): Parts {
  if (format === '') return DIRECTIVES.t as Parts
  if (/^[mu]?sec$/.test(format)) return [{ holds: 'time', pattern: String.raw`\d+` }]
  if (/^[mu]sec_frac$/.test(format)) return [{ pattern: String.raw`\d+` }]
  const spelledOut = format
    .replace('%F', '%Y-%m-%d')
    .replace('%T', '%H:%M:%S')
    .replace('%R', '%H:%M')
    .replace('%D', '%m/%d/%y')
  return split(spelledOut, /%(.)/g, ([, letter = '']) => [STRFTIME[letter] ?? {}])
}

function split(text: string, pattern: RegExp, partsOf: (match: RegExpExecArray) => Parts): Parts {
  const parts: Parts = []
  let end = 0
  for (const match of text.matchAll(pattern)) {
    parts.push(text.slice(end, match.index), ...partsOf(match))
    end = match.index + match[0].length
  }
  return [...parts, text.slice(end)]
}
