// Next.js hides the response from a proxy. register() sees it, and keeps it here under the number in the request's stamp.
import type { RequestFacts } from '../../core/src/gate/index.ts'

type Watch = NonNullable<RequestFacts['watchResponse']>

// Next.js gives register() and the proxy a copy of this module each.
const OPEN = Symbol.for('botvouch.next.responses')
const processWide = globalThis as { [OPEN]?: Map<number, Watch> }

export function openResponses(): Map<number, Watch> {
  processWide[OPEN] ??= new Map()
  return processWide[OPEN]
}
