import systemDns from 'node:dns'
import { createVerifier } from 'botvouch'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  AGENTS,
  CANARIES,
  DAY,
  distinct,
  googlebotName,
  IMPOSTOR,
  MINUTE,
  never,
  REAL,
  REAL_2,
  REAL_NAME,
  reverseName,
  sleep,
  startDns,
  times,
  travel,
  world,
} from '../support/world.js'

/** Each in a network of its own. */
const stranger = (n) => `2001:db8:${(n + 1).toString(16)}::1`
/** The same resolver, but it confirms the hosts by which a resolver is tested. */
function withCanaries(resolver) {
  const records = Object.entries(CANARIES).flatMap(([ip, name]) => [
    [reverseName(ip), name],
    [name, ip],
  ])
  const known = new Map(records)
  const methods = Object.entries(resolver).map(([method, ask]) => [
    method,
    async (name) => (known.has(name) ? [known.get(name)] : ask(name)),
  ])
  return Object.fromEntries(methods)
}

const resolverOf = (resolvePtr, resolve4 = async () => []) => ({ resolvePtr, resolve4, resolve6: async () => [] })

describe('faults', () => {
  test.for([
    ['servfail', 'dns-error'],
    ['refused', 'dns-error'],
    ['silent', 'dns-timeout'],
    ['nxdomain', 'dns-error'],
  ])('%s for every name is %s', async ([fault, reason]) => {
    const { dns, verdictOf } = await world({ timeoutMs: fault === 'silent' ? 100 : 1500 })
    dns.fault = () => fault
    expect(await verdictOf(REAL_2)).toBe(`unverifiable ${reason}`)
  })

  test('a resolver that starts to deny names after it was trusted condemns nobody', async () => {
    const { dns, verdictOf, codes } = await world()
    expect(await verdictOf(IMPOSTOR)).toBe('spoofed no-ptr')
    dns.fault = (name) => (name.endsWith('.googlebot.com') ? 'nxdomain' : undefined)
    expect([await verdictOf(REAL_2), codes()]).toEqual(['unverifiable dns-error', ['dns-unreliable']])
  })

  test('a denial from just before a resolver recovers is asked again', async () => {
    const { dns, verdictOf } = await world()
    dns.fault = () => 'nxdomain'
    await verdictOf(IMPOSTOR)
    const lastWrongAnswer = dns.queries + 1
    dns.fault = () => (dns.queries <= lastWrongAnswer ? 'nxdomain' : undefined)
    expect(await verdictOf(REAL_2)).toBe('verified dns')
  })

  test.for(['silent', 'servfail', 'nxdomain'])(
    'a first server that is %s is passed over, and not asked first again',
    async (fault) => {
      const [first, second] = [await startDns(), await startDns()]
      first.fault = () => fault
      const { verdictOf } = await world({ dns: { servers: [first.address, second.address] } })
      expect(await verdictOf(REAL_2)).toBe('verified dns')
      const asked = first.queries
      expect([await verdictOf(IMPOSTOR), first.queries]).toEqual(['spoofed no-ptr', asked])
    },
  )

  test('a silent name does not hide a good one beside it', async () => {
    const { dns, verdictOf } = await world({ timeoutMs: 600_000 })
    dns.setPtr(REAL, 'old.googlebot.com', REAL_NAME)
    dns.fault = (name) => (name === 'old.googlebot.com' ? 'silent' : undefined)
    expect(await verdictOf(REAL)).toBe('verified dns')
    // Waiting for the silent name would have repeated its query about twenty times.
    expect(dns.queries).toBeLessThan(8)
  })

  test.for([1, 2, 3])('the loss of packet %d costs no verdict', async (lost) => {
    // Too short for Node's own retry, which comes after a second.
    const { dns, verdictOf } = await world({ timeoutMs: 950 })
    dns.fault = () => (dns.queries === lost ? 'silent' : undefined)
    expect(await verdictOf(IMPOSTOR)).toBe('spoofed no-ptr')
  })

  test.for([
    ['is lost', never],
    ['is refused', () => Promise.reject(new Error('refused'))],
  ])('a slow first answer counts when the repeat %s', async ([, repeat]) => {
    const resolvePtr = vi.fn(repeat).mockImplementationOnce(() => sleep(500, [REAL_NAME]))
    const { verdictOf } = await world({ dns: resolverOf(resolvePtr, async () => [REAL]), timeoutMs: 10_000 })
    expect([await verdictOf(REAL), resolvePtr.mock.calls.length]).toEqual(['verified dns', 2])
  })

  test('a run of failures warns once', async () => {
    const { dns, verdictOf, codes } = await world()
    dns.fault = () => 'servfail'
    for (let n = 0; n < 9; n++) await verdictOf(stranger(n))
    expect(codes()).toEqual([])
    for (let n = 9; n < 20; n++) await verdictOf(stranger(n))
    expect(codes()).toEqual(['dns-failing'])
  })

  test('the default servers follow dns.setServers()', async () => {
    const { dns, verdictOf } = await world({ dns: undefined })
    const before = systemDns.getServers()
    onTestFinished(() => systemDns.setServers(before))
    systemDns.setServers([dns.address])
    expect(await verdictOf(REAL)).toBe('verified dns')
  })
})

