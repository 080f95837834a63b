import type { Claim, Classifier } from './classify.ts'

const MAX_LENGTH = 400

/** A Map would hash every character, which costs as much as classifying. */
const hashOf = (text: string): number => text.length * 31 + text.charCodeAt(text.length >> 1)

/**
 * Most requests repeat a recent user agent. Only the very same text gets the same answer, and no verdict is kept.
 * `slots` is a power of two.
 */
export function rememberingClaims(classify: Classifier, slots: number): Classifier {
  const userAgents = new Array<string | undefined>(slots).fill(undefined)
  const claims = new Array<Claim | undefined>(slots).fill(undefined)

  return (userAgent) => {
    if (typeof userAgent !== 'string' || userAgent.length > MAX_LENGTH) return classify(userAgent)
    const slot = hashOf(userAgent) & (slots - 1)
    if (userAgents[slot] !== userAgent) {
      claims[slot] = classify(userAgent)
      userAgents[slot] = userAgent
    }
    const claim = claims[slot]
    // A copy, since the app gets the claim and may change it.
    return claim && { ...claim }
  }
}
