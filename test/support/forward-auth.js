import { readFileSync } from 'node:fs'

/** A file of examples/forward-auth with some texts replaced. Each must be there, so that no copy uses a public name. */
export function recipe(name, replacements) {
  const shipped = readFileSync(new URL(`../../examples/forward-auth/${name}`, import.meta.url), 'utf8')
  return Object.entries(replacements).reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`${name} has no ${from}`)
    return text.replaceAll(from, to)
  }, shipped)
}

export const nginxRecipe = (servePort) => recipe('nginx.conf', { 8790: servePort })
