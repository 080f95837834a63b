// Which signatures are valid.
import { webBotAuth } from 'botvouch/signatures'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { holds } from '../support/property.js'
import { newKey, sign as signAs } from '../support/signer.js'
import { times, travel } from '../support/world.js'
import { BAD, signedSite, VALID } from './support.js'

const DAY_IN_SECONDS = 86_400

test.for([
  ['a string', (origin) => ({ agent: `"${origin}"` })],
  ['a string with a slash', (origin) => ({ agent: `"${origin}/"` })],
  ['text with no quotes', (origin) => ({ agent: origin })],
  ['a whole dictionary', (origin) => ({ agent: `g="${origin}"` })],
  [
    'one member of a dictionary',
    (origin) => ({ agent: `a="https://a.example", g="${origin}"`, covers: ['@authority', 'signature-agent;key="g"'] }),
  ],
])('Signature-Agent may be %s', async ([, form]) => {
  const { signer, sign, outcome } = await signedSite()
  expect(await outcome(sign(form(signer.origin)))).toBe(VALID)
})

test.for([
  [VALID, 'alg and a nonce', { alg: 'ed25519', nonce: 'abc' }],
  [VALID, 'a clock that is a minute fast', { created: 60 }],
  [VALID, 'an end a minute ago', { created: -300, expires: -60 }],
  [VALID, 'a life of a day', { expires: DAY_IN_SECONDS }],
  [BAD, 'a start in the future', { created: 61 }],
  [BAD, 'an end in the past', { created: -300, expires: -61 }],
  [BAD, 'a longer life', { expires: DAY_IN_SECONDS + 1 }],
  [BAD, 'an end before its start', { created: 10, expires: 5 }],
  [BAD, 'no start', { created: null }],
  [BAD, 'no end', { expires: null }],
  [BAD, 'no tag', { tag: null }],
  [BAD, 'another tag', { tag: 'payments' }],
  [BAD, 'another alg', { alg: 'hmac-sha256' }],
  [BAD, 'no authority', { covers: ['@path', 'signature-agent'] }],
  [BAD, 'only the Host header', { covers: ['host', 'signature-agent'], headers: { host: 'example.com' } }],
  [BAD, 'no agent', { covers: ['@authority'] }],
  [BAD, 'a key that is not published', { key: newKey() }],
  [BAD, 'another site', { url: 'https://other.example/' }],
  [BAD, 'another port', { url: 'https://example.com:8443/' }],
])('%s with %s', async ([expected, , options]) => {
  travel(0)
  const { sign, outcome } = await signedSite()
  expect(await outcome(sign(options))).toBe(expected)
})

test("a stranger's key proves nothing under the name of a published one", async () => {
  const { signer, sign, outcome } = await signedSite()
  expect(await outcome(sign({ key: newKey(), keyid: signer.key.thumbprint }))).toBe(BAD)
})

test('only a covered member that is a key set names the signer', async () => {
  const { signer, sign, outcome } = await signedSite()
  const covers = ['@authority', 'signature-agent;key="a"']
  expect(await outcome(sign({ agent: `a="https://a.example", g="${signer.origin}"`, covers }))).toBe(BAD)
  expect(await outcome(sign({ agent: `a="${signer.origin}";type=cimd`, covers }))).toBe(BAD)
})

test('a covered query parameter holds for that value alone, however it is spelled', async () => {
  const { sign, outcome } = await signedSite()
  const covers = ['@authority', '@query-param;name="q"', 'signature-agent']
  const headers = await sign({ url: 'https://example.com/?q=caf%C3%A9+au%20lait&page=1', covers })
  const on = (query) => outcome(headers, { url: `https://example.com/?${query}` })
  expect(await on('page=2&q=caf%c3%a9%20au+lait')).toBe(VALID)
  for (const query of ['q=tea', 'page=1', 'q=caf%C3%A9+au+lait&q=tea']) expect(await on(query)).toBe(BAD)
})

test('one valid signature among several is enough', async () => {
  const { sign, outcome } = await signedSite()
  const other = await sign({ label: 'a', tag: 'cdn' })
  const withNextKey = await sign({ label: 'b', key: newKey(), headers: other })
  expect([await outcome(withNextKey), await outcome(sign({ headers: withNextKey }))]).toEqual([BAD, VALID])
})

test.for([[['@target-uri', '@method']], [['@authority', '@method', '@path', '@query']]])(
  'a signature that covers %s holds for that request alone',
  async ([covers]) => {
    const { sign, outcome } = await signedSite()
    const url = 'https://example.com/caf%C3%A9/a%2Fb?q=a+b%20c'
    const headers = await sign({ url, covers: [...covers, 'signature-agent'] })
    expect(await outcome(headers, { url })).toBe(VALID)
    for (const request of [{ url, method: 'POST' }, { url: `${url}d` }, { url: url.replace('%2F', '/') }]) {
      expect(await outcome(headers, request)).toBe(BAD)
    }
  },
)