describe("a user's resolver", () => {
  const denial = () => Promise.reject(Object.assign(new Error('no'), { code: 'ENOTFOUND' }))
  test.for([
    ['denies a name', withCanaries(resolverOf(denial)), 'spoofed no-ptr', REAL_2],
    ['denies the canary too', resolverOf(denial), 'unverifiable dns-error'],
    [
      'may end names with a dot',
      resolverOf(
        async () => [`${REAL_NAME}.`],
        async () => [REAL],
      ),
      'verified dns',
    ],
    ['throws', resolverOf(() => JSON.parse('{')), 'unverifiable dns-error'],
    ['rejects with nothing', resolverOf(() => Promise.reject()), 'unverifiable dns-error'],
    ['returns no array', resolverOf(async () => REAL_NAME), 'unverifiable dns-error'],
    [
      'returns no addresses',
      resolverOf(
        async () => [REAL_NAME],
        async () => [{ address: REAL }],
      ),
      'unverifiable dns-error',
    ],
    ['hangs', resolverOf(never), 'unverifiable dns-timeout'],
  ])('%s', async ([, dns, expected, ip = REAL]) => {
    const { verdictOf } = await world({ dns, timeoutMs: 200 })
    expect(await verdictOf(ip)).toBe(expected)
  })

  test('at most ten names are resolved, and no foreign one', async () => {
    const resolve4 = vi.fn(async (name) => [name === 'googlebot.com' ? '192.0.2.1' : '192.0.2.2'])
    const names = times(60, (n) => `a${n}.${n % 2 ? 'googlebot.com' : 'example.net'}`)
    const { verdictOf } = await world({ dns: withCanaries(resolverOf(async () => names, resolve4)) })
    expect(await verdictOf(IMPOSTOR)).toBe('spoofed forward-mismatch')
    const asked = distinct(resolve4.mock.calls.map(([name]) => name))
    expect(asked).toEqual([...times(10, (n) => `a${2 * n + 1}.googlebot.com`), 'googlebot.com'])
  })
})

