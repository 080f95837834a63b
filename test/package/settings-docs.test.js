// schema.json and the manual's table are written from the one description. "npx vitest run settings-docs -u" does it.
import { readFileSync } from 'node:fs'
import { toJsonSchema } from '@valibot/to-json-schema'
import { expect, test } from 'vitest'
import { SETTINGS } from '../../packages/config/src/schema.ts'
import { ADAPTER_KEYS } from '../../packages/core/src/gate/options.ts'

const ONLY_IN_CODE = ['ip', 'onVisit', 'onVerdict', 'onWarning', 'store', 'verifier']
const ONLY_IN_FILE = ['$schema', 'logs', 'keep']

const described = (overrideAction) => toJsonSchema(SETTINGS, { typeMode: 'output', overrideAction })
const withFallbacks = described(
  ({ valibotAction: { metadata }, jsonSchema }) => metadata && { ...jsonSchema, ...metadata },
)

test("the file's keys are the adapters' options", () => {
  expect([...Object.keys(withFallbacks.properties), ...ONLY_IN_CODE].sort()).toEqual(
    [...Object.keys(ADAPTER_KEYS), ...ONLY_IN_FILE].sort(),
  )
})

test('schema.json', async () => {
  const plain = (key, value) => {
    if (key === 'fallback') return undefined
    // An editor cannot follow the manual's links.
    return key === 'description' ? value.replace(/\[(.*?)\]\([\w#.-]+\)/g, '$1') : value
  }
  const { properties } = withFallbacks
  // A section whose lines are all commented out is null.
  const rules = { ...properties.rules, type: ['object', 'null'] }
  const schema = { title: 'botvouch.yaml', ...withFallbacks, properties: { ...properties, rules } }
  await expect(`${JSON.stringify(schema, plain, 2)}\n`).toMatchFileSnapshot('../../schema.json')
})

test("the manual's table", async () => {
  const rowsOf = ({ properties = {} }, prefix = '') =>
    Object.entries(properties).flatMap(([key, { description, fallback, anyOf = [], ...schema }]) => {
      if (!description) return []
      const shown = /^(?:report|google|true|false)$/.test(fallback) ? `\`${fallback}\`` : fallback
      const row = `| \`${prefix}${key}\` | ${shown} | ${description} |`.replace('|  |', '| |')
      return [row, ...[schema, ...anyOf].flatMap((inner) => rowsOf(inner, `${key}.`))]
    })
  const page = readFileSync('docs/options.md', 'utf8')
  const table = `| Key | Default | Meaning |\n|---|---|---|\n${rowsOf(withFallbacks).join('\n')}\n`
  await expect(page.replace(/\| Key \| Default.*\n(?:\|.*\n)*/, () => table)).toMatchFileSnapshot(
    '../../docs/options.md',
  )
})
