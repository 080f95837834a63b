import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { loadConfig } from 'botvouch/config'
import { describe, expect, test } from 'vitest'
import { auditJson, botvouch, CLI, combined, run, scratchFile, scratchFolder } from '../support/cli.js'
import { get } from '../support/http.js'
import { awayFromMinutesEnd, startServe } from '../support/serve.js'
import { sign, startSigner } from '../support/signer.js'
import { IMPOSTOR, REAL, REAL_2, startDns, times } from '../support/world.js'

const fileWith = (content) => scratchFile('botvouch.yaml', content)
const command = (args, cwd) => run(process.execPath, [CLI, ...args], { cwd })

describe('loadConfig', () => {
  const CLEAN = 'mode: block\nrules:\n  seo: { /Docs/: refuse }\n'

  test.for([
    ['CRLF and a byte order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['capitals', CLEAN.replace('block', 'Block').replace('refuse', 'REFUSE')],
    [
      'JSON with tabs',
      JSON.stringify({ $schema: 'x', mode: 'block', rules: { seo: { '/Docs/': 'refuse' } } }, null, '\t'),
    ],
    [
      'empty sections, and keys for commands',
      `---\n${CLEAN}robots:\n  # enforce: true\nlogs: { trustProxy: private }\nhistory: a.db`,
    ],
  ])('reads %s', ([, content]) => {
    expect(loadConfig(fileWith(content))).toStrictEqual({ mode: 'block', rules: { seo: { '/Docs/': 'refuse' } } })
  })

  test('reads the files that it names from its own folder, and anchors', () => {
    const file = fileWith(
      'robots: &own { file: base.txt, enforce: true }\nsites: { a.example: { robots: { <<: *own, enforce: false } } }',
    )
    writeFileSync(join(dirname(file), 'base.txt'), 'User-agent: *')
    expect(loadConfig(file)).toEqual({
      robots: { base: 'User-agent: *', enforce: true },
      sites: { 'a.example': { robots: { base: 'User-agent: *', enforce: false } } },
    })
  })

  test.for([
    ['mode: block\ntrustproxy: 1', /line 2: trustproxy is no known key. Did you mean "trustProxy"/],
    ['rules:\n  seo: allow\n  AI-traning: refuse', /line 3: .*"ai-traning".*"ai-training"/],
    [
      'rules:\n  seo:\n    /a: allow\n    /b: deny',
      /line 4: "\/b" of "seo" in rules cannot be "deny". Give 'allow', 'refuse'/,
    ],
    ['rules:\n  seo:\n    /a: allow\n    docs: refuse', /line 4: a path of "seo" in rules cannot be "docs"/],
    ['rules:\n  seo: { perMinute: 0 }', /line 2: perMinute of "seo"/],
    ['rules:\n  seo: { perMinute: many }', /line 2: perMinute of "seo" in rules cannot be "many". Give a whole number/],
    ['rules:\n  seo: { perMinute: 1.5 }', /line 2: perMinute of "seo"/],
    ['#\nmode: blok', /line 2: mode cannot be "blok"/],
    ['refusal:\n  status: 404', /line 2: .*402/],
    ['crawlers:\n  - token: AcmeBot\n    operator: acme\n    category: Spam', /line 4: .*category/],
    ['rules:\n  seo:', /line 2: rules.seo cannot be empty/],
    ['rules: [seo]', /line 1: rules cannot be this array/],
    ['rules:\n  seo: allow\n  seo: refuse', /line 3: the key "seo" is repeated/],
    ['rules:\n  seo: allow\n  SEO: refuse', /line 3: .*Letter case/],
    ['rules:\n\tseo: allow', /line 2: a tab/],
    ['rules:\n  chatgpt-agent: refuse', /line 2: .*Add the signatures/],
    ['sites:\n  *.example.com: {}', /line 2: .*quotes/],
    ['sites:\n  a.example: {}\n  b.example:\n    rules:\n      gptbt: refuse', /line 5: .*"gptbot"/],
    ['crawlers:\n  - all\n  - { token: AcmeBot }', /line 3: crawlers.1.operator is missing/],
    ['crawlers:\n  - token: AcmeBot\n    operator: acme\n    hosts: [.com]', /line 4: .*hosts of the crawler/],
    ['allow:\n  - 192.0.2.1\n  - 192.0.2.0/33', /line 3: an entry of allow/],
    ['strictProxy: yes', /line 1: strictProxy cannot be "yes". Give true or false/],
    ['trustProxy: true', /line 1: trustProxy cannot be true/],
    ['\nrobots:\n  file: nowhere.txt', /line 3: robots.file: cannot read .*nowhere.txt: no such file/],
    ['robots: { file: botvouch.yaml }', /no User-agent line/],
    ['doctorToken: 12345678901234567890', /^(?!.*123456).*line 1: doctorToken/],
    ['mode: block\n---\nmode: report', /line 2: a second document/],
    ['mode: !!js/function block', /line 1/],
    [Buffer.from('#\nrules: { seo: { /café: refuse } }', 'latin1'), /line 2: .*UTF-8/],
    [`a0: &a0 [x]\n${times(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`, /fewer aliases/],
    [`rules: ${'['.repeat(100_000)}`, /line 1/],
    ['#'.repeat(1e6 + 1), /over 1 MB/],
  ])('refuses case %#', ([content, message]) => {
    expect(() => loadConfig(fileWith(content))).toThrow(message)
  })
})

test('init writes a file that works, with or without its comments, and replaces none', async () => {
  const folder = scratchFolder()
  const file = join(folder, 'botvouch.yaml')
  expect([(await command(['init'], folder)).code, loadConfig(file)]).toEqual([0, { mode: 'report', crawlers: 'all' }])
  writeFileSync(join(folder, 'robots.base.txt'), 'User-agent: *\nDisallow: /cart')
  const edited = readFileSync(file, 'utf8').replace(/# (?=trustProxy|ai-training|seo|robots:)/g, '')
  writeFileSync(file, edited)
  expect(await command(['robots'], folder)).toMatchObject({
    stdout: expect.stringMatching(/User-agent: GPTBot\n(User-agent: .*\n)*Allow: \/docs\/\n/),
    stderr: 'botvouch: using ./botvouch.yaml\n',
  })
  expect([(await command(['init'], folder)).code, readFileSync(file, 'utf8')]).toEqual([2, edited])
})

test('check --url names the rule', async () => {
  const file = fileWith(
    'crawlers: [{ token: AcmeBot, operator: acme }]\nsites: { a.example: { rules: { acme: { /a: refuse } } } }',
  )
  const check = async (url, ...more) =>
    (await botvouch(['check', IMPOSTOR, '--ua', 'AcmeBot', '--url', url, '--config', file, ...more])).stdout
  expect(JSON.parse(await check('https://a.example/a', '--json'))).toMatchObject({
    reason: 'no-method',
    action: 'refuse',
    rule: 'a.example: acme /a',
  })
  expect(await check('https://b.example/a')).toContain('Block mode lets it pass.')
})

describe('audit', () => {
  test("takes the logs' flags from the file, but never the app's trustProxy, and a flag beats the file", async () => {
    const log = combined('10.0.0.2').replace('\n', ` "${REAL}"\n`)
    const verified = async (text, ...flags) =>
      (await auditJson(log, ['--config', fileWith(text), ...flags])).totals.verified
    const underLogs = 'logs: { trustProxy: private }'
    expect([
      await verified('trustProxy: private'),
      await verified(underLogs),
      await verified(underLogs, '--trust-proxy', 'loopback'),
    ]).toEqual([0, 1, 0])
  })

  test('names the line of a wrong key under logs', async () => {
    const { code, stderr } = await botvouch(['audit', '-', '--config', fileWith('logs:\n  timeZone: Berlin')])
    expect([code, stderr]).toEqual([2, expect.stringMatching(/line 2: logs.timeZone: .*Europe\/Berlin/)])
  })

  test('leaves allowed addresses off a deny list', async () => {
    const input = [REAL, IMPOSTOR, '192.0.2.7'].map((ip) => combined(ip)).join('')
    const { stdout } = await botvouch(
      ['audit', '-', '--deny-list', 'plain', '--config', fileWith('allow: 192.0.2.0/24')],
      { input },
    )
    expect(stdout.match(/^[^#].*/gm)).toEqual([IMPOSTOR])
  })
})

describe('serve', () => {
  const page = async ({ port }, path) => (await get(port, undefined, { path })).body

  test('reloads on SIGHUP, keeps its proofs and counts, and survives a wrong file', async () => {
    await awayFromMinutesEnd(10_000)
    const dns = await startDns()
    const limited = 'mode: block\nrules:\n  googlebot: { perMinute: 1 }\n'
    const serve = await startServe([], { settings: limited, dns })
    expect(await serve.ask(REAL_2)).toBe('200 verified googlebot')
    const { queries } = dns
    await serve.reload(`${limited}  bytespider: refuse`)
    expect([await serve.ask(REAL_2), dns.queries]).toEqual(['429 verified googlebot', queries])

    await serve.reload('mode: blok')
    expect(await serve.ask(IMPOSTOR, { userAgent: 'Bytespider' })).toMatch(/^403/)
    expect(await page(serve, '/health')).toMatch(/"ok":false.*config-failed.*line 1/)
    expect(await page(serve, '/metrics')).toContain('botvouch_config_ok 0')
    for (const empty of ['', '# mode: block\n']) {
      await serve.reload(empty)
      expect([await serve.ask(IMPOSTOR), await page(serve, '/health')]).toEqual([
        '403 spoofed googlebot',
        expect.stringContaining('botvouch.yaml is empty'),
      ])
    }
    await serve.reload('mode: report')
    expect([await serve.ask(IMPOSTOR), await page(serve, '/health')]).toEqual([
      '200 spoofed googlebot',
      expect.not.stringContaining('config-failed'),
    ])
  })

  test('takes signatures and allow, and never publishes', async () => {
    const { origin, key } = await startSigner()
    const settings = `mode: block\nallow: ${IMPOSTOR}\nsignatures: { hosts: example.com, signers: [{ origin: "${origin}", id: agent, operator: acme }] }\nrules: { chatgpt-agent: refuse }\nrobots: { publish: true }`
    const { ask } = await startServe([], { settings })
    const signed = { userAgent: 'A', headers: await sign(key, origin) }
    expect([await ask(IMPOSTOR), await ask('192.0.2.1', signed), await ask(REAL, { uri: '/robots.txt' })]).toEqual([
      '200 spoofed googlebot',
      '200 verified agent',
      '200 verified googlebot',
    ])
  })

  test('has series from zero, and none for a host that only impostors name', async () => {
    const serve = await startServe([], { settings: 'sites: { "*.example.org": {} }' })
    expect(await page(serve, '/metrics')).toContain(
      'botvouch_requests_total{crawler="googlebot",status="spoofed",action="block"} 0\n',
    )
    for (const [ip, host] of [
      [REAL, 'Example.com:443'],
      [IMPOSTOR, 'made-up.example'],
      [IMPOSTOR, 'a.example.org'],
    ]) {
      await serve.ask(ip, { headers: { 'x-forwarded-host': host } })
    }
    const metrics = await page(serve, '/metrics')
    expect(metrics.match(/(?<=host=")[^"]+(?=.* 1$)/gm)).toEqual(['other', '*.example.org', 'example.com'])
    for (const line of [
      /verdicts_total\{status="spoofed",reason="no-ptr"\} 2/,
      /dns_up 1/,
      /list_age_seconds\{url=".*common-crawlers.json"\} \d/,
    ])
      expect(metrics).toMatch(line)
  })
})

test.for([
  ['allow:\n  - 192.0.2.1\n  - 2001:db8::\n', /line 3.*quotes: "2001:db8::"/],
  ['trustProxy: [loopback, 2001:db8::]', /quotes: "2001:db8::"/],
  ['allow: 2001:db8::\n', /line 1.*in quotes/],
  [`history: $\{DATABASE_URL}`, /line 1.*BOTVOUCH_HISTORY/],
  ['history: $DATABASE_URL', /BOTVOUCH_HISTORY/],
  [`history: postgres://app:$\{PASSWORD}@db/app`, /BOTVOUCH_HISTORY/],
  [`doctorToken: $\{BOTVOUCH_DOCTOR_TOKEN}`, /environment variable.*in code/],
  [`logs:\n  sitemap:\n    - a.xml\n    - $\{SITE}/b.xml`, /line 4.*environment variable/],
])('%j is refused with its fix', ([text, message]) => {
  expect(() => loadConfig(scratchFile('botvouch.yaml', text))).toThrow(message)
})
