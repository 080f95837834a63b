import { escapeRegExp } from '../../../core/src/shared/index.ts'

const OPENING_BRACE = 123
const CLOSING_BRACE = 125

interface Keys {
  userAgent: string | undefined
  /** A key that only a request's line has. */
  mark: string | undefined
}

/**
 * Learns from a parsed line how to find the user agent in others without parsing them.
 * A visitor's text cannot imitate a key, because its quotes are escaped.
 */
export function userAgentFinder(line: string, keys: Keys): ((line: string) => string | undefined) | undefined {
  const asWritten = (key: string | undefined): string | undefined =>
    key && [key, key.slice(key.lastIndexOf('.') + 1)].map((name) => `"${name}":`).find((text) => line.includes(text))
  const [userAgentKey, mark] = [asWritten(keys.userAgent), asWritten(keys.mark)]
  // With two keys of that name, the first may be in another object.
  if (!userAgentKey || (keys.mark && !mark) || line.indexOf(userAgentKey) !== line.lastIndexOf(userAgentKey))
    return undefined
  const key = new RegExp(`${escapeRegExp(userAgentKey)} ?\\[?"`, 'g')
  const markKey = mark && new RegExp(escapeRegExp(mark), 'g')
  const isMarkAfter = mark !== undefined && line.indexOf(mark) > line.indexOf(userAgentKey)

  return (text) => {
    key.lastIndex = 0
    if (text.charCodeAt(0) !== OPENING_BRACE || text.charCodeAt(text.length - 1) !== CLOSING_BRACE || !key.test(text))
      return undefined
    const end = text.indexOf('"', key.lastIndex)
    if (markKey) markKey.lastIndex = isMarkAfter ? end : 0
    return end < 0 || (markKey && !markKey.test(text)) ? undefined : text.slice(key.lastIndex, end)
  }
}