test("the request's own host is not read", async () => {
  const { sign, outcome } = await signedSite({ hosts: 'example.com, WWW.Example.com:443, bücher.example' })
  for (const url of ['https://www.example.com/', 'https://xn--bcher-kva.example/']) {
    expect(await outcome(sign({ url }), { url: 'http://10.0.0.1:3000/' })).toBe(VALID)
  }
  const url = 'https://other.example/'
  expect(await outcome(sign({ url, headers: { host: 'other.example' } }), { url })).toBe(BAD)
})

test('forged signatures cost one check for each host, however many a request has', async () => {
  const { signer, sign, outcome } = await signedSite({ hosts: ['a.example', 'b.example', 'example.com'] })
  let headers = {}
  for (const label of 'abcdef') headers = await sign({ label, headers, key: newKey(), keyid: signer.key.thumbprint })
  const checks = vi.spyOn(crypto.subtle, 'verify')
  onTestFinished(() => checks.mockRestore())
  expect([await outcome(headers), checks.mock.calls.length]).toEqual([BAD, 3])
})

test('a header over 2,048 characters is refused with no download', async () => {
  const { sign, outcome, downloads } = await signedSite()
  expect([await outcome(sign({ nonce: 'n'.repeat(2048) })), downloads]).toEqual([BAD, []])
  expect(await outcome(sign({ nonce: 'n'.repeat(1800) }))).toBe(VALID)
})

test("RFC 9421's public test key proves no built-in signer", async () => {
  const x = 'JrQLj5P_89iXES9-vFgrIy29clF9CC_oPPsw3c5D0bs'
  const { signer, sign, outcome } = await signedSite()
  signer.keys = [{ kty: 'OKP', crv: 'Ed25519', x, kid: 'test' }]
  // This stands in for the private key, which anyone can look up.
  const checks = vi.spyOn(crypto.subtle, 'verify').mockResolvedValue(true)
  onTestFinished(() => checks.mockRestore())
  expect(await outcome(sign({ keyid: 'test' }))).toBe(VALID)
  expect(await outcome(signAs(signer.key, 'https://chatgpt.com', { keyid: 'test' }))).toBe(BAD)
})

test('damaged headers never throw, and never verify a signature for another site', async () => {
  const { sign, outcome, downloads } = await signedSite()
  const headers = await sign({ url: 'https://other.example/', nonce: 'abc' })
  const syntax = fc.constantFrom(
    ...'"();=,:@%?*\\ é',
    '"@authority"',
    ';key="sig"',
    ';req',
    ';sf',
    '9'.repeat(20),
    ', sig=1',
  )
  const edit = fc.record({
    name: fc.constantFrom(...Object.keys(headers)),
    at: fc.nat(200),
    cut: fc.nat(12),
    text: fc.oneof(
      syntax,
      fc.string(),
      syntax.map((piece) => piece.repeat(1000)),
    ),
  })
  const seen = new Set()
  await holds(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const damaged = { ...headers }
      for (const { name, at, cut, text } of edits) {
        const start = at % (damaged[name].length + 1)
        damaged[name] = damaged[name].slice(0, start) + text + damaged[name].slice(start + cut)
      }
      const result = await outcome(damaged)
      seen.add(result)
      expect([BAD, 'unclaimed']).toContain(result)
    }),
    1500,
  )
  expect([seen.size, downloads.length]).toEqual([2, 1])
})

const SIGNER = { origin: 'https://agent.example', id: 'a', operator: 'a' }
test.for([
  [undefined, /options of webBotAuth/],
  [{}, /hosts/],
  [{ hosts: [] }, /hosts/],
  [{ host: 'example.com' }, /hosts/],
  [{ hosts: ['https://example.com'] }, /no scheme or path/],
  [{ hosts: ['*.example.com'] }, /one whole name/],
  [{ hosts: times(101, (n) => `a${n}.example`) }, /100 names/],
  [{ hosts: 'a.example', fetch: 'yes' }, /fetch/],
  [{ hosts: 'a.example', signers: SIGNER }, /Give an array/],
  [{ hosts: 'a.example', signers: [SIGNER, SIGNER] }, /each origin once/],
  [{ hosts: 'a.example', signers: [{ ...SIGNER, origin: 'http://agent.example' }] }, /https/],
  [{ hosts: 'a.example', signers: [{ ...SIGNER, origin: 'https://a:b@agent.example/keys' }] }, /no password/],
  [{ hosts: 'a.example', signers: [{ ...SIGNER, id: 'a\r\nb' }] }, /letters, digits/],
  [{ hosts: 'a.example', signers: [{ ...SIGNER, operator: undefined }] }, /operator/],
  [{ hosts: 'a.example', signers: [{ ...SIGNER, purpose: 'fun' }] }, /purpose/],
])('wrong options throw: %#', ([options, message]) => {
  expect(() => webBotAuth(options)).toThrow(message)
})
