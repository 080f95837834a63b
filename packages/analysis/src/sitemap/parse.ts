import sax from 'sax'
import { show } from '../../../core/src/shared/index.ts'

/** What a sitemap lists: a page, or in an index another sitemap. */
export interface Listed {
  kind: 'page' | 'sitemap'
  url: string
  lastmod?: string | undefined
}

export interface SitemapParser {
  write(text: string): void
  /** Throws if the file was cut short. */
  end(): void
}

/** For each root element: the path to an entry, and the entry's children that hold its URL and its date, the best first. */
const FORMS: Record<string, { entry: string[]; kind: Listed['kind']; url: string[]; date: string[] }> = {
  urlset: { entry: ['urlset', 'url'], kind: 'page', url: ['loc'], date: ['lastmod'] },
  sitemapindex: { entry: ['sitemapindex', 'sitemap'], kind: 'sitemap', url: ['loc'], date: [] },
  rss: { entry: ['rss', 'channel', 'item'], kind: 'page', url: ['link', 'guid'], date: ['pubdate'] },
  feed: { entry: ['feed', 'entry'], kind: 'page', url: ['link'], date: ['updated', 'modified'] },
}
const MAX_DEPTH = 20

/** Reads XML or plain text, whichever the file begins as. */
export function sitemapParser(onListed: (listed: Listed) => void): SitemapParser {
  let parser: SitemapParser | undefined
  return {
    write(text) {
      const rest = parser ? text : text.trimStart()
      if (rest === '') return
      parser ??= rest.startsWith('<') ? xmlParser(onListed) : textParser(onListed)
      parser.write(rest)
    },
    end: () => parser?.end(),
  }
}

function xmlParser(onListed: (listed: Listed) => void): SitemapParser {
  const parser = sax.parser(true)
  const path: string[] = []
  const values = new Map<string, string>()
  let form: (typeof FORMS)[string] | undefined
  let [prefix, text, isClosed] = ['', '', false]
  // Some generators put one urlset inside another, so an entry's path is compared from its end.
  const isInEntry = (below: number): boolean =>
    form?.entry.every((name, at, entry) => path[path.length - below - entry.length + at] === name) ?? false

  parser.onopentag = ({ name, attributes }) => {
    // Elements of other namespaces, such as image:loc, keep their prefix and so match nothing.
    if (!form) prefix = name.slice(0, name.indexOf(':') + 1)
    const own = (name.startsWith(prefix) ? name.slice(prefix.length) : name).toLowerCase()
    form ??= Object.hasOwn(FORMS, own) ? FORMS[own] : undefined
    if (!form) throw new Error(`it is no sitemap: it begins with ${show(`<${name}>`)}`)
    if (path.push(own) > MAX_DEPTH) throw new Error(`its elements nest over ${MAX_DEPTH} deep`)
    const { href, rel = 'alternate' } = attributes as Record<string, string | undefined>
    text = own === 'link' && rel === 'alternate' ? (href ?? '') : ''
  }
  parser.ontext = parser.oncdata = (more) => {
    text += more
  }
  parser.onclosetag = () => {
    const name = path.at(-1) as string
    if (isInEntry(1) && text.trim() && !values.has(name)) values.set(name, text.trim())
    if (form && isInEntry(0)) {
      const first = (names: string[]): string | undefined => names.map((key) => values.get(key)).find(Boolean)
      onListed({ kind: form.kind, url: first(form.url) ?? '', lastmod: first(form.date) })
      values.clear()
    }
    path.pop()
    text = ''
    isClosed = path.length === 0
  }
  parser.onerror = ({ message }) => {
    // Generators often leave an & unescaped, and caches append their notes. Neither loses a URL.
    if (!/entity/i.test(message) && !isClosed)
      throw new Error(`it is cut short or damaged, at line ${parser.line + 1} (${message.split('\n')[0]})`)
    parser.resume()
  }
  return { write: (more) => void parser.write(more), end: () => void parser.close() }
}

function textParser(onListed: (listed: Listed) => void): SitemapParser {
  let rest = ''
  function take(line: string): void {
    const url = line.trim().replace(/^"(.*)"$/, '$1')
    if (url && !url.startsWith('#')) onListed({ kind: 'page', url })
  }
  return {
    write(text) {
      const lines = text.split(/[\r\n]/)
      lines[0] = rest + lines[0]
      rest = lines.pop() as string
      lines.forEach(take)
    },
    end: () => take(rest),
  }
}
