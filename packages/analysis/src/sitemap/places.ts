// Where a sitemap is, and where the children of an index are.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { canonicalUrl, MINUTE, show } from '../../../core/src/shared/index.ts'
import { decodeChunks, nameOf, readChunks, refuseCutShort } from '../../../files/src/index.ts'
import { isRedirect } from '../statuses.ts'

export interface SitemapPlace {
  name: string
  text(): AsyncIterable<string>
  /** Throws if the child must not or cannot be read. */
  child(url: URL): SitemapPlace
}

const DOWNLOAD_TIMEOUT_MS = MINUTE
const MAX_REDIRECTS = 5

export const placeOf = (given: string): SitemapPlace =>
  /^https?:\/\//i.test(given) ? webPlace(given) : filePlace(given)

function filePlace(path: string): SitemapPlace {
  const taken = new Map<string, string>()
  return {
    name: nameOf(path),
    text: () => readChunks(path, { onCutShort: refuseCutShort }),
    child(url) {
      const parts = url.pathname.split('/').map((part) => canonicalUrl(part))
      const [name, query] = [parts.at(-1) as string, url.search.replace(/[/\\]/g, '')]
      // wget keeps the query in a file's name. Shopify has the same names in a folder for each language.
      const places = [join(...parts) + query, join(...parts), name + query, name].map((file) =>
        join(dirname(path), file),
      )
      const found = places.find((file) => existsSync(file)) ?? (places.at(-1) as string)
      if ((taken.get(found) ?? url.href) !== url.href) {
        throw new Error(
          `${path} lists both ${taken.get(found)} and ${url.href}, which ${found} cannot both be. Give the sitemap's URL instead`,
        )
      }
      taken.set(found, url.href)
      return filePlace(found)
    },
  }
}

/** The user's own URL may redirect anywhere, as to `www`. A child must stay on `origin`, since a stranger may have written it. */
function webPlace(given: string, origin?: string): SitemapPlace {
  if (!URL.canParse(given))
    throw new Error(`--sitemap cannot be ${show(given)}. Give a file, or a URL such as https://example.com/sitemap.xml`)
  let url = new URL(given)
  const name = url.origin + url.pathname + url.search

  async function* download(): AsyncGenerator<Buffer> {
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS)
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (origin && url.origin !== origin)
        throw new Error(`it is not on ${origin}, as its index is. Give it with a --sitemap of its own`)
      if (url.username || url.password) throw new Error('its URL has a password. Download it, and give the file')
      const response = await fetch(url, {
        redirect: 'manual',
        signal,
        headers: { 'user-agent': 'botvouch (sitemap check)' },
      }).catch((error) => {
        throw error.cause ?? error
      })
      if (response.status === 200) {
        for await (const chunk of response.body ?? []) yield Buffer.from(chunk)
        return
      }
      await response.body?.cancel()
      const location = response.headers.get('location')
      if (!isRedirect(response.status) || !location)
        throw Object.assign(new Error(`the server answered ${response.status}`), { status: response.status })
      url = new URL(location, url)
    }
    throw new Error(`it redirects over ${MAX_REDIRECTS} times`)
  }

  return {
    name,
    text: () => decodeChunks(download(), name, { onCutShort: refuseCutShort }),
    child: (child) => webPlace(child.href, url.origin),
  }
}
