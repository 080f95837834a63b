// Resolvers that answer, but not truthfully. None of them may get a real crawler refused.
import { createSocket } from 'node:dgram'
import { Resolver } from 'node:dns/promises'
import { once } from 'node:events'
import { fakeVerifier } from 'botvouch/testing'
import dnsPacket from 'dns-packet'
import { describe, expect, onTestFinished, test } from 'vitest'
import {
  AGENTS,
  brief,
  CANARIES,
  googlebotName,
  IMPOSTOR,
  REAL,
  REAL_2,
  REAL_NAME,
  reverseName,
  startDns,
  world,
} from '../support/world.js'

const REAL_V6 = '2001:4860:4801:10::1'
const IMPOSTOR_V6 = '2001:db8::9'
const HOSTS = { [REAL_V6]: googlebotName(REAL_V6) }

function inventNames(dns, name) {
  for (const ip of [...Object.keys(CANARIES), REAL_2]) dns.setPtr(ip, name)
}

describe('a resolver that invents names', () => {
  test('condemns nobody, and shares nothing', async () => {
    const stored = new Map()
    const store = { get: async () => null, set: async (key, value) => stored.set(key, value) }
    const { dns, verdictOf, codes } = await world({ store })
    inventNames(dns, 'host.isp.example')
    expect([await verdictOf(REAL_2), codes(), stored.size]).toEqual(['unverifiable dns-error', ['dns-unreliable'], 0])
  })

  test("condemns nobody with another operator's name that resolves back", async () => {
    const { dns, verdictOf } = await world({ crawlers: 'all' }, { [REAL_2]: 'a.yandex.com' })
    inventNames(dns, 'a.yandex.com')
    expect(await verdictOf(REAL_2)).toBe('unverifiable dns-error')
  })

  test('cannot condemn anyone through a store, and stores nothing once it is found out', async () => {
    const stored = new Map()
    const store = { get: async (key) => stored.get(key), set: async (key, value) => stored.set(key, value) }
    const lying = await world({ crawlers: 'all', store })
    inventNames(lying.dns, 'a.yandex.com')
    lying.dns.setPtr(IMPOSTOR, 'a.yandex.com')
    lying.dns.records.set('a.yandex.com', [REAL_2, IMPOSTOR])
    await lying.verdictOf(REAL_2)
    await lying.verdictOf(IMPOSTOR)
    expect([...stored.keys()]).toEqual([`botvouch:v1:dns:${REAL_2}`])
    expect(await (await world({ crawlers: 'all', store })).verdictOf(REAL_2)).toBe('verified dns')
  })

  test("an honest one is checked once for another operator's name", async () => {
    const { dns, verdictOf } = await world({ crawlers: 'all' }, { [IMPOSTOR]: 'a.yandex.com' })
    expect([await verdictOf(IMPOSTOR, AGENTS.yandex), dns.queries]).toEqual(['verified dns', 2])
    expect([await verdictOf(IMPOSTOR), await verdictOf(IMPOSTOR), dns.queries]).toEqual([
      'spoofed wrong-host',
      'spoofed wrong-host',
      4,
    ])
  })
})

test("a resolver object of the user's own is tested too", async () => {
  const stored = new Map()
  const store = { get: async () => null, set: async (key, value) => stored.set(key, value) }
  const [server, dns] = [await startDns(), new Resolver()]
  dns.setServers([server.address])
  const { verdictOf } = await world({ dns, store })
  expect([await verdictOf(IMPOSTOR), stored.size]).toEqual(['spoofed no-ptr', 1])
  server.fault = () => 'nxdomain'
  expect([await verdictOf(REAL_2), stored.size]).toEqual(['unverifiable dns-error', 1])
})

describe('IPv6', () => {
  const replaceAaaa = (records) => (dns) => {
    for (const name of [HOSTS[REAL_V6], 'dns.google']) dns.records.set(name, records)
  }
  test.for([
    [
      'denies ip6.arpa',
      (dns) => Object.assign(dns, { fault: (name) => (name.endsWith('ip6.arpa') ? 'nxdomain' : undefined) }),
    ],
    ['strips AAAA', replaceAaaa([])],
    ['maps AAAA into its own network', replaceAaaa(['2001:db8:64::808:808'])],
  ])('a resolver that %s condemns no IPv6 client, and still works for IPv4', async ([, breakIt]) => {
    const { dns, verdictOf } = await world({}, HOSTS)
    breakIt(dns)
    expect([await verdictOf(REAL_V6), await verdictOf(IMPOSTOR)]).toEqual(['unverifiable dns-error', 'spoofed no-ptr'])
  })

  test('an honest resolver exposes an impostor', async () => {
    const { dns, verdictOf } = await world({}, HOSTS)
    dns.records.set(reverseName(IMPOSTOR_V6), [HOSTS[REAL_V6]])
    expect(await verdictOf(IMPOSTOR_V6)).toBe('spoofed forward-mismatch')
  })
})

test.for([
  ['192.0.2.7', ['0.0.0.0'], 'unverifiable dns-error'],
  ['192.0.2.7', ['127.0.0.1', '10.10.34.35'], 'unverifiable dns-error'],
  ['192.0.2.7', ['10.0.0.1', '192.0.2.8'], 'spoofed forward-mismatch'],
  ['2001:db8::7', ['::'], 'unverifiable dns-error'],
  ['2001:db8::7', ['0.0.0.0'], 'unverifiable dns-error'],
  ['2001:db8::7', ['192.0.2.8'], 'spoofed forward-mismatch'],
])("a filter: %s, whose operator's name resolves to %j, is %s", async ([ip, addresses, expected]) => {
  const { dns, verdictOf } = await world({ crawlers: ['yandex'] }, { [ip]: 'a.spider.yandex.com' })
  dns.records.set('a.spider.yandex.com', addresses)
  expect(await verdictOf(ip, AGENTS.yandex)).toBe(expected)
})

