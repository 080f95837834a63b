// npm run crawlers:drift -- FILE…. It compares the table with copies of public lists, and downloads nothing.
import { readFileSync } from 'node:fs'
import { stringify } from 'yaml'
import { botName } from '../../packages/analysis/src/other-bots.ts'
import { classify } from '../../packages/core/src/index.ts'
import { printable } from '../../packages/core/src/shared/text.ts'

const USAGE = `Give copies of: robots.json of ai.robots.txt, crawler-user-agents.json, well-known-bots.json,
or lines of JSON such as {"ua": "…", "bot": false}.`

const composed = (token) => `Mozilla/5.0 (compatible; ${token}/1.0)`
const seen = (source, sample, isPerson = false) => ({ token: botName(sample), source, sample, isPerson })

function entriesIn(path) {
  const text = readFileSync(path, 'utf8').trim()
  if (path.endsWith('.jsonl')) {
    const lines = text.split('\n').map((line) => JSON.parse(line))
    return lines.filter(({ bot }) => bot !== undefined).map(({ ua, bot }) => seen('logs', ua, !bot))
  }
  const list = JSON.parse(text)
  if (!Array.isArray(list) && Object.values(list).every((entry) => entry?.operator !== undefined))
    return Object.keys(list).map((token) => ({ token, source: 'ai.robots.txt', composedSample: composed(token) }))
  if (!Array.isArray(list) || !list.every((entry) => entry?.pattern))
    throw new Error(`${path} is none of the known lists.`)
  return list.flatMap(({ instances = [] }) => {
    const [source, samples] = Array.isArray(instances)
      ? ['crawler-user-agents', instances]
      : ['well-known-bots', instances.accepted ?? []]
    return samples.length === 0 || samples.some((sample) => classify(sample)) ? [] : seen(source, samples[0])
  })
}

function report(path) {
  const entries = entriesIn(path)
  const people = entries.filter(({ isPerson, sample }) => isPerson && classify(sample))
  const missing = entries.filter(
    ({ token, isPerson, sample, composedSample }) => token && !isPerson && !classify(sample ?? composedSample),
  )
  const rows = [...new Map(missing.map((entry) => [entry.token.toLowerCase(), entry])).values()].map(
    ({ token, isPerson, ...rest }) => ({
      token,
      operator: token.toLowerCase().replace(/[^a-z\d]/g, ''),
      category: 'other',
      ...rest,
    }),
  )
  console.log(
    `# ${path}: ${rows.length} with no row. Check each one's token, operator and category, and leave out general software.`,
  )
  for (const { sample } of people) console.log(`# ${classify(sample).id} matches a person: ${printable(sample)}`)
  if (rows.length > 0) console.log(stringify(rows, { lineWidth: 0 }))
}

try {
  if (process.argv.length <= 2) throw new Error('No file was given.')
  process.argv.slice(2).forEach(report)
} catch ({ message }) {
  console.error(`${message}\n${USAGE}`)
  process.exitCode = 2
}
