import type { Claim, Classifier } from '../crawlers/index.ts'

/** A power of two. */
const SLOTS = 256
const MAX_LENGTH = 400

/** A Map would hash every character, which costs as much as classifying. */
const slotOf = (text: string): number => (text.length * 31 + text.charCodeAt(text.length >> 1)) & (SLOTS - 1)

/** Most requests repeat a recent user agent. Only the very same text gets the same answer, and no verdict is kept. */
export function rememberingClaims(classify: Classifier): Classifier {
  const userAgents = new Array<string | undefined>(SLOTS).fill(undefined)
  const claims = new Array<Claim | undefined>(SLOTS).fill(undefined)

  return (userAgent) => {
    if (typeof userAgent !== 'string' || userAgent.length > MAX_LENGTH) return classify(userAgent)
    const slot = slotOf(userAgent)
    if (userAgents[slot] !== userAgent) {
      claims[slot] = classify(userAgent)
      userAgents[slot] = userAgent
    }
    const claim = claims[slot]
    // A copy, since the app gets the claim and may change it.
    return claim && { ...claim }
  }
}
