// The one description of the settings file. It gives schema.json, the manual's table, and the check that the YAML has
// the right keys and types. Which values are right is checked only by the code that uses them, as for an option in code.
import * as v from 'valibot'
import { CATEGORIES, type CrawlerDefinition, GAPS, PURPOSES } from '../../core/src/crawlers/index.ts'
import { isRecord, nearestName } from '../../core/src/shared/index.ts'

/** A key of the file. `fallback` is what holds without it. */
const key = <Schema extends v.GenericSchema>(schema: Schema, description: string, fallback = '') =>
  v.optional(v.pipe(schema, v.description(description), v.metadata({ fallback })))

const text = (example: string) => v.string(`Give text, such as ${example}.`)
const yesOrNo = v.boolean('Give true or false.')
/** Tells an editor more about a value than is checked here. */
const hint = <Value>(jsonSchema: Record<string, unknown>) => v.metadata<Value, typeof jsonSchema>(jsonSchema)
const count = v.pipe(v.number('Give a whole number.'), hint({ type: 'integer' }))
const list = <Item extends v.GenericSchema>(item: Item, example: string) =>
  v.union([v.string(), v.array(item)], `Give a list, such as [${example}].`)
const texts = (example: string) => list(text(example), example)

/** People also type "Refuse". */
const word = <const Word extends string>(words: readonly Word[]) =>
  v.pipe(
    v.string(`Use one of: ${words.join(', ')}.`),
    v.trim(),
    v.toLowerCase(),
    v.string(),
    hint({ enum: words }),
  ) as v.GenericSchema as v.GenericSchema<string, Word>

/** An array would pass for an object with no keys. */
const isMap = v.custom<Record<string, unknown>>(isRecord, 'Give keys and values, such as "key: value".')

function section<Entries extends v.ObjectEntries>(entries: Entries) {
  const fix = ({ expected, input }: v.StrictObjectIssue): string =>
    expected === 'never' ? `Did you mean "${nearestName(String(input), Object.keys(entries))}"?` : 'Add it.'
  return v.pipe(isMap, v.strictObject(entries, fix))
}

const byName = <Value extends v.GenericSchema>(value: Value) => v.pipe(isMap, v.record(v.string(), value))

const RULE_FIX = 'Give allow, refuse or { perMinute: 30 }.'
const plainRule = v.union([word(['allow', 'refuse']), section({ perMinute: count })], RULE_FIX)
const rules = byName(v.union([...plainRule.options, byName(plainRule)], RULE_FIX))

const robots = section({
  file: key(
    text('robots.base.txt'),
    'Your own robots.txt. The rules are added to it. In code, give its text as `robots.base`.',
  ),
  publish: key(yesOrNo, 'Adapters add the rules to `/robots.txt`, for anyone and in either mode.', 'false'),
  enforce: key(yesOrNo, 'Refuses a crawler the paths that robots.txt forbids it.', 'false'),
})

const trustProxy = v.union(
  [v.literal(false), count, v.string(), v.array(text('10.0.0.0/8'))],
  'Give false, a number of hops, or addresses and names, such as loopback.',
)

const identity = {
  operator: text('acme'),
  name: v.optional(text('AcmeBot')),
  category: v.optional(word(CATEGORIES)),
  purpose: v.optional(word(PURPOSES)),
}

export const CRAWLER_FIELDS = {
  token: text('AcmeBot'),
  ...identity,
  hosts: v.optional(v.array(text('.crawl.example.com'), 'Give a list, such as [.crawl.example.com].')),
  rangesUrl: v.optional(texts('https://example.com/ranges.json')),
  service: v.optional(text('crawler')),
  prefixes: v.optional(v.array(text('198.51.100.0/24'), 'Give a list, such as [198.51.100.0/24].')),
  gaps: v.optional(v.array(word(GAPS), 'Give a list, such as [ipv6].')),
  customerRangesUrl: v.optional(text('https://example.com/customers.json')),
  inconclusive: v.optional(yesOrNo),
  robotsTokens: v.optional(v.array(text('AcmeBot'), 'Give a list, such as [AcmeBot, "*"].')),
  obeysOthers: v.optional(yesOrNo),
  controlOnly: v.optional(yesOrNo),
  devices: v.optional(yesOrNo),
  notIn: v.optional(text('Android|iPhone')),
  matchesInLinks: v.optional(yesOrNo),
  docs: v.optional(text('https://example.com/bot')),
} satisfies Record<keyof CrawlerDefinition, v.GenericSchema>

const signer = section({ origin: text('https://agent.example'), id: text('example-agent'), ...identity })

