import type { ServerResponse } from 'node:http'
import { isRecord } from '../../shared/index.ts'
import { isCacheHeader, NO_CACHE_HEADERS } from '../no-cache.ts'

type Method = (...args: unknown[]) => unknown

/** Sets `Cache-Control: private, no-store`, and from then on ignores every change to a header about caching. */
export function forbidCaching(response: ServerResponse): void {
  if (response.headersSent) return
  for (const name of response.getHeaderNames().filter(isCacheHeader)) response.removeHeader(name)
  response.setHeader('cache-control', NO_CACHE_HEADERS['cache-control'] as string)

  // The setters are wrapped too, because middleware in front of us can set headers inside writeHead().
  const methods = response as unknown as Record<string, Method>
  for (const name of ['setHeader', 'appendHeader', 'removeHeader']) {
    const original = methods[name] as Method
    methods[name] = (...args) => (isCacheHeader(String(args[0])) ? response : original.apply(response, args))
  }
  const writeHead = methods.writeHead as Method
  methods.writeHead = (...args) => writeHead.apply(response, args.map(withoutCacheHeaders))
}

/** writeHead() takes its headers as an object, as an array of pairs, or as a flat array of names and values. */
function withoutCacheHeaders(argument: unknown): unknown {
  if (isRecord(argument)) return Object.fromEntries(Object.entries(argument).filter(([name]) => !isCacheHeader(name)))
  if (!Array.isArray(argument)) return argument
  return argument.filter((item, at) => !isCacheHeader(String(Array.isArray(item) ? item[0] : argument[at - (at % 2)])))
}
