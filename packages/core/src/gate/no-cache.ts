import { type CrawlerTable, namesOf } from '../crawlers/index.ts'
import { listFromText, nearestName, wrongOption } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'

/** Each tells one kind of cache not to store a response. Those after the first outrank it at some CDN or proxy. */
export const NO_CACHE_HEADERS: Readonly<Record<string, string>> = Object.freeze({
  'cache-control': 'private, no-store',
  'cdn-cache-control': 'no-store',
  'cloudflare-cdn-cache-control': 'no-store',
  'netlify-cdn-cache-control': 'no-store',
  'vercel-cdn-cache-control': 'no-store',
  'surrogate-control': 'no-store',
  'edge-control': 'no-store',
  'x-accel-expires': '0',
})

/** Any CDN may define its own `NAME-Cache-Control` (RFC 9213). */
export const isCacheHeader = (name: string): boolean =>
  /^(?:(?:.*-)?cache-control|surrogate-control|edge-control|x-accel-expires|expires)$/i.test(name)

/** Compiles `noCacheFor` into a test of whether the response to a request must stay out of caches. */
export function compileNoCacheFor(option: unknown, table: CrawlerTable): (verdict: ClaimedVerdict) => boolean {
  const given = listFromText(option ?? [])
  if (!Array.isArray(given))
    throw wrongOption('noCacheFor', given, "Give an array of ids or operators, such as ['googlebot'].")
  const known = new Set(table.rows.flatMap(namesOf))
  const names = given.map((name: unknown) => {
    if (typeof name === 'string' && known.has(name.toLowerCase())) return name.toLowerCase()
    const fix = `Give a crawler's id or an operator. Did you mean "${nearestName(String(name), known)}"?`
    throw wrongOption('an entry of noCacheFor', name, fix)
  })
  return ({ status, crawler }) =>
    names.length > 0 && status === 'verified' && namesOf(crawler).some((name) => names.includes(name))
}
