import { isRobotsTxt } from '../policy/index.ts'
import {
  type Address,
  andThen,
  listFromText,
  type MaybePromise,
  type Prefix,
  PrefixSet,
  parsePrefix,
  type Warn,
  wrongOption,
} from '../shared/index.ts'
import { callHook } from './hooks.ts'
import type { RequestFacts } from './request-facts.ts'

export type Allow<Request> = string | readonly string[] | ((request: Request) => boolean | Promise<boolean>)

/** Whether a request must never be turned away. */
export type AllowTest<Request> = (
  request: Request,
  facts: RequestFacts,
  address: Address | undefined,
) => MaybePromise<boolean>

export function compileAllow<Request>(allow: Allow<Request> | undefined, warn: Warn): AllowTest<Request> {
  const addresses = compileAllowList(typeof allow === 'function' ? [] : listFromText(allow))

  return (request, { target }, address) => {
    if (isRobotsTxt(target)) return true
    if (typeof allow === 'function') {
      const answer = callHook(warn, 'allow', () => andThen(allow(request), Boolean))
      // If the function fails, nobody is turned away.
      return andThen(answer, (isAllowed) => isAllowed ?? true)
    }
    return address !== undefined && addresses.has(address)
  }
}

function compileAllowList(entries: unknown = []): PrefixSet {
  if (!Array.isArray(entries))
    throw wrongOption('allow', entries, 'Give an array of addresses and CIDRs, or a function.')
  return new PrefixSet(
    entries.map((entry): Prefix => {
      const prefix = typeof entry === 'string' ? parsePrefix(entry) : undefined
      if (!prefix) throw wrongOption('an entry of allow', entry, "Give an address or a CIDR, such as '203.0.113.0/24'.")
      return prefix
    }),
  )
}
