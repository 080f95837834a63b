const ORIGIN = /^[a-z]+:\/\/[^/?#]*/i

/** A request's target is a path or, from a proxy or a `Request`, a whole URL. */
export const withoutOrigin = (target: string): string => (target.startsWith('/') ? target : target.replace(ORIGIN, ''))

export function pathOf(target: string): string {
  const path = withoutOrigin(target)
  return (path.includes('?') || path.includes('#') ? path.replace(/[?#].*/s, '') : path) || '/'
}

/** A host as one site's name: in lower case, with no port and no final dot. */
export const siteName = (host: string): string => host.toLowerCase().replace(/\.?(?::\d*)?$/, '')
