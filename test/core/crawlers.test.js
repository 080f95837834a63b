import { readFileSync } from 'node:fs'
import { listCrawlers } from 'botvouch'
import { expect, test, vi } from 'vitest'
import { maskFault } from '../../packages/core/src/crawlers/host-masks.ts'
import { readRows } from '../../tools/crawlers/table-files.js'
import { distinct, IMPOSTOR, listsOf, world } from '../support/world.js'
import { CASES } from './crawler-cases.js'

const MARK = '<!-- Generated from the table by test/core/crawlers.test.js. -->'
const [NAMED, LISTED] = ['192.0.2.7', '198.51.100.7']
const hasMethod = ({ lists, hosts, prefixes }) => lists.length + hosts.length + prefixes.length > 0
const all = listCrawlers()
const rows = all.filter(hasMethod)
const withoutMethod = all.filter((row) => !hasMethod(row))
const operators = distinct(rows.map(({ operator }) => operator))
const unrelatedLists = Object.fromEntries(rows.flatMap(({ lists }) => lists).map((url) => [url, ['2001:db8::/32']]))

test('every verifiable crawler has one case, and ids are unique', () => {
  expect(CASES.map(({ id }) => id).sort()).toEqual(distinct(rows.map(({ id }) => id)).sort())
  expect(distinct(all.map(({ id }) => id))).toHaveLength(all.length)
})

test.for(CASES)('$id', async ({ id, userAgent, host, list, ip, inconclusive }) => {
  const ranges = listsOf({ ...unrelatedLists, ...(list && { [list]: [LISTED] }) })
  const { verdictOf, verify } = await world(
    { crawlers: 'all', ranges },
    { [IMPOSTOR]: 'vps.example.net', ...(host && { [NAMED]: host }) },
  )
  if (host) expect(await verdictOf(NAMED, userAgent)).toBe('verified dns')
  if (ip) expect(await verdictOf(ip, userAgent)).toBe('verified ranges')
  if (list) expect(await verdictOf(LISTED, userAgent)).toBe('verified ranges')
  expect(await verify(IMPOSTOR, userAgent)).toMatchObject({
    crawler: { id },
    reason: inconclusive ? 'inconclusive' : host ? 'wrong-host' : 'not-in-ranges',
  })
})

test('a crawler with no method is named, and causes no traffic', async () => {
  const fetch = vi.fn()
  const { verify, dns } = await world({ crawlers: 'all', ranges: { fetch } })
  for (const { id } of withoutMethod) {
    expect(await verify(IMPOSTOR, id)).toMatchObject({
      status: 'unverifiable',
      reason: 'no-method',
      crawler: { id },
    })
  }
  expect([withoutMethod.length >= 400, dns.queries, fetch.mock.calls]).toEqual([true, 0, []])
})

test('a list that may lack IPv6 makes no IPv6 address spoofed', async () => {
  const { verdictOf } = await world({ crawlers: 'all', ranges: listsOf(unrelatedLists) })
  expect(await verdictOf('3fff::1', 'StatusCake')).toBe('unverifiable inconclusive')
})

test("each row keeps the table's rules", () => {
  for (const { id, operator, docs, lists, hosts, robotsTokens } of all) {
    expect(
      [docs ?? [], lists].flat().filter((url) => !url.startsWith('https://')),
      id,
    ).toEqual([])
    expect(hosts.filter(maskFault), id).toEqual([])
    expect(robotsTokens.slice(0, -1), id).not.toContain('*')
    // A key of `rules` must mean one thing.
    expect(
      all.filter((other) => other.id !== id && [other.operator, other.category].includes(id)),
      id,
    ).toEqual([])
    expect(
      all.map(({ category }) => category),
      id,
    ).not.toContain(operator)
  }
})

test('docs/crawler-table.md is up to date ("npx vitest run crawlers -u" rewrites it)', async () => {
  const code = (texts) => texts.map((text) => `\`${text}\``).join(' ')
  const link = (url) => `[${url.split('/').filter(Boolean).at(-1)}](${url})`
  const title = ({ id, docs, inconclusive, controlOnly }) =>
    `${docs ? `[${code([id])}](${docs})` : code([id])}${inconclusive ? ' †' : ''}${controlOnly ? ' ‡' : ''}`
  const sources = new Map(readRows().map(({ token, source }) => [token.toLowerCase(), source]))
  const sourceOf = ({ id }) => sources.get(id)
  const robots = ({ robotsTokens }) => code(robotsTokens) || 'ignored'
  const table = (heading, columns, cells) =>
    [`## ${heading}\n`, ...[columns, columns.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`)].join(
      '\n',
    )

  const tables = operators.map((operator) =>
    table(
      operator,
      ['Id', 'Category', 'robots.txt', 'Addresses', 'Host masks', 'Source'],
      rows
        .filter((row) => row.operator === operator)
        .map((row) => [
          title(row),
          row.category,
          robots(row),
          [...row.lists.map(link), ...row.prefixes].join(' '),
          code(row.hosts),
          sourceOf(row),
        ]),
    ),
  )
  const named = withoutMethod.map((row) => [title(row), row.operator, row.category, robots(row), sourceOf(row)])
  tables.push(table('With no method', ['Id', 'Operator', 'Category', 'robots.txt', 'Source'], named))

  const counts = `${rows.length} crawlers of ${operators.length} operators`
  const generated = `${counts} can be verified, and ${withoutMethod.length} more have no method. † marks an inconclusive crawler, and ‡ a token that exists only for robots.txt. [Crawlers](crawlers.md#where-the-rows-come-from) explains the sources.`
  await expect(`# The crawler table\n\n${MARK}\n\n${generated}\n\n${tables.join('\n\n')}\n`).toMatchFileSnapshot(
    '../../docs/crawler-table.md',
  )
  expect(readFileSync('README.md', 'utf8')).toContain(counts)
})

test('Stripebot may have the bare name of its domain', async () => {
  const { verdictOf } = await world({ crawlers: 'stripebot' }, { '192.0.2.1': 'crawl.stripe.com' })
  expect(await verdictOf('192.0.2.1', 'Stripebot/1.0')).toBe('verified dns')
})