export const SETTINGS = section({
  $schema: v.optional(v.string()),
  mode: key(
    word(['report', 'block']),
    '`block` answers `spoofed` requests with 403, and applies the rules. It needs `trustProxy` or `ip`.',
    'report',
  ),
  trustProxy: key(
    trustProxy,
    'What stands in front of the app. See [Proxies](proxies.md).',
    "the socket's address is checked",
  ),
  strictProxy: key(
    yesOrNo,
    'Says that `trustProxy` covers every route, and turns off [the guard against a forgotten proxy](proxies.md#the-guard-against-a-forgotten-proxy).',
    'false',
  ),
  crawlers: key(
    list(v.union([v.string(), section(CRAWLER_FIELDS)], 'Give a name or a definition.'), 'google, ai-training'),
    '`all`, or operators, categories, ids and [your own definitions](crawlers.md#your-own-crawler).',
    'google',
  ),
  rules: key(rules, 'Which crawlers to refuse or to limit, and on which paths. See [Rules](rules.md).'),
  sites: key(
    byName(section({ rules: v.optional(rules), robots: v.optional(robots) })),
    'Other `rules` and `robots` [for some hosts](rules.md#sites).',
  ),
  robots: key(robots, 'See [robots.txt](rules.md#robotstxt).'),
  refusal: key(
    section({
      status: key(v.pipe(count, hint({ enum: [402, 403] })), '402 or 403. An impostor always gets 403.', '403'),
      message: key(text('"Write to licensing@example.com"'), "Plain text for the crawler's operator."),
    }),
    'The answer to a refused crawler.',
  ),
  license: key(text('https://example.com/license.xml'), 'The URL of your terms. Refusals and robots.txt link to it.'),
  allow: key(
    texts('198.51.100.0/24'),
    'Addresses and CIDRs that are checked but never turned away. In code it may be a function of the request, which may be async.',
  ),
  noCacheFor: key(
    texts('googlebot'),
    'Crawler ids or operators whose responses [no cache may keep](start.md#acting-on-a-verdict).',
  ),
  signatures: key(
    section({ hosts: texts('example.com'), signers: v.optional(v.array(signer, 'Give a list.')) }),
    'Verifies [signed requests](signatures.md): `{ hosts, signers }`. In code, give `webBotAuth({ hosts })`.',
  ),
  doctorToken: key(text('"4f1c…", in quotes'), 'A secret of 16 to 256 characters for [the doctor](doctor.md).'),
  dns: key(
    v.union(
      [
        v.literal(false),
        section({ servers: v.optional(v.array(text('127.0.0.1:53'), 'Give a list, such as [127.0.0.1:53].')) }),
      ],
      'Give false or { servers: [127.0.0.1:53] }.',
    ),
    "`{ servers: ['127.0.0.1:53'] }` or `false`. In code also `dohResolver()`, or an object with the `resolvePtr`, `resolve4` and `resolve6` of `node:dns/promises`.",
    "the system's servers",
  ),
  ranges: key(
    v.union(
      [
        v.literal(false),
        section({
          snapshot: key(
            text('ranges.json'),
            'Lists to start from: the file that `botvouch ranges` writes. In code, give its parsed JSON.',
          ),
          refresh: key(yesOrNo, '`false` never downloads.', 'true'),
        }),
      ],
      'Give false or { snapshot: ranges.json }.',
    ),
    '`false` turns published lists off.',
    'downloads',
  ),
  timeoutMs: key(count, 'The longest that a verdict takes. At most 600,000.', '1,500'),
  cache: key(
    section({
      max: key(count, 'Proven addresses to remember, and as many others. At most 10,000,000.', '10,000'),
      verifiedTtlMs: key(count, 'How long DNS proof lasts. At most a year.', '24 hours'),
      spoofedTtlMs: key(count, 'How long other DNS answers last. At most a year.', '10 minutes'),
    }),
    "What is remembered of DNS's answers.",
  ),
  logs: key(
    section({
      trustProxy: v.optional(trustProxy),
      strictProxy: v.optional(yesOrNo),
      timeZone: v.optional(text('Europe/Berlin')),
      format: v.optional(text('combined')),
      logFormat: v.optional(text('\'%h %t "%r" %>s "%{User-Agent}i"\'')),
      field: v.optional(byName(text('client.addr'))),
      encoding: v.optional(text('latin1')),
      verifiedOnly: v.optional(yesOrNo),
      sitemap: v.optional(texts('https://example.com/sitemap.xml')),
    }),
    'Only for commands: [how to read your logs](settings.md#commands).',
  ),
  history: key(
    text('botvouch.db'),
    "In code, the result of [`openHistory()`](app-history.md). In the file, the history's file or `postgres://` URL, which only commands read.",
  ),
  keep: key(
    text('400d'),
    'Only for commands: those that record delete what is older than this, such as `400d`.',
    'for ever',
  ),
})

export type WrittenSettings = v.InferOutput<typeof SETTINGS>
