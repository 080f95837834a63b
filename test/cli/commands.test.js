import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { botvouch, CLI, run, scratchFile } from '../support/cli.js'
import { listen } from '../support/http.js'
import {
  brief,
  GOOGLE_LISTS,
  googlebotName,
  IMPOSTOR,
  REAL,
  REAL_2,
  REAL_NAME,
  sleep,
  snapshotOf,
  startDns,
} from '../support/world.js'

async function withLists(handler, args) {
  const env = { ...process.env, LIST_PORT: await listen(handler) }
  return run(process.execPath, ['--import', './test/support/reroute-downloads.js', CLI, ...args], { env })
}

describe('check', () => {
  test('shows its evidence', async () => {
    const dns = await startDns()
    dns.setPtr(IMPOSTOR, REAL_NAME)
    const { stdout, code } = await botvouch(['check', REAL, REAL_2, IMPOSTOR], { dns })
    expect(code).toBe(1)
    expect(stdout).toContain(`66.249.66.0/31 is in ${GOOGLE_LISTS.common}`)
    expect(stdout).toContain(`PTR      ${googlebotName(REAL_2)}\n  forward  ${REAL_2}, which matches`)
    expect(stdout).toContain(`PTR      ${REAL_NAME}\n  forward  ${REAL}\n`)
  })

  test.for([
    [[REAL], '', ['verified ranges'], 0],
    [[REAL, '10.0.0.1'], '', ['verified ranges', 'unverifiable no-client-address'], 3],
    [
      ['10.0.0.1', '-'],
      Buffer.from(`\ufeff# mine\r\n"${IMPOSTOR}"\r\n`, 'utf16le'),
      ['unverifiable no-client-address', 'spoofed no-ptr'],
      1,
    ],
    [[REAL, '--ua', 'YandexBot'], '', ['spoofed wrong-host'], 1],
  ])('%j prints a verdict a line', async ([args, input, verdicts, exitCode]) => {
    const { stdout, code } = await botvouch(['check', '--json', ...args], { input })
    expect([
      stdout
        .trim()
        .split('\n')
        .map((line) => brief(JSON.parse(line))),
      code,
    ]).toEqual([verdicts, exitCode])
  })

  test.for([
    [['example.com'], '', /"example.com" is not an IP address/],
    [['-'], `${REAL}\n\x1b[2J`, /"\\u001b\[2J" on line 2/],
    [['-'], '', /no address/],
    [[REAL, '--ua', 'Firefox'], '', /names no enabled crawler/],
    [[], '', /missing required argument/],
  ])('%j exits 2', async ([args, input, cause]) => {
    expect(await botvouch(['check', ...args], { input })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    })
  })

  test('waits for a download that outlasts --timeout', async () => {
    const slowly = (_req, res) => sleep(300).then(() => res.end(IMPOSTOR))
    const { code } = await withLists(slowly, [
      'check',
      IMPOSTOR,
      '--ua',
      'GPTBot',
      '--timeout',
      '50',
      '--dns-server',
      '127.0.0.1:1',
    ])
    expect(code).toBe(0)
  })
})

describe('ranges', () => {
  test('updates a snapshot, and keeps the entries that failed or were not asked for', async () => {
    const old = snapshotOf(
      { [GOOGLE_LISTS.special]: ['192.0.2.0/24'], 'https://example.com/own': ['198.51.100.1'] },
      1e9,
    )
    const file = scratchFile('ranges.json', JSON.stringify(old))
    const handler = (req, res) => res.end(req.url.includes('special') ? '{}' : '203.0.113.0/24')
    const { code, stderr } = await withLists(handler, ['ranges', '--crawlers', 'googlebot', '--out', file])
    const { lists } = JSON.parse(readFileSync(file, 'utf8'))
    expect([code, stderr]).toEqual([1, expect.stringContaining(`${GOOGLE_LISTS.special} failed`)])
    expect(lists).toMatchObject({ ...old.lists, [GOOGLE_LISTS.agents]: { prefixes: ['203.0.113.0/24'] } })
  })

  test('records what a download dropped, so that the snapshot does not condemn it', async () => {
    const old = snapshotOf({ 'https://openai.com/gptbot.json': ['192.0.2.1', '192.0.2.2'] })
    const file = scratchFile('ranges.json', JSON.stringify(old))
    for (let run = 0; run < 2; run++)
      await withLists((_req, res) => res.end('192.0.2.1'), ['ranges', '--crawlers', 'gptbot', '--out', file])
    const { stdout } = await botvouch(['check', '192.0.2.1', '192.0.2.2', IMPOSTOR, '--ua', 'GPTBot', '--ranges', file])
    expect(stdout.match(/(?<=^\S+ {2}).*/gm)).toEqual([
      'verified (via ranges)',
      'unverifiable (inconclusive)',
      'spoofed (not-in-ranges)',
    ])
  })

  test('prints a snapshot that --ranges reads', async () => {
    const { stdout, code } = await withLists((_req, res) => res.end(IMPOSTOR), ['ranges'])
    const checked = await botvouch([
      'check',
      IMPOSTOR,
      '--ua',
      'ClaudeBot',
      '--ranges',
      scratchFile('ranges.json', stdout),
    ])
    expect([code, checked.code]).toEqual([0, 0])
  })

  test('does not replace a file of another kind', async () => {
    const file = scratchFile('notes.txt', 'mine')
    expect([(await botvouch(['ranges', '--out', file])).code, readFileSync(file, 'utf8')]).toEqual([2, 'mine'])
  })
})

test('crawlers lists the table', async () => {
  expect((await botvouch(['crawlers'])).stdout).toMatch(/^gptbot +openai +ai-training +list +spoofed$/m)
  expect(JSON.parse((await botvouch(['crawlers', '--json', '--crawlers', 'x'])).stdout)).toMatchObject([
    { id: 'twitterbot', inconclusive: true },
  ])
})

test('--version and --help', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
  expect(await run(process.execPath, [CLI, '--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' })
  expect(await run(process.execPath, [CLI, 'audit', '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Examples:'),
  })
})
