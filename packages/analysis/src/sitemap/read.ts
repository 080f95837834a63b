// Google's limits for one file.

import { show } from '../../../core/src/shared/index.ts'
import { fileError } from '../../../files/src/index.ts'
import { count } from '../../../terminal/src/index.ts'
import type { Coverage } from './coverage.ts'
import { placeOf, type SitemapPlace } from './places.ts'

const MAX_ENTRIES = 50_000
const MAX_BYTES = 50 * 2 ** 20

/** Reads sitemaps and the children of indexes into `coverage`. Returns what the report must warn of. */
export async function readSitemaps(given: string[], coverage: Coverage): Promise<string[]> {
  const { sitemapParser } = await import('./parse.ts')
  const warnings: string[] = []

  async function read(place: SitemapPlace, index?: SitemapPlace): Promise<void> {
    const children = new Map<string, URL>()
    const wrong: string[] = []
    let [entries, bytes] = [0, 0]
    const parser = sitemapParser(({ kind, url, lastmod }) => {
      if (++entries > MAX_ENTRIES)
        throw new Error(
          `it has over ${count(MAX_ENTRIES)} URLs, so Google refuses it. Split it, and list the parts in an index`,
        )
      if (!/^https?:\/\/\S/i.test(url) || !URL.canParse(url)) wrong.push(url)
      else if (kind === 'page') coverage.addPage(new URL(url), lastmod)
      else if (index)
        throw new Error(
          `it is an index inside the index ${index.name}, which Google refuses. Give it with a --sitemap of its own`,
        )
      else children.set(url, new URL(url))
    })
    const guarded = (work: () => void): void => {
      try {
        work()
      } catch (error) {
        throw fileError('read', place.name, error)
      }
    }
    for await (const text of place.text()) {
      bytes += Buffer.byteLength(text)
      guarded(() => {
        if (bytes > MAX_BYTES)
          throw new Error('it is over 50 MB, so Google refuses it. Split it, and list the parts in an index')
        parser.write(text)
      })
    }
    guarded(parser.end)
    const example = `such as ${show(wrong[0])}`
    // A generator may write a child with no entries, but never an empty file.
    if (bytes === 0 || (entries === wrong.length && (entries > 0 || !index))) {
      throw new Error(
        `${place.name} lists no whole URL${entries > 0 ? `, only entries ${example}` : ''}. Give a sitemap, an index of sitemaps or a feed`,
      )
    }
    if (wrong.length > 0)
      warnings.push(
        `In ${place.name}, ${count(wrong.length)} of the entries are no whole URL, ${example}. They were left out.`,
      )
    for (const url of children.values()) {
      const child = place.child(url)
      await read(child, place).catch((error) => {
        // A generator still lists a child that has lost its last page.
        if (![404, 410].includes(error.cause?.status)) throw error
        warnings.push(`The sitemap ${child.name} answered ${error.cause.status}, so its pages are not counted.`)
      })
    }
  }

  for (const each of new Set(given)) await read(placeOf(each))
  if (coverage.forgetBuildTime())
    warnings.push(
      'Nearly every lastmod in the sitemap is the same recent time, probably that of the build. So those pages do not count as changed. Give each page the time of its own last change, or leave lastmod out.',
    )
  return warnings
}
