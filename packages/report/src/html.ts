import { printable } from '../../core/src/shared/index.ts'

/** Text that is safe to put in a page as it is. */
export class Html {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }
}

type Content = string | number | Html | false | undefined | Content[]

/** A template in which every value is escaped, unless it is itself `Html`. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(String.raw({ raw: parts }, ...values.map(toSource)))
}

function toSource(content: Content): string {
  if (content === false || content === undefined) return ''
  if (content instanceof Html) return content.source
  if (Array.isArray(content)) return content.map(toSource).join('')
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}
