import {
  allSites,
  escapedBytes,
  type Policy,
  parseRobots,
  RobotsAccess,
  siteFor,
  toBytes,
} from '../../core/src/policy/index.ts'
import { withoutOrigin } from '../../core/src/shared/index.ts'

/** Whether a crawler with these robots.txt tokens is forbidden a request's target. */
export type RobotsTest = (tokens: readonly string[], target: string, host: string | undefined) => boolean

/** Reads a robots.txt as Google does. */
export function compileRobots(bytes: string): RobotsTest {
  const access = new RobotsAccess(parseRobots(bytes))
  return (tokens, target) => {
    const rest = withoutOrigin(target)
    const path = rest !== target && !rest.startsWith('/') ? `/${rest}` : rest
    // The log's reader has decoded the bytes that the server escaped.
    return (
      path.startsWith('/') &&
      !access.allows(
        tokens,
        path.replace(/\P{ASCII}+/gu, (run) => escapedBytes(toBytes(run))),
      )
    )
  }
}

/** By each site's own file, if the settings name any. */
export function robotsOfSites(policy: Policy): RobotsTest | undefined {
  const bases = new Set(allSites(policy).flatMap(({ robots }) => robots.base || []))
  const tests = new Map([...bases].map((base) => [base, compileRobots(base)]))
  if (tests.size === 0) return undefined
  return (tokens, target, host) => tests.get(siteFor(policy, host).robots.base ?? '')?.(tokens, target, host) ?? false
}
