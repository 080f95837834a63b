const ORIGIN = /^[a-z]+:\/\/[^/?#]*/i

/** A request's target is a path or, from a proxy or a `Request`, a whole URL. */
export const withoutOrigin = (target: string): string => (target.startsWith('/') ? target : target.replace(ORIGIN, ''))

export function pathOf(target: string): string {
  const path = withoutOrigin(target)
  return (path.includes('?') || path.includes('#') ? path.replace(/[?#].*/s, '') : path) || '/'
}

/** A host as one site's name: in lower case, with no port and no final dot. */
export const siteName = (host: string): string => host.toLowerCase().replace(/\.?(?::\d*)?$/, '')

/** Longer text before an equals sign is more likely a token than a parameter's name. */
const PARAMETER_NAME = /^[^=]{1,40}=/

/** Each value becomes `*`, since it may be a secret. A part with no name is all value. */
export const maskedQuery = (query: string): string =>
  query
    .split('&')
    .map((part) => part && `${PARAMETER_NAME.exec(part)?.[0] ?? ''}*`)
    .join('&')

/** What follows the `?`, if there is one. */
export const queryOf = (target: string): string | undefined => /^[^?#]*\?([^#]*)/.exec(target)?.[1]
