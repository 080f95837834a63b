// Where a history is: in a file, or on a PostgreSQL server.

export const DEFAULT_HISTORY = 'botvouch.db'

export const isPostgres = (place: string): boolean => /^postgres(?:ql)?:\/\//i.test(place)

/** No message shows the value, which may hold a password. */
export function checkPlace(place: unknown): asserts place is string {
  if (
    typeof place === 'string' &&
    place !== '' &&
    (isPostgres(place) ? URL.canParse(place.replace('@/', '@host/')) : !/:\/\/|password=/i.test(place))
  )
    return
  throw new TypeError(
    'botvouch: the history must be a file, or a URL such as postgres://user@host/database. Escape a / or # in its password.',
  )
}

/** What messages call it. */
export function nameOfPlace(place: string): string {
  if (!isPostgres(place)) return place
  const [, server] = /^\w+:\/\/(?:.*@)?([^?#]*)/s.exec(place) ?? []
  return `postgres://${server}`
}
