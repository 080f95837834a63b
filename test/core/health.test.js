import { dohResolver } from 'botvouch'
import { expect, onTestFinished, test, vi } from 'vitest'
import { DAY, GOOGLE_LISTS, listsOf, never, REAL, startDns, times, travel, world } from '../support/world.js'

const codesOf = async (verifier) => (await verifier.health()).problems.map(({ code }) => code)

test('it downloads the lists once, so that the first crawler needs no I/O', async () => {
  const fetch = vi.fn(async () => new Response(REAL))
  const { verifier, verdictOf, dns } = await world({ ranges: { fetch } })
  const results = await Promise.all(times(20, () => verifier.health()))
  expect(results).toEqual(times(20, () => ({ ok: true, problems: [] })))
  await verifier.health()
  expect(await verdictOf(REAL)).toBe('verified ranges')
  expect([fetch.mock.calls.map(([url]) => url).sort(), dns.queries]).toEqual([Object.values(GOOGLE_LISTS).sort(), 4])
})

test('a failed list is a problem until a retry works', async () => {
  let status = 503
  const fetch = vi.fn(async () => new Response(REAL, { status }))
  const { verifier } = await world({ crawlers: 'ccbot', ranges: { fetch } })
  expect([await codesOf(verifier), await codesOf(verifier), fetch.mock.calls.length]).toEqual([
    ['list-failed'],
    ['list-failed'],
    1,
  ])
  status = 200
  travel(DAY)
  expect(await codesOf(verifier)).toEqual([])
})

test('a list that only adds doubt is no problem', async () => {
  const fetch = async (url) => new Response(REAL, { status: url.includes('connectors') ? 404 : 200 })
  expect(await codesOf((await world({ crawlers: 'openai', ranges: { fetch } })).verifier)).toEqual([])
})

test.for([
  ['8 days old', listsOf({ 'https://openai.com/gptbot.json': [REAL] }, 8 * DAY), ['list-stale']],
  ['missing from the snapshot', listsOf({}), ['list-stale']],
  ['6 days old', listsOf({ 'https://openai.com/gptbot.json': [REAL] }, 6 * DAY), []],
  ['turned off', false, []],
])('once a claim has needed it, a list that is %s', async ([, ranges, codes]) => {
  const { verifier, verify } = await world({ crawlers: 'all', ranges })
  expect(await codesOf(verifier)).toEqual([])
  await verify(REAL, 'GPTBot')
  expect(await codesOf(verifier)).toEqual(codes)
})

test('an expired snapshot is one', async () => {
  const { verifier } = await world({ ranges: listsOf({ [GOOGLE_LISTS.common]: [REAL] }, 91 * DAY) })
  expect(await codesOf(verifier)).toEqual(['list-expired'])
})

test.for([
  ['denies every name', () => 'nxdomain', /66\.249\.66\.1/],
  ['denies ip6.arpa', (name) => (name.endsWith('ip6.arpa') ? 'nxdomain' : undefined), /::8888/],
])('a resolver that %s is one, unless another server is sound', async ([, fault, message]) => {
  const { verifier, dns } = await world()
  dns.fault = fault
  expect(await verifier.health()).toEqual({
    ok: false,
    problems: [{ code: 'dns-unreliable', message: expect.stringMatching(message) }],
  })
  const both = await world({ dns: { servers: [dns.address, (await startDns()).address] } })
  expect(await codesOf(both.verifier)).toEqual([])
})

test('it answers within 15 seconds when everything hangs', async () => {
  const { verifier } = await world({
    dns: dohResolver({ fetch: never }),
    ranges: { fetch: never },
    timeoutMs: '600000',
  })
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const done = vi.fn()
  codesOf(verifier).then(done)
  await vi.advanceTimersByTimeAsync(15_000)
  expect(done).toHaveBeenCalledWith(['dns-failing', ...times(4, () => 'list-failed')])
})
