// What the rules say to a claim, and the robots.txt that says the same.
export {
  type Action,
  ALLOWED,
  type Allowance,
  type Case,
  type Decision,
  decideAction,
  isRobotsTxt,
  locate,
} from './decision.ts'
export { escapedBytes, fromBytes, toBytes } from './plain-path.ts'
export type { PolicyOptions } from './policy.ts'
export { allSites, compilePolicy, type Policy, siteFor } from './policy.ts'
export { RobotsAccess } from './robots/access.ts'
export { ambiguityWarning } from './robots/ambiguity.ts'
export { writeRobots } from './robots/generate.ts'
export { MAX_ROBOTS_BYTES, parseRobots, saysNothingToCrawlers } from './robots/parse.ts'
export { checkRuleKeys, searchWarning, withRuledCrawlers } from './ruled-crawlers.ts'
export type { KeyRules, PlainRule, Rules } from './rules.ts'
export type { RobotsOptions, SiteOptions, SitePolicy } from './sites.ts'
