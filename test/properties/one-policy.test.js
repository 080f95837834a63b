// For any settings: the published robots.txt, the gate and the dry run agree.
import { classify, robotsTxt } from 'botvouch'
import { botvouch } from 'botvouch/fetch'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { auditJson, jsonLine, NOW, scratchFile } from '../support/cli.js'
import { holds } from '../support/property.js'
import { GOOGLE_LISTS, IMPOSTOR, listsOf, offline, REAL, travel } from '../support/world.js'

const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => `/${parts.join('')}`)
const PIECES = ['a', 'b', '/', '?']
const path = textOf([...PIECES, 'index.html'], 5)
const prefix = textOf(PIECES, 3)
const anyPattern = fc
  .tuple(textOf([...PIECES, '*', '*', 'index.html'], 4), fc.constantFrom('', '', '$'))
  .map((parts) => parts.join(''))

const plainRule = fc.constantFrom('refuse', 'refuse', 'allow', 'allow', { perMinute: 2 })
const rulesWith = (pattern) =>
  fc.dictionary(
    fc.constantFrom('bytespider', 'bytedance', 'ai-training', 'googlebot', 'google'),
    fc.oneof(plainRule, { weight: 3, arbitrary: fc.dictionary(pattern, plainRule, { minKeys: 1, maxKeys: 4 }) }),
  )
const baseWith = (pattern) =>
  fc
    .array(
      fc.oneof(fc.constantFrom('User-agent: *', 'User-agent: Bytespider'), {
        weight: 4,
        arbitrary: fc.tuple(fc.constantFrom('Allow: ', 'Disallow: '), pattern).map((parts) => parts.join('')),
      }),
      { maxLength: 6 },
    )
    .map((lines) => ['User-agent: *', ...lines].join('\n'))

/** A reader of its own, as Google documents it. */
function allows(robots, { robotsTokens }, target) {
  const groups = [...robots.matchAll(/((?:User-agent: .*\n*)+)((?:(?:Allow|Disallow):.*\n*)*)/g)]
  const own = robotsTokens
    .map((token) => groups.filter(([, agents]) => agents.split('\n').includes(`User-agent: ${token}`)))
    .find(({ length }) => length)
  const lines = (own ?? []).flatMap(([, , rules]) =>
    [...rules.matchAll(/(Allow|Disallow): (.+)/g)].map(([, kind, pattern]) => [kind, pattern]),
  )
  const implied = lines.flatMap(([kind, pattern]) =>
    kind === 'Allow' && /\/index\.htm[^/]*$/.test(pattern) ? [[kind, pattern.replace(/[^/]*$/, '$')]] : [],
  )
  const matching = [...lines, ...implied].filter(([, pattern]) =>
    new RegExp(`^${pattern.replace(/[?.]/g, '\\$&').replace(/\*+/g, '.*')}`).test(target),
  )
  return (
    matching.sort(([a, first], [b, second]) => second.length - first.length || a.localeCompare(b))[0]?.[0] !==
    'Disallow'
  )
}

async function outcomes(rules, base, enforce, paths) {
  const options = {
    mode: 'block',
    trustProxy: false,
    dns: false,
    ranges: false,
    onWarning() {},
    crawlers: 'all',
    rules,
    robots: { base, enforce, publish: true },
  }
  const bots = botvouch(options)
  const ask = async (userAgent, target) =>
    (
      await bots.check(
        { url: target, method: 'GET', headers: new Headers({ 'user-agent': userAgent }) },
        { peer: REAL },
      )
    ).response
  const file = await (await ask('curl', '/robots.txt')).text()
  expect(file).toBe(robotsTxt(options))
  const all = ['Bytespider', 'Googlebot', 'Googlebot-Image'].flatMap((userAgent) =>
    paths.map((target) => [userAgent, target]),
  )
  return Promise.all(
    all.map(async ([userAgent, target]) => ({
      about: `${userAgent} ${target}\n${file}`,
      byFile: allows(file, classify(userAgent), target),
      byBase: allows(base, classify(userAgent), target),
      byGate: (await ask(userAgent, target))?.status !== 403,
    })),
  )
}

const paths = fc.array(path, { minLength: 15, maxLength: 15 })

test('what the published file allows, the gate never refuses, and the base never forbade', () =>
  holds(
    fc.asyncProperty(rulesWith(anyPattern), baseWith(anyPattern), fc.boolean(), paths, async (...given) => {
      for (const { about, byFile, byBase, byGate } of await outcomes(...given))
        expect(!byFile || (byBase && byGate), about).toBe(true)
    }),
    Number(process.env.POLICY_RUNS ?? 200),
  ))

test('with no wildcards, the file also forbids nothing else', () =>
  holds(
    fc.asyncProperty(rulesWith(prefix), baseWith(prefix), fc.boolean(), paths, async (...given) => {
      for (const { about, byFile, byBase, byGate } of await outcomes(...given))
        expect(byFile, about).toBe(byBase && byGate)
    }),
    Number(process.env.POLICY_RUNS ?? 200),
  ))

const settings = fc.record(
  {
    crawlers: fc.constantFrom('all', ['openai']),
    allow: fc.constant(['192.0.2.0/24']),
    rules: rulesWith(anyPattern),
    sites: fc.record({ '*.example.com': fc.record({ rules: rulesWith(anyPattern) }) }),
  },
  { requiredKeys: [] },
)
const request = fc.record({
  ip: fc.constantFrom(REAL, IMPOSTOR, '192.0.2.7'),
  ua: fc.constantFrom('Googlebot', 'Bytespider', 'YandexBot', 'YandexBot Googlebot', 'Embedly Bytespider'),
  host: fc.constantFrom('example.com', 'A.example.com:8443'),
  path: fc.oneof(path, fc.constantFrom('/robots.txt', '/b/../a', '/%61')),
})

test('a dry run gives what the middleware does', async () => {
  travel(NOW - Date.now())
  const robots = fc.option(baseWith(anyPattern))
  await holds(
    fc.asyncProperty(
      settings,
      robots,
      fc.array(request, { minLength: 80, maxLength: 80 }),
      async (given, base, requests) => {
        const actions = { pass: 0, block: 0, refuse: 0, limit: 0 }
        const { options } = await offline({
          ...given,
          robots: base ? { base, enforce: true } : {},
          trustProxy: false,
          ranges: listsOf({ [GOOGLE_LISTS.common]: [REAL] }),
          onVisit: ({ action }) => actions[action]++,
        })
        const bots = botvouch(options)
        for (const { ip, ua, host, path: url } of requests)
          await bots.check({ url, method: 'GET', headers: new Headers({ 'user-agent': ua, host }) }, { peer: ip })

        const file = scratchFile(
          'botvouch.yaml',
          JSON.stringify({ ...given, robots: base ? { file: scratchFile('robots.txt', base), enforce: true } : {} }),
        )
        const report = await auditJson(requests.map((each) => jsonLine({ ...each, time: NOW })).join(''), [
          '--config',
          file,
        ])
        // The middleware has no visit for a crawler that it does not check.
        expect({ ...report.actions, pass: 0 }).toEqual({ ...actions, pass: 0 })
      },
    ),
    12,
  )
}, 120_000)
