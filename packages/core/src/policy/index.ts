// What the rules say to a claim, and the robots.txt that says the same.
export { type Action, ALLOWED, type Allowance, type Case, type Decision, decideAction } from './decision.ts'
export { compilePolicy, type Policy } from './policy.ts'
export { robotsTxt } from './robots/generate.ts'
export { compileAccess } from './robots/match.ts'
export { MAX_ROBOTS_BYTES, parseRobots } from './robots/parse.ts'
export { checkRuleKeys, type RuleSet, type Rules, readRules, searchWarning, withRuledCrawlers } from './rules.ts'
