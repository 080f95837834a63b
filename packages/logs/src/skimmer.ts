import type { ParseContext } from './context.ts'
import { remembering } from './remember.ts'

export interface SkimOptions {
  /** With this, a request whose user agent is of no interest may be only counted, and not passed on. */
  isWanted?: ((userAgent: string) => boolean) | undefined
  /** A line in which this matches is passed on, whatever its user agent. */
  hint?: RegExp | undefined
  /** With this, a line is skimmed only if it plainly has one address, which this then gets. */
  onSkimmed?: ((peer: string) => void) | undefined
}

export function skimmers({ isWanted = () => true, onSkimmed }: SkimOptions): ParseContext['skimmer'] {
  const testFor = (decode = (text: string) => text) =>
    remembering((text) => !text.includes('\\') && !isWanted(decode(text)))
  const plainTest = testFor()

  return (find, decode, onlyAddressIn) => {
    const isVisitor = decode ? testFor(decode) : plainTest
    if (!onSkimmed) {
      return (line) => {
        const userAgent = find(line)
        return userAgent !== undefined && isVisitor(userAgent)
      }
    }
    return (line) => {
      const userAgent = onlyAddressIn && find(line)
      const peer = userAgent !== undefined && isVisitor(userAgent) ? onlyAddressIn?.(line, userAgent) : undefined
      if (peer) onSkimmed(peer)
      return peer !== undefined
    }
  }
}
