import { isRecord, show } from '../../shared/index.ts'

/** A line that sets a key. Neither JSON nor a list of prefixes has one. */
const TOML_KEY = /^[ \t]*[\w"'.-]+[ \t]*=/m

/** The entries of a published list, in whichever form it is served. They are not validated here. */
export async function entriesOf(reply: string, service?: string): Promise<unknown[]> {
  const text = reply.trim()
  if (text.startsWith('<')) return fromPage(text)
  if (TOML_KEY.test(text)) return fromSail(text, service)
  return /^[[{]/.test(text) ? fromJson(text) : fromLines(text)
}

const LIST_KEYS = ['prefixes', 'ipv6_prefixes', 'ips', 'publicIPs', 'data']
const ENTRY_KEYS = ['ipv4Prefix', 'ipv6Prefix', 'ip_prefix', 'ipv6_prefix', 'ip_address', 'ipv4', 'ipv6']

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

/** A comment, a script or a tag. Each runs to the end of the page if it is not closed, which keeps the time linear. */
const MARKUP = /(<!--.*?(?:-->|$)|<script\b.*?(?:<\/script|$)|<(?:[^>"']+|"[^"]*"?|'[^']*'?){0,200}>?)/is

/** Amazon prints its JSON in a page's `<code>` element. An HTML parser for that would be a quarter of an install. */
function fromPage(html: string): unknown[] {
  const blocks: string[] = []
  let isInCode = false
  for (const [at, part] of html.split(MARKUP).entries()) {
    if (at % 2 === 0 && isInCode) blocks[blocks.length - 1] += part
    if (!/^<\/?code\b/i.test(part)) continue
    isInCode = !part.startsWith('</')
    if (isInCode) blocks.push('')
  }
  return blocks
    .map(withoutEntities)
    .filter((code) => code.includes('"prefixes"'))
    .flatMap(fromJson)
}

/** The HTML entities that can stand in a JSON list of addresses. */
const ENTITIES = new Map(
  Object.entries({
    nbsp: ' ',
    quot: '"',
    sol: '/',
    colon: ':',
    comma: ',',
    period: '.',
    lbrace: '{',
    rbrace: '}',
    lsqb: '[',
    rsqb: ']',
  }),
)

const withoutEntities = (text: string): string =>
  text
    .replace(/&#(x[\da-f]{1,4}|\d{1,5});/gi, (_, code: string) => String.fromCharCode(Number(`0${code}`)))
    .replace(/&(\w+);/g, (entity, name: string) => ENTITIES.get(name) ?? entity)
    // Pages indent with no-break spaces, which JSON does not allow.
    .replace(/\u00a0/g, ' ')

/**
 * Anthropic's TOML (draft-kelley-webbotauth-sail). Only the sets of the named service count:
 * another service in the same file may run its customers' code.
 */
async function fromSail(toml: string, service: string | undefined): Promise<unknown[]> {
  const { parse } = await import('smol-toml')
  const { services, prefix_sets: sets } = parse(toml)
  const named = tablesIn(services).filter(({ name }) => name === service)
  if (service !== undefined && named.length === 0) throw new Error(`it has no service named ${show(service)}`)

  const used = named.flatMap((table) => table.prefix_sets ?? [])
  const missing = used.find((name) => !tablesIn(sets).some((set) => set.name === name))
  if (missing !== undefined) throw new Error(`it lacks the prefix set ${show(missing)}`)
  return tablesIn(sets)
    .filter(({ name }) => service === undefined || used.some((usedName) => usedName === name))
    .flatMap((set) => [set.ipv4_prefixes ?? [], set.ipv6_prefixes ?? []].flat())
}

const tablesIn = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.filter(isRecord) : [])
