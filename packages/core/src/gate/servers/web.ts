import { DEFAULT_MAX_HEADERS } from '../../proxies/index.ts'
import { isCacheHeader } from '../no-cache.ts'
import type { RequestFacts } from '../request-facts.ts'
import type { GateResponse } from '../responses.ts'

/** A standard `Request`, or as much of one as the gate reads. */
export type WebRequest = Pick<Request, 'headers' | 'method' | 'url'>

export const webHeader = ({ headers }: WebRequest, name: string): string | undefined => headers.get(name) ?? undefined

export const webTarget = ({ url }: WebRequest): string => url

export function webFacts(request: WebRequest, peer: string | undefined): RequestFacts {
  const { method, url, headers } = request
  const header = (name: string): string | undefined => webHeader(request, name)
  return {
    header,
    method,
    target: url,
    host: header('host') ?? /^\w+:\/\/([^/]*)/.exec(url)?.[1],
    peer,
    forwardedFor: header('x-forwarded-for'),
    lostHeaders: mayHaveLostHeaders(headers),
  }
}

/** A `Request` may have come through Node's server. `Headers` joins repeated lines, so each separator counts as one. */
function mayHaveLostHeaders(headers: Headers): boolean {
  let lines = 0
  headers.forEach((value, name) => {
    lines += value.split(name === 'cookie' ? ';' : ',', DEFAULT_MAX_HEADERS).length
  })
  return lines >= DEFAULT_MAX_HEADERS
}

export const toWebResponse = ({ status, headers, body }: GateResponse): Response =>
  new Response(body, { status, headers })

/** A copy, since the headers of a fetched or redirecting response cannot be changed. */
export function withCacheHeaders(response: Response, headers: Readonly<Record<string, string>>): Response {
  const copy = new Response(response.body, response)
  for (const name of [...copy.headers.keys()].filter(isCacheHeader)) copy.headers.delete(name)
  for (const [name, value] of Object.entries(headers)) copy.headers.set(name, value)
  return copy
}
