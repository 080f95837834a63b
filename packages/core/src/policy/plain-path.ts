// One spelling for each path, so that no other spelling escapes a rule.
import { canonicalUrl, withoutOrigin } from '../shared/index.ts'

const UNUSUAL = /[^\w!$&()*+,/:;=?@~.[\]-]|\/\./

/** In ASCII, with no needless escape. */
export const plainEscapes = (text: string): string =>
  canonicalUrl(text).replace(/[^!-~]+/g, (run) => escapedBytes(toBytes(run)))

/** The path and query of a request's target, with no dot segment either. */
export function plainPath(target: string): string {
  if (target.startsWith('/') && !UNUSUAL.test(target)) return target
  const [, path = '', query = ''] = /^([^?#]*)(\?[^#]*)?/.exec(plainEscapes(withoutOrigin(target))) ?? []
  const segments: string[] = []
  const given = path.replace(/^\//, '').split('/')
  for (const [at, segment] of given.entries()) {
    if (segment === '..') segments.pop()
    if (segment !== '.' && segment !== '..') segments.push(segment)
    else if (at === given.length - 1) segments.push('')
  }
  return `/${segments.join('/')}${query}`
}

/** Text as UTF-8, with one character for each byte. That is how Node gives a header, and how crawlers compare paths. */
export const toBytes = (text: string): string =>
  text.replace(/\P{ASCII}{1,1000}/gu, (run) => String.fromCharCode(...new TextEncoder().encode(run)))

export const fromBytes = (bytes: string): string =>
  bytes.replace(/[\x80-\xff]+/g, (run) =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0))),
  )

const UNPRINTABLE_BYTE = /[^!-~\u0100-\uffff]/g

export const escapedBytes = (bytes: string): string =>
  bytes.search(UNPRINTABLE_BYTE) < 0
    ? bytes
    : bytes.replace(UNPRINTABLE_BYTE, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`)
