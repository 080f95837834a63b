import { parseBareAddress } from '../../../core/src/shared/index.ts'
import type { AddressFinder } from '../fields.ts'

const HOST_NAME = /^(?:(?:[\w-]+\.)+[a-z][\w-]*|localhost)(?::\d+)?$|^unix:$/i

/** What stands before the time. */
export interface Head {
  /** An address or a forwarded list. */
  client?: string | undefined
  host?: string | undefined
  /** Another bare address stands before the client. Either may be the socket's, and the other a visitor's header. */
  isAmbiguous?: boolean
}

/**
 * Reads `[prefix] [virtual host] CLIENT - USER`, or WP Engine's `CLIENT HOST USER`.
 * A visitor chooses USER and can put spaces in it, so the leftmost match counts.
 */
export function readHead(head: string, findAddress: AddressFinder): Head {
  const firstSpace = head.indexOf(' ')
  const first = head.slice(0, firstSpace)
  if (firstSpace === head.length - ' - -'.length && head.endsWith(' - -') && !/[,\t]/.test(first))
    return { client: findAddress(first) }

  const words = head.split(/[ \t]/)
  const isClient = (word: string, at: number): boolean => {
    const next = words[at + 1] as string
    if (at + 2 >= words.length) return false
    return next === '-'
      ? findAddress(word) !== undefined || HOST_NAME.test(word)
      : HOST_NAME.test(next) && findAddress(word) !== undefined
  }
  const found = words.findIndex(isClient)
  const at = found < 0 ? words.length - 3 : found
  // A visitor also chooses the start of a forwarded list. With two matches, nobody can tell which is forged.
  if (words.some((word, later) => later > at && words[later - 1]?.endsWith(',') && isClient(word, later))) return {}

  let start = at
  while (words[start - 1]?.endsWith(',')) start--
  const client = words.slice(start, at + 1).join('')
  const before = start > 0 ? [words[0], words[start - 1]] : []
  return {
    client: client.includes(',') ? client : findAddress(client),
    host: [words[at + 1], before[1]].find((word) => word !== undefined && HOST_NAME.test(word)),
    isAmbiguous: before.some((word) => parseBareAddress((word as string).replace(/,$/, '')) !== undefined),
  }
}