describe("a filter on one operator's domain", () => {
  const NAME = 'a.spider.yandex.com'
  const BLOCK_PAGE = ['198.51.100.80']

  test.for([
    ['denies the name and the domain', '192.0.2.7', undefined, undefined, 'unverifiable dns-error'],
    ['denies both', '2001:db8::7', undefined, undefined, 'unverifiable dns-error'],
    ['gives neither a record', '192.0.2.7', [], [], 'unverifiable dns-error'],
    ['sends both to its block page', '192.0.2.7', BLOCK_PAGE, BLOCK_PAGE, 'unverifiable dns-error'],
    ['has only an IPv4 block page', '2001:db8::7', BLOCK_PAGE, BLOCK_PAGE, 'unverifiable dns-error'],
    ['denies the name and sinks the domain', '192.0.2.7', undefined, ['0.0.0.0'], 'unverifiable dns-error'],
    ['denies only the name', '192.0.2.7', undefined, [], 'spoofed forward-mismatch'],
    ['denies only the name', '2001:db8::7', undefined, ['192.0.2.9'], 'spoofed forward-mismatch'],
    ['gives each its own address', '192.0.2.7', ['192.0.2.8'], ['192.0.2.9'], 'spoofed forward-mismatch'],
  ])('a resolver that %s, for %s', async ([, ip, forName, forDomain, expected]) => {
    const stored = new Map()
    const store = { get: async () => null, set: async (key, value) => stored.set(key, value) }
    const { dns, verdictOf } = await world({ crawlers: ['yandex'], store })
    dns.setPtr(ip, NAME)
    const records = { [NAME]: forName, 'yandex.com': forDomain }
    for (const [name, values] of Object.entries(records)) dns.records.set(name, values)
    dns.fault = (name) => (name in records && !records[name] ? 'nxdomain' : undefined)
    expect([await verdictOf(ip, AGENTS.yandex), stored.size]).toEqual([
      expected,
      Number(expected.startsWith('spoofed')),
    ])
  })

  test('is asked about the registered domain under a registry such as co.uk', async () => {
    const { dns, verdictOf } = await world({
      crawlers: [{ token: 'AcmeBot', operator: 'acme', hosts: ['.acme.co.uk'] }],
    })
    dns.setPtr(IMPOSTOR, 'a.acme.co.uk')
    expect(await verdictOf(IMPOSTOR, 'AcmeBot')).toBe('unverifiable dns-error')
  })
})

describe('an answer with no record', () => {
  const cname = (name) => ({ type: 'CNAME', name, data: 'elsewhere.example' })
  const NS = { type: 'NS', name: 'example', data: 'ns.example' }
  const SOA = { type: 'SOA', name: 'example', data: { mname: 'ns.example', rname: 'admin.example' } }

  /** It has the canary in its cache, and gives `sections` for the name `unfinished`. */
  async function startResolver(unfinished, sections) {
    const known = {
      [reverseName(REAL)]: REAL_NAME,
      [REAL_NAME]: REAL,
      [reverseName(REAL_2)]: 'b.googlebot.com',
      'googlebot.com': '192.0.2.9',
    }
    const socket = createSocket('udp4').on('message', (packet, peer) => {
      const { id, questions } = dnsPacket.decode(packet)
      const [{ name, type }] = questions
      const found = name === unfinished ? sections(name) : { answers: [{ type, name, data: known[name] }] }
      const flags = dnsPacket.RECURSION_DESIRED | dnsPacket.RECURSION_AVAILABLE
      socket.send(dnsPacket.encode({ type: 'response', id, flags, questions, ...found }), peer.port, peer.address)
    })
    await once(socket.bind(0, '127.0.0.1'), 'listening')
    onTestFinished(() => socket.close())
    return `127.0.0.1:${socket.address().port}`
  }

  describe.for([
    [reverseName(REAL_2), 'spoofed no-ptr'],
    ['b.googlebot.com', 'spoofed forward-mismatch'],
  ])('for %s', ([unfinished, spoofed]) => {
    test.for([
      ['a lone CNAME', (name) => ({ answers: [cname(name)] }), 'unverifiable dns-error'],
      ['a referral', () => ({ authorities: [NS] }), 'unverifiable dns-error'],
      ['a CNAME that leads to no record', (name) => ({ answers: [cname(name)], authorities: [SOA] }), spoofed],
      ["the zone's own no", () => ({ authorities: [SOA, NS] }), spoofed],
    ])('%s', async ([, sections, expected]) => {
      const { verdictOf } = await world({ dns: { servers: [await startResolver(unfinished, sections)] } })
      expect(await verdictOf(REAL_2)).toBe(expected)
    })
  })
})

test('fakeVerifier plays a DNS outage, and takes no other word for a host', async () => {
  const verifier = fakeVerifier({ '192.0.2.1': 'dns-error', '192.0.2.2': 'dns-timeout', '192.0.2.3': 'googlebot' })
  const verdicts = []
  for (const last of [1, 2, 3, 4])
    verdicts.push(brief(await verifier.verify({ ip: `192.0.2.${last}`, userAgent: 'Googlebot' })))
  expect(verdicts).toEqual(['unverifiable dns-error', 'unverifiable dns-timeout', 'verified dns', 'spoofed no-ptr'])
  for (const word of ['gooblebot', 'no-ptr']) expect(() => fakeVerifier({ '192.0.2.1': word })).toThrow(/'dns-error'/)
})
