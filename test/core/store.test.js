import { describe, expect, onTestFinished, test, vi } from 'vitest'
import snapshotV1 from '../fixtures/snapshot-v1.json'
import storeV1 from '../fixtures/store-v1.json'
import { AGENTS, DAY, HOUR, IMPOSTOR, never, REAL, REAL_2, REAL_NAME, times, travel, world } from '../support/world.js'

const storeOver = (map) => ({ get: async (key) => map.get(key), set: async (key, value) => map.set(key, value) })

/** A process that has only the store to go by. */
async function cutOff(map, options) {
  const parts = await world({ store: storeOver(map), ...options })
  parts.dns.fault = () => 'servfail'
  return parts
}

describe('what version 1 stored', () => {
  const goToItsDay = () => travel(Date.UTC(2026, 11, 25) - Date.now())

  test('store entries are read', async () => {
    goToItsDay()
    const { verdictOf } = await cutOff(new Map(Object.entries(storeV1)))
    const verdicts = await Promise.all([REAL, '203.0.113.1', '203.0.113.2', '2001:db8::3'].map((ip) => verdictOf(ip)))
    expect(verdicts).toEqual(['verified dns', 'spoofed no-ptr', 'spoofed wrong-host', 'spoofed forward-mismatch'])
  })

  test('a snapshot is read', async () => {
    goToItsDay()
    const { verdictOf } = await world({ crawlers: ['openai'], ranges: { snapshot: snapshotV1, refresh: false } })
    expect(await verdictOf('2001:db8::1', AGENTS.gptbot)).toBe('verified ranges')
  })
})

test('proof and refusals are shared with their time to live', async () => {
  const [map, ttls] = [new Map(), []]
  const set = async (key, value, ttlMs) => ttls.push(ttlMs) && map.set(key, value)
  const first = await world({ store: { ...storeOver(map), set } })
  await first.verdictOf(REAL)
  await first.verdictOf(IMPOSTOR)
  const { dns, verdictOf } = await cutOff(map)
  expect([await verdictOf(REAL), await verdictOf(IMPOSTOR), dns.queries, ttls]).toEqual([
    'verified dns',
    'spoofed no-ptr',
    0,
    [DAY, 600_000],
  ])
})

test.for([
  ["the original's", {}, DAY],
  ["the reader's own shorter", { cache: { verifiedTtlMs: 2 * HOUR } }, 2 * HOUR],
  ["the original's, for a reader with a longer", { cache: { verifiedTtlMs: 9 * DAY } }, DAY],
])('a copy ends with %s time to live', async ([, options, life]) => {
  const map = new Map()
  await (await world({ store: storeOver(map) })).verdictOf(REAL)
  travel(HOUR)
  const { verdictOf } = await cutOff(map, options)
  expect(await verdictOf(REAL)).toBe('verified dns')
  travel(life - HOUR)
  expect(await verdictOf(REAL)).toBe('unverifiable dns-error')
})

test.for([[['a.yandex.com']], [[...times(5, (n) => `a${n}.example.net`), 'a.yandex.com']]])(
  'a process with other masks is not misled by %j',
  async ([names]) => {
    const store = storeOver(new Map())
    const worlds = [await world({ store }), await world({ store, crawlers: 'all' }, { [IMPOSTOR]: 'a.yandex.com' })]
    for (const { dns } of worlds) dns.setPtr(IMPOSTOR, ...names)
    expect(await worlds[0].verdictOf(IMPOSTOR)).toBe('spoofed wrong-host')
    expect(await worlds[1].verdictOf(IMPOSTOR, AGENTS.yandex)).toBe('verified dns')
  },
)

test.for(['servfail', 'nxdomain'])('an outage (%s) is not shared', async (fault) => {
  const map = new Map()
  const { dns, verdictOf } = await world({ store: storeOver(map) })
  dns.fault = () => fault
  await verdictOf(REAL_2)
  expect(map.size).toBe(0)
})

const proof = {
  v: 1,
  ip: IMPOSTOR,
  checkedAt: Date.now(),
  expiresAt: Date.now() + DAY,
  hasPtr: true,
  hosts: [{ name: REAL_NAME, resolvesBack: true }],
}
const holding = (changes) => async () => JSON.stringify({ ...proof, ...changes })

test.for([
  ['throws', () => JSON.parse('{')],
  ['hangs', never],
  ['holds no JSON', async () => '\x00'],
  ['holds a later version', holding({ v: 2 })],
  ["holds another address's entry", holding({ ip: REAL })],
  ['holds no date', holding({ expiresAt: 'never' })],
  ['holds a malformed name', holding({ hosts: [{ name: '<b>.googlebot.com', resolvesBack: true }] })],
  ['holds a malformed answer', holding({ hosts: [{ name: REAL_NAME, resolvesBack: 'true' }] })],
])('a store that %s changes no verdict, and warns', async ([, get]) => {
  const { verdictOf, codes } = await world({ store: { get, set: get } })
  expect([await verdictOf(IMPOSTOR), codes()]).toEqual(['spoofed no-ptr', ['store-failed']])
})

test('a store that hangs is left alone for a second, and then tried again', async () => {
  let calls = 0
  const { verdictOf } = await world({ store: { get: () => ++calls && never(), set: never } })
  await verdictOf('203.0.113.1')
  await verdictOf('203.0.113.2')
  expect(calls).toBe(1)
  const later = performance.now() + 1000
  const clock = vi.spyOn(performance, 'now').mockReturnValue(later)
  onTestFinished(() => clock.mockRestore())
  await verdictOf('203.0.113.3')
  expect(calls).toBe(2)
})
