import { isRecord } from '../options.ts'

/** The entries of a published list, in whichever form it is served. They are not validated here. */
export function entriesOf(reply: string, service?: string): unknown[] {
  const text = reply.trim()
  if (text.startsWith('<')) return fromPage(text)
  if (/^[ \t]*\[\[prefix_sets\]\]/m.test(text)) return fromSail(text, service)
  return /^[[{]/.test(text) ? fromJson(text) : fromLines(text)
}

const LIST_KEYS = ['prefixes', 'ipv6_prefixes', 'ips']
const ENTRY_KEYS = ['ipv4Prefix', 'ipv6Prefix', 'ip_prefix', 'ipv6_prefix', 'ip_address']

/** Google's shape and its near relatives. `creationTime` is ignored: lists change under an old one. */
function fromJson(text: string): unknown[] {
  const json: unknown = JSON.parse(text)
  const entries: unknown[] = isRecord(json) ? LIST_KEYS.flatMap((key) => json[key] ?? []) : [json].flat()
  return entries.flatMap((entry) => {
    const found = isRecord(entry) ? ENTRY_KEYS.flatMap((key) => entry[key] || []) : []
    return found.length > 0 ? found : [entry]
  })
}

/** One prefix a line, or in the first column of a geofeed (RFC 8805). */
function fromLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/[#,].*/s, '').trim())
    .filter(Boolean)
}

/** Amazon prints its JSON in a page's `<code>` element. */
function fromPage(html: string): unknown[] {
  return html
    .split(/<code\b[^<>]*>/i)
    .slice(1)
    .map((rest) => rest.split(/<\/code>/i, 1)[0] as string)
    .map((code) =>
      code
        .replace(/<[^<>]*>|&nbsp;/g, '')
        .replace(/&(?:quot|#0*34|#x0*22);/gi, '"')
        .replace(/&#(?:47|x2f);/gi, '/'),
    )
    .filter((code) => code.includes('"prefixes"'))
    .flatMap((code) => fromJson(code.trim()))
}

/**
 * Anthropic's TOML (draft-kelley-webbotauth-sail). Only the sets of the named service count:
 * another service in the same file may run its customers' code.
 */
function fromSail(toml: string, service: string | undefined): string[] {
  const tables = toml.replace(/#.*/g, '').split(/^[ \t]*\[\[/m)
  const tablesOf = (kind: string): string[] => tables.filter((table) => table.startsWith(`${kind}]]`))
  const used = new Set(
    tablesOf('services')
      .filter((table) => stringsAt(table, 'name')[0] === service)
      .flatMap((table) => stringsAt(table, 'prefix_sets')),
  )
  return tablesOf('prefix_sets')
    .filter((table) => service === undefined || used.has(stringsAt(table, 'name')[0] ?? ''))
    .flatMap((table) => [...stringsAt(table, 'ipv4_prefixes'), ...stringsAt(table, 'ipv6_prefixes')])
}

/** The string, or the array of strings, that a TOML table holds under `key`. */
function stringsAt(table: string, key: string): string[] {
  const value = new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*(\\[[^\\]]*\\]?|.*)`, 'm').exec(table)?.[1] ?? ''
  if (value.startsWith('[') && !value.endsWith(']')) throw new Error(`${key} is cut short`)
  return Array.from(value.matchAll(/["']([^"']*)["']/g), ([, text]) => text as string)
}
