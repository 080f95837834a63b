import type { ParseContext } from './context.ts'
import type { Hint, LoggedRequest } from './entry.ts'
import { remembering } from './remember.ts'

export interface SkimOptions {
  /** With this, a request whose user agent is of no interest may be only counted, and not passed on. */
  isWanted?: ((userAgent: string) => boolean) | undefined
  /** A line in which one of these matches is passed on, whatever its user agent. */
  hints?: Hint[] | undefined
  /** With this, a line is skimmed only if its time and host are plain to see, and this accepts them. */
  counts?: ((request: LoggedRequest) => boolean) | undefined
  /** With this, a line is skimmed only if it plainly has one address, which this then gets. */
  onSkimmed?: ((peer: string) => void) | undefined
}

export function skimmers({ isWanted = () => true, onSkimmed, counts }: SkimOptions): ParseContext['skimmer'] {
  const testFor = (decode = (text: string) => text) =>
    remembering((text) => !text.includes('\\') && !isWanted(decode(text)))
  const plainTest = testFor()

  return (find, { decode, onlyAddressIn, timeAndHostIn } = {}) => {
    if ((onSkimmed && !onlyAddressIn) || (counts && !timeAndHostIn)) return undefined
    const isVisitor = decode ? testFor(decode) : plainTest
    return (line) => {
      const userAgent = find(line)
      if (userAgent === undefined || !isVisitor(userAgent)) return false
      const peer = onSkimmed && onlyAddressIn?.(line, userAgent)
      if (onSkimmed && !peer) return false
      const request = counts && timeAndHostIn?.(line)
      if (counts && !(request && counts(request))) return false
      if (peer) onSkimmed(peer)
      return true
    }
  }
}
