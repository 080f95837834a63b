const ORIGIN = /^[a-z]+:\/\/[^/?#]*/i

/** A request's target is a path or, from a proxy or a `Request`, a whole URL. */
export const withoutOrigin = (target: string): string => (target.startsWith('/') ? target : target.replace(ORIGIN, ''))

export function pathOf(target: string): string {
  const path = withoutOrigin(target)
  return (path.includes('?') || path.includes('#') ? path.replace(/[?#].*/s, '') : path) || '/'
}

/** The longest name, with a port. */
const MAX_HOST_LENGTH = 260

const PLAIN_NAME = /^[a-z\d.-]{0,252}[a-z\d]$/

/** A host as one site's name: in lower case, with no port and no final dot. */
export const siteName = (host: string): string =>
  PLAIN_NAME.test(host)
    ? host
    : host
        .slice(0, MAX_HOST_LENGTH)
        .toLowerCase()
        .replace(/\.?(?::\d*)?$/, '')

/** Longer text before an equals sign is more likely a token than a parameter's name, and so is Base64 with its padding. */
const PARAMETER_NAME = /^(?![^=]*==+$|(?=[^=]*[A-Z\d])[^=]{15,}=$)[^=]{1,40}=/

/** Each value becomes `*`, since it may be a secret. A part with no name is all value. */
export const maskedQuery = (query: string): string =>
  query
    .split('&')
    .map((part) => part && `${PARAMETER_NAME.exec(part)?.[0] ?? ''}*`)
    .join('&')

/** What follows the `?`, if there is one. */
export const queryOf = (target: string): string | undefined => /^[^?#]*\?([^#]*)/.exec(target)?.[1]

const ESCAPE_OR_UNSAFE = /(?:%[\da-f]{2})+|[ \t"'<>\\^`{|}]/gi
const ONE_CHARACTER = /%[CD].%[89AB].|%E.(?:%[89AB].){2}|%F[0-4](?:%[89AB].){3}|%../g

/** One spelling for all that mean the same URL (RFC 3986, section 6). Letters beyond ASCII are decoded. */
export function canonicalUrl(text: string): string {
  return text.replace(ESCAPE_OR_UNSAFE, (run) =>
    run.length === 1
      ? `%${run.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`
      : run.toUpperCase().replace(ONE_CHARACTER, withoutNeedlessEscape),
  )
}

function withoutNeedlessEscape(escaped: string): string {
  try {
    const character = decodeURIComponent(escaped)
    return /[\w.~\u00a0-\uffff-]/.test(character) ? character : escaped
  } catch {
    // An escape whose bytes are not UTF-8 stays as it is.
    return escaped
  }
}
