import type { Variable } from './template.ts'
import { headerVariable, NGINX_VARIABLES } from './variables.ts'

const VARIABLE = /\$(?:\{(\w+)\}|(\w+))/

/** `more` adds variables that nginx does not have, for the stock formats. */
export function nginxParts(format: string, more: Record<string, Variable> = {}): (string | Variable)[] {
  const variables = new Map(Object.entries({ ...NGINX_VARIABLES, ...more }))
  // Together these are the whole target, with its path decoded.
  const pieces = format.replace(/\$uri(?:\$is_args|\?)\$(?:args|query_string)/, () => '$uri').split(VARIABLE)
  return pieces.flatMap((piece: string | undefined, at): (string | Variable)[] => {
    if (piece === undefined) return []
    if (at % 3 === 0) return [piece]
    const name = piece.toLowerCase()
    return [variables.get(name) ?? (name.startsWith('http_') ? headerVariable(name.slice('http_'.length)) : {})]
  })
}