describe('load', () => {
  test('claims from one address share a look-up, whichever crawler they name', async () => {
    const { dns, verdictOf } = await world()
    const verdicts = await Promise.all(
      times(1000, (n) => verdictOf(REAL_2, n % 2 ? AGENTS.mediapartners : AGENTS.desktop)),
    )
    expect([distinct(verdicts), dns.queries]).toEqual([['verified dns'], 2])
  })

  /** A resolver that answers nothing until `open` is called. */
  async function stalled() {
    const asked = new Map()
    let isOpen = false
    const resolvePtr = (name) =>
      isOpen || name === reverseName(IMPOSTOR) ? Promise.resolve([]) : new Promise((answer) => asked.set(name, answer))
    function open() {
      isOpen = true
      for (const answer of asked.values()) answer([])
    }
    return { ...(await world({ dns: withCanaries(resolverOf(resolvePtr)), timeoutMs: 20_000 })), asked, open }
  }

  test.for([
    ['many networks', stranger, 64, 1024],
    ['one /48', (n) => `2001:db8:0:${n.toString(16)}::1`, 16, 256],
  ])('from %s, only so many run and wait, and the rest are overloaded', async ([, addressOf, running, waiting]) => {
    const { verdictOf, codes, asked, open } = await stalled()
    const pending = times(1100, (n) => verdictOf(addressOf(n)))
    await sleep(20)
    expect(asked.size).toBe(running)
    open()
    const verdicts = await Promise.all(pending)
    expect([distinct(verdicts.slice(0, running + waiting)), distinct(verdicts.slice(running + waiting))]).toEqual([
      ['spoofed no-ptr'],
      ['unverifiable overloaded'],
    ])
    expect(codes()).toEqual(['overloaded'])
  })

  test('a silent /24 leaves room for other networks', async () => {
    const { verdictOf, asked, open } = await stalled()
    const flood = times(256, (n) => verdictOf(`198.51.100.${n}`))
    expect([await verdictOf(IMPOSTOR), asked.size]).toEqual(['spoofed no-ptr', 16])
    open()
    await Promise.all(flood)
  })

  test('look-ups that never end free their slots at the deadline', async () => {
    const resolvePtr = async (name) => (name === reverseName(REAL) ? [REAL_NAME] : never())
    const { verdictOf } = await world({ dns: resolverOf(resolvePtr, async () => [REAL]), timeoutMs: 200 })
    await Promise.all(times(200, (n) => verdictOf(stranger(n))))
    expect(await verdictOf(REAL)).toBe('verified dns')
  })
})

describe('the cache', () => {
  test('a large limit takes no memory until it is used', () => {
    const before = process.memoryUsage().arrayBuffers
    const verifier = createVerifier({ cache: { max: 1e7 } })
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6)
    expect(verifier.stats().cacheHits).toBe(0)
  })

  test('impostors and CDN names cannot evict proof', async () => {
    const { dns, verdictOf } = await world(
      { cache: { max: 5 } },
      Object.fromEntries(times(10, (n) => [stranger(n), `e${n}.cloudfront.net`])),
    )
    await verdictOf(REAL_2)
    for (let n = 0; n < 20; n++) await verdictOf(stranger(n))
    dns.fault = () => 'servfail'
    expect([await verdictOf(REAL_2), await verdictOf(stranger(19)), await verdictOf(stranger(10))]).toEqual([
      'verified dns',
      'spoofed no-ptr',
      'unverifiable dns-error',
    ])
  })

  test.for([
    ['proof', REAL_2, undefined, DAY],
    ['a refusal', IMPOSTOR, undefined, 10 * MINUTE],
    ['a failure', REAL_2, 'servfail', 5000],
  ])('%s lasts its time and no longer', async ([, ip, fault, ttl]) => {
    const { dns, verdictOf } = await world()
    travel(0)
    dns.fault = () => fault
    await verdictOf(ip)
    const asked = dns.queries
    travel(ttl - 1)
    await verdictOf(ip)
    expect(dns.queries).toBe(asked)
    travel(1)
    await verdictOf(ip)
    expect(dns.queries).toBeGreaterThan(asked)
  })

  test('a clock set back neither stretches a refusal nor silences a warning', async () => {
    const { dns, verdictOf, codes } = await world()
    expect(await verdictOf(IMPOSTOR)).toBe('spoofed no-ptr')
    dns.fault = () => 'nxdomain'
    await verdictOf(REAL_2)
    travel(-30 * DAY)
    expect([await verdictOf(IMPOSTOR), codes()]).toEqual([
      'unverifiable dns-error',
      ['dns-unreliable', 'dns-unreliable'],
    ])
  })

  test('an address that changes hands loses its proof when that expires', async () => {
    const { dns, verdictOf } = await world({ cache: { verifiedTtlMs: 1000 } })
    expect(await verdictOf(REAL_2)).toBe('verified dns')
    dns.records.delete(googlebotName(REAL_2))
    travel(1000)
    expect([await verdictOf(REAL_2), await verdictOf(REAL_2)]).toEqual([
      'spoofed forward-mismatch',
      'spoofed forward-mismatch',
    ])
  })
})
