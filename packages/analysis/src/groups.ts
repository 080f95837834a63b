// What a report is built from. Each kind of group holds requests that are alike in the fields that it names.
import type { Claim } from '../../core/src/crawlers/index.ts'
import type { Action } from '../../core/src/policy/index.ts'
import type { Sum } from './sum.ts'
import type { Status } from './timeline.ts'

/** Claims of one crawler that got one verdict and one answer. */
interface Answered {
  claim: Claim
  verdict: Status
  status: number | undefined
  /** The owner's rules meant to turn them away. */
  isIntended: boolean
  sum: Sum
}

/** Claims that lie within one day of the report, and within one bucket of its timeline. */
export interface ClaimGroup extends Answered {
  /** What block mode would have done, if there are rules to try. */
  action: Action | undefined
  /** The gate itself turned them away. */
  isBlocked: boolean
}

/** Claims that asked for one URL. */
export interface UrlGroup extends Answered {
  scheme: string | undefined
  /** In the form that `siteOf` gives. */
  host: string | undefined
  target: string
}

/** False claims of one crawler from one address. */
export interface ImpostorGroup {
  ip: string
  crawler: string
  reason: string
  hostname: string | undefined
  sum: Sum
}

/** Whether a status is a refusal that the gate gave, or that the rules would give. */
export function isIntendedRefusal(status: number | undefined, isBlocked: boolean, action: Action | undefined): boolean {
  if (status === 402 || status === 403) return isBlocked || action === 'refuse'
  return status === 429 && (isBlocked || action === 'limit')
}
