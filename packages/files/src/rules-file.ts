import { type CrawlerTable, SIGNED_ONLY, selectCrawlers } from '../../core/src/crawlers/index.ts'
import { checkRuleKeys, type RuleSet, readRules, searchWarning } from '../../core/src/policy/index.ts'
import { messageOf } from '../../core/src/shared/index.ts'
import { readTextFile } from './input.ts'

const MAX_BYTES = 1e6

export interface RulesFile {
  rules: RuleSet
  warnings: string[]
}

export async function readRulesFile(path: string, table: CrawlerTable): Promise<RulesFile> {
  const name = `--rules ${path}`
  const rules = readRules(parseJson(await readTextFile(path, MAX_BYTES), name), name)
  checkRuleKeys(rules, name, selectCrawlers(table.with(SIGNED_ONLY), 'all'))
  const warning = searchWarning(rules, table.rows)
  return { rules, warnings: warning ? [warning] : [] }
}

function parseJson(text: string, name: string): unknown {
  try {
    // People also type "Refuse".
    return JSON.parse(text, (_key, value) => (typeof value === 'string' ? value.trim().toLowerCase() : value))
  } catch (cause) {
    const fix = 'Write the rules with double quotes and no comments, as in { "ai-training": "refuse" }'
    throw new Error(`${name} is not JSON: ${messageOf(cause)}. ${fix}`, { cause })
  }
}
