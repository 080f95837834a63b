// The table's source: the files in packages/core/crawlers.
import { readdirSync, readFileSync } from 'node:fs'
import * as v from 'valibot'
import { parse } from 'yaml'
import { CRAWLER_FIELDS } from '../../packages/config/src/schema.ts'

const FOLDER = new URL('../../packages/core/crawlers/', import.meta.url)
export const SHIPPED_ROWS = new URL('../../packages/core/src/crawlers/rows.json', import.meta.url)

export const SOURCES = ['operator', 'secondary', 'ai.robots.txt', 'crawler-user-agents', 'well-known-bots', 'logs']

/** A user's definition, with where it comes from and a user agent: one that was seen, or else one in the usual style. */
const ROW = v.pipe(
  v.strictObject({
    ...CRAWLER_FIELDS,
    source: v.picklist(SOURCES),
    sample: v.optional(v.string()),
    composedSample: v.optional(v.string()),
  }),
  v.check(({ sample, composedSample }) => !sample !== !composedSample, 'Give a sample, or else a composedSample.'),
)

export function checkRow(row) {
  const { success, issues } = v.safeParse(ROW, row)
  if (!success) throw new Error(`The row ${row.token}: ${v.summarize(issues)}`)
  return row
}

/** The rows that can be verified come first. */
export const readRows = () =>
  readdirSync(FOLDER)
    .sort((a, b) => a.startsWith('named') - b.startsWith('named') || a.localeCompare(b))
    .flatMap((name) => parse(readFileSync(new URL(name, FOLDER), 'utf8'), { maxAliasCount: -1 }))
    .map(checkRow)

export const definitionOf = ({ source, sample, composedSample, ...definition }) => definition

export const shippedText = (rows) => `[\n${rows.map((row) => JSON.stringify(definitionOf(row))).join(',\n')}\n]\n`
