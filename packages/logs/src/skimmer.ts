import type { ParseContext } from './context.ts'
import { remembering } from './remember.ts'

export interface SkimOptions {
  /** With this, a request that claims no crawler may be only counted, and not passed on. */
  isClaim?: ((userAgent: string) => boolean) | undefined
  /** With this, a line is skimmed only if it plainly has one address, which this then gets. */
  onSkimmed?: ((peer: string) => void) | undefined
}

export function skimmers({ isClaim = () => true, onSkimmed }: SkimOptions): ParseContext['skimmer'] {
  const testFor = (decode = (text: string) => text) =>
    remembering((text) => !text.includes('\\') && !isClaim(decode(text)))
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
