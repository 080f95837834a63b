import { type CrawlerTable, SIGNED_ONLY, withSigners } from '../../core/src/crawlers/index.ts'
import { checkRuleKeys, compilePolicy, type Rules } from '../../core/src/policy/index.ts'
import { messageOf } from '../../core/src/shared/index.ts'
import { readTextFile } from '../../files/src/index.ts'

const MAX_BYTES = 1e6

/** `table` holds the crawlers that its keys may name. */
export async function readRulesFile(path: string, table: CrawlerTable): Promise<Rules> {
  const name = `--rules ${path}`
  const rules = parseJson(await readTextFile(path, MAX_BYTES), name) as Rules
  checkRuleKeys(compilePolicy({ rules }, name), name, withSigners({ table, enabled: table.rows }, SIGNED_ONLY))
  return rules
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
