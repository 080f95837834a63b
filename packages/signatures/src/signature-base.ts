// The text that a signature signs (RFC 9421, section 2.5). No library for edge runtimes knows `@query-param`.
import {
  type InnerList,
  type Item,
  isInnerList,
  parseDictionary,
  serializeInnerList,
  serializeItem,
} from 'structured-headers'
import { pathOf, queryOf } from '../../core/src/shared/index.ts'
import type { ReadHeader } from '../../core/src/verify/index.ts'

/** A request as its signer sent it. */
export interface SentRequest {
  method: string
  host: string
  /** The path and query, undecoded. */
  target: string
  header: ReadHeader
}

const DERIVED: Record<string, (request: SentRequest) => string> = {
  '@method': ({ method }) => method,
  '@scheme': () => 'https',
  '@authority': ({ host }) => host,
  '@target-uri': ({ host, target }) => `https://${host}${target}`,
  '@request-target': ({ target }) => target,
  '@path': ({ target }) => pathOf(target),
  '@query': ({ target }) => searchOf(target),
}

const searchOf = (target: string): string => `?${queryOf(target) ?? ''}`

/** Returns nothing if the request lacks a covered component, or the component is not known. May throw for a malformed one. */
export function signatureBase(input: InnerList, request: SentRequest): string | undefined {
  const [covered] = input
  const ids = covered.map((component) => serializeItem(component))
  const values = covered.map((component) => componentValue(component, request))
  // A line end in a value could pass for a further component.
  const isSound = new Set(ids).size === ids.length && values.every((value) => /^[\t -~]*$/.test(value ?? '\n'))
  if (!isSound) return undefined
  return [...ids.map((id, at) => `${id}: ${values[at]}`), `"@signature-params": ${serializeInnerList(input)}`].join(
    '\n',
  )
}

function componentValue([name, parameters]: Item, request: SentRequest): string | undefined {
  if (typeof name !== 'string' || name !== name.toLowerCase() || parameters.size > 1) return undefined
  if (name === '@query-param') return queryParameter(request.target, parameters.get('name'))
  if (name.startsWith('@')) return parameters.size === 0 ? DERIVED[name]?.(request) : undefined

  const field = name === 'host' ? request.host : request.header(name)?.trim()
  if (field === undefined || parameters.size === 0) return field
  const member = parseDictionary(field).get(parameters.get('key') as string)
  return member && (isInnerList(member) ? serializeInnerList(member) : serializeItem(member))
}

/** A parameter that comes twice cannot be covered. */
function queryParameter(target: string, name: unknown): string | undefined {
  const [found, twin] = [...new URLSearchParams(searchOf(target))].filter(([key]) => encoded(key) === name)
  return found && !twin ? encoded(found[1]) : undefined
}

/** As in a form, but a space is `%20`. */
const encoded = (text: string): string => new URLSearchParams({ '': text }).toString().slice(1).replaceAll('+', '%20')
