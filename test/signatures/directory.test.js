import { webBotAuth } from 'botvouch/signatures'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { keysIn } from '../../packages/signatures/src/keys.ts'
import { holds } from '../support/property.js'
import { newKey, sign as signAs, startSigner } from '../support/signer.js'
import { AGENTS, DAY, distinct, HOUR, MINUTE, REAL, times, travel } from '../support/world.js'
import { BAD, signedSite, VALID } from './support.js'

test('requests share one download', async () => {
  const { signer, sign, outcome, verifier } = await signedSite()
  expect([signer.requests, verifier.stats().directories]).toEqual([[], []])
  const headers = await sign()
  expect(distinct(await Promise.all(times(50, () => outcome(headers))))).toEqual([VALID])
  expect(signer.requests).toEqual(['/.well-known/http-message-signatures-directory'])
  expect(verifier.stats().directories).toEqual([
    { url: signer.origin + signer.requests[0], fetchedAt: expect.any(String), keys: 1 },
  ])
})

test.for([
  'https://stranger.example',
  'https://chatgpt.com.stranger.example',
  'https://chatgpt.com@stranger.example',
  'https://chatgpt.com:8443',
  'https://chatgpt.com/uploads/keys',
  'http://chatgpt.com',
])('%s is no signer, and causes no download', async (origin) => {
  const { signer, outcome, downloads } = await signedSite()
  expect([await outcome(signAs(signer.key, origin)), downloads]).toEqual(['unclaimed', []])
})

test.for([
  ['', '/.well-known/http-message-signatures-directory'],
  ['/.well-known/http-message-signatures-directory', ''],
  ['/Keys.json', '/Keys.json'],
  ['/Keys.json', ''],
])('a signer given with the path "%s" may send the path "%s"', async ([given, sent]) => {
  const { origin, key, definition, requests } = await startSigner()
  const { outcome } = await signedSite({
    signatures: webBotAuth({ hosts: 'example.com', signers: [{ ...definition, origin: origin + given }] }),
  })
  expect([await outcome(signAs(key, origin + sent)), requests]).toEqual([VALID, [given || sent]])
})

test('unknown keys cause one download a minute, which finds a new key', async () => {
  const { signer, sign, outcome, downloads } = await signedSite()
  for (let n = 0; n < 20; n++) expect(await outcome(sign({ keyid: `k${n}` }))).toBe(BAD)
  const key = newKey()
  signer.keys = [key.jwk]
  expect([await outcome(sign({ key })), downloads.length]).toEqual([BAD, 1])
  travel(MINUTE + 1)
  expect([await outcome(sign({ key })), await outcome(sign()), downloads.length]).toEqual([VALID, BAD, 2])
})

test('a withdrawn key is found after an hour with no wait, and after a day before the check', async () => {
  const { signer, sign, outcome } = await signedSite()
  await outcome(sign())
  signer.keys = []
  travel(HOUR + 1)
  expect(await outcome(sign())).toBe(VALID)
  await expect.poll(() => outcome(sign())).toBe(BAD)

  signer.keys = [signer.key.jwk]
  travel(HOUR + 1)
  expect(await outcome(sign())).toBe(VALID)
  signer.keys = []
  travel(DAY + 1)
  expect(await outcome(sign())).toBe(BAD)
})

test('a key is found by its kid, among keys of other kinds, within its dates', async () => {
  const { signer, sign, outcome } = await signedSite()
  const now = Math.floor(Date.now() / 1000)
  const { jwk } = signer.key
  signer.keys = [
    null,
    { kty: 'RSA', n: 'AQAB', e: 'AQAB' },
    { ...jwk, kid: 'now', alg: 'ed25519', nbf: (now - 600) * 1000, exp: now + 600 },
    { ...jwk, kid: 'old', exp: now - 600 },
    { ...jwk, kid: 'next', nbf: now + 600 },
  ]
  const outcomes = await Promise.all(['now', 'old', 'next'].map((keyid) => outcome(sign({ keyid }))))
  expect(outcomes).toEqual([VALID, BAD, BAD])
})

test.for([
  ['a 503', (res) => res.writeHead(503).end()],
  ['a reset', (res) => res.destroy()],
  ['a page', (res) => res.end('<html>')],
  ['JSON with no keys', (res) => res.end('{}')],
  ['101 keys', (res) => res.end(JSON.stringify({ keys: times(101, () => ({})) }))],
  ['over 100 kB', (res) => res.write(`{"keys":[${' '.repeat(100_000)}`)],
])('%s is a failure, and the last good keys stay', async ([, respond]) => {
  const [cold, warm] = [await signedSite(), await signedSite()]
  await warm.outcome(warm.sign())
  travel(2 * DAY)
  cold.signer.respond = warm.signer.respond = respond
  expect([await cold.outcome(cold.sign()), await warm.outcome(warm.sign())]).toEqual([BAD, VALID])
  expect([cold.codes(), warm.codes()]).toEqual([['directory-failed'], ['directory-failed']])
})

