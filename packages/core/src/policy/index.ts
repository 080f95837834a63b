// What the rules say to a claim, and the robots.txt that says the same.
export { type Action, type Allowance, actionFor, isRobotsTxt } from './action.ts'
export { robotsTxt } from './robots/generate.ts'
export { compileAccess } from './robots/match.ts'
export { MAX_ROBOTS_BYTES, parseRobots } from './robots/parse.ts'
export {
  checkRuleKeys,
  type Rule,
  type RuleSet,
  type Rules,
  readRules,
  ruleFor,
  searchWarning,
  withRuledCrawlers,
} from './rules.ts'
