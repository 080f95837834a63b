import { memoize } from '../shared/index.ts'
import type { Classifier } from './classify.ts'

const USER_AGENTS_REMEMBERED = 256

/** Most requests repeat a recent user agent. Only its claim is remembered, and never a verdict. */
export function rememberingClaims(classify: Classifier): Classifier {
  const claimOf = memoize(classify, USER_AGENTS_REMEMBERED)
  return (userAgent) => {
    const claim = typeof userAgent === 'string' ? claimOf(userAgent) : undefined
    // The app gets the claim and may change it, so it gets a copy.
    return claim && { ...claim }
  }
}