test.for([404, 410])('a directory that answers %d has withdrawn its keys', async (status) => {
  const { signer, sign, outcome, codes } = await signedSite()
  await outcome(sign())
  signer.respond = (res) => res.writeHead(status).end()
  travel(DAY + 1)
  expect([await outcome(sign()), codes()]).toEqual([BAD, ['directory-failed']])
})

test.for([
  ['fails', (res) => res.writeHead(503).end()],
  ['is silent', () => {}],
])('the keys of a directory that %s last 7 days', async ([, respond]) => {
  const { signer, sign, outcome } = await signedSite({ timeoutMs: 500 })
  await outcome(sign())
  signer.respond = respond
  travel(7 * DAY - MINUTE)
  expect(await outcome(sign())).toBe(VALID)
  travel(2 * MINUTE)
  expect(await outcome(sign())).toBe(BAD)
})

test('a key that is replaced under the same id is found, and forgeries cause one download a minute', async () => {
  const { signer, sign, outcome, downloads } = await signedSite()
  const [old, next] = [signer.key, newKey()]
  const signWith = (key) => outcome(sign({ key, keyid: 'same' }))
  signer.keys = [{ ...old.jwk, kid: 'same' }]
  expect(await signWith(old)).toBe(VALID)
  signer.keys.push({ ...next.jwk, kid: 'same' })
  travel(MINUTE + 1)
  expect([await signWith(next), await signWith(old), await signWith(newKey())]).toEqual([VALID, VALID, BAD])
  expect(downloads).toHaveLength(2)
})

test('a redirect is not followed', async () => {
  const [{ signer, sign, outcome }, other] = [await signedSite(), await startSigner()]
  signer.respond = (res) => res.writeHead(302, { location: other.origin }).end()
  expect([await outcome(sign({ key: other.key })), other.requests]).toEqual([BAD, []])
})

test('a silent directory leaves DNS its time', async () => {
  const { signer, sign, outcome, dns } = await signedSite({ timeoutMs: 600 })
  signer.respond = () => {}
  dns.delayMs = 20
  const claim = { userAgent: AGENTS.desktop }
  const outcomes = [outcome(sign(), { ...claim, peer: REAL }), outcome(sign(), claim), outcome(sign())]
  expect(await Promise.all(outcomes)).toEqual(['verified dns', 403, BAD])
})

test('health() loads the directories, and names one that fails', async () => {
  const { signer, verifier } = await signedSite()
  expect(await verifier.health()).toMatchObject({ ok: true })
  expect(verifier.stats().directories).toHaveLength(15)
  signer.respond = (res) => res.writeHead(503).end()
  travel(2 * HOUR)
  const { ok, problems } = await verifier.health()
  expect([ok, distinct(problems.map(({ code }) => code))]).toEqual([false, ['directory-failed']])
})

test('odd members of a directory never cost it its good key', async () => {
  const { jwk, thumbprint } = newKey()
  const x = fc.oneof(fc.jsonValue(), fc.stringMatching(/^[\w-]{42,44}$/))
  const odd = fc.record({ x, kid: fc.jsonValue(), nbf: fc.jsonValue(), key_ops: fc.jsonValue() })
  const member = fc.oneof(
    fc.jsonValue(),
    odd.map((fields) => ({ ...jwk, ...fields })),
  )
  await holds(
    fc.asyncProperty(fc.array(member), async (members) => {
      expect((await keysIn(JSON.stringify({ keys: [...members, jwk] }))).at(-1).thumbprint).toBe(thumbprint)
    }),
    200,
  )
})

test('any other reply is a bad signature', async () => {
  const { signer, sign, outcome, downloads } = await signedSite({ onWarning: vi.fn() })
  const text = fc.oneof(
    fc.string(),
    fc.json(),
    fc.json().map((keys) => `{"keys":${keys}}`),
  )
  await holds(
    fc.asyncProperty(text, async (body) => {
      signer.respond = (res) => res.end(body)
      travel(MINUTE + 1)
      expect(await outcome(sign())).toBe(BAD)
    }),
    100,
  )
  expect(downloads).toHaveLength(100)
})
