// What a signature means for verdicts, rules and visits.
import { explain, isVerified } from 'botvouch'
import { botvouch } from 'botvouch/fetch'
import { botvouch as forNext } from 'botvouch/next'
import { webBotAuth } from 'botvouch/signatures'
import { fakeSigner, fakeVerifier } from 'botvouch/testing'
import { expect, test } from 'vitest'
import { auditJson } from '../support/cli.js'
import { newKey, sign as signAs } from '../support/signer.js'
import { AGENTS, brief, IMPOSTOR, REAL, travel } from '../support/world.js'
import { BAD, signedSite, VALID } from './support.js'

const CHATGPT = 'https://chatgpt.com'

test('a valid signature holds from any address, and a bad one names its signer', async () => {
  const { sign, check, verifier, dns, warnings } = await signedSite()
  const { verdict } = await check(sign())
  expect(verdict).toMatchObject({
    crawler: { id: 'example-agent', operator: 'example' },
    ip: IMPOSTOR,
    via: 'signature',
  })
  expect((await check(sign(), { peer: null })).verdict).toMatchObject({ status: 'verified', ip: '' })
  const { verdict: bad } = await check(sign({ key: newKey() }))
  expect([brief(bad), bad.crawler.id]).toEqual([BAD, 'example-agent'])

  expect([isVerified(verdict, 'example-agent'), isVerified(bad, 'example-agent')]).toEqual([true, false])
  expect([explain(verdict), explain(bad)]).toEqual([expect.stringMatching(/sign/), expect.stringMatching(/sign/)])
  expect(verifier.stats()).toMatchObject({ verified: 2, unverifiable: 1 })
  expect([dns.queries, warnings]).toEqual([0, []])
})

test.for([
  ['https://agent.bot.goog', AGENTS.browser, 'google-agent'],
  ['https://agent.bot.goog', AGENTS.desktop, 'google-agent'],
  [CHATGPT, 'curl/8.5.0', 'chatgpt-agent'],
  [CHATGPT, AGENTS.gptbot, 'chatgpt-agent'],
  ['https://ahrefs.com', 'AhrefsSiteAudit/6.1', 'ahrefssiteaudit'],
  ['https://ahrefs.com', AGENTS.desktop, 'ahrefsbot'],
  ['https://bot.duckduckgo.com', '', 'duckduckbot'],
  ['https://assistbot.duckduckgo.com', '', 'duckassistbot'],
  ['https://bot.naver.com', '', 'yeti'],
  ['https://shapbot.parallel.ai', '', 'shapbot'],
  ['https://crawler.exa.ai', '', 'exasearchbot'],
  ['https://images.crawler.exa.ai', '', 'exasearchbot'],
  ['https://exauser.crawler.exa.ai', 'ExaSearchBot', 'exa-user'],
  ['https://muse.ai', 'facebookexternalhit/1.1', 'meta-muse'],
  ['https://shap-user.parallel.ai', 'ShapBot', 'shap-user'],
  ['https://you.com', '', 'youbot'],
  ['https://crawler-key.proximic.com', '', 'proximic'],
])('%s with the user agent "%s" proves %s', async ([origin, userAgent, id]) => {
  const { signer, check, downloads } = await signedSite()
  const { verdict } = await check(signAs(signer.key, origin), { userAgent })
  expect([brief(verdict), verdict.crawler.id, new URL(downloads[0]).origin]).toEqual([VALID, id, origin])
})

test('a given signer replaces the built-in one of its origin', async () => {
  const { signer, check } = await signedSite({ definition: { origin: CHATGPT } })
  expect((await check(signAs(signer.key, CHATGPT))).verdict.crawler.id).toBe('example-agent')
})

test('a bad signature leaves a claim its verdict', async () => {
  const { sign, outcome } = await signedSite()
  const [forged, userAgent] = [await sign({ key: newKey() }), AGENTS.desktop]
  expect(await outcome(forged, { userAgent, peer: REAL })).toBe('verified dns')
  expect(await outcome(forged, { userAgent })).toBe(403)
})

test('a rule refuses a signer, whatever its user agent claims', async () => {
  const { signer, outcome } = await signedSite({ rules: { 'chatgpt-agent': 'refuse' } })
  const headers = await signAs(signer.key, CHATGPT)
  expect([await outcome(headers), await outcome(headers, { userAgent: AGENTS.desktop })]).toEqual([403, 403])
  expect(await outcome(headers, { url: 'https://example.com/robots.txt' })).toBe(VALID)
})

test("forgeries do not use up a signer's allowance", async () => {
  travel(0)
  const { sign, outcome } = await signedSite({ rules: { 'example-agent': { perMinute: 1 } } })
  for (let n = 0; n < 3; n++) await outcome(sign({ key: newKey() }))
  expect([await outcome(sign()), await outcome(sign())]).toEqual([VALID, 429])
})

test('noCacheFor takes a signer', async () => {
  const { sign, check } = await signedSite({ noCacheFor: ['example-agent'] })
  expect((await check(sign())).headers['cache-control']).toBe('private, no-store')
})

test('visits and warnings hold nothing of a signature, and audit reads those visits', async () => {
  const { signer, sign, check, visits, warnings } = await signedSite()
  const headers = await sign({ nonce: 'the-nonce' })
  await check(headers, { peer: null })
  signer.respond = (res) => res.writeHead(503).end()
  travel(120_000)
  await check(sign({ nonce: 'the-nonce', keyid: 'the-key' }))
  expect([visits.length, warnings.length]).toEqual([2, 1])
  const written = JSON.stringify([visits, warnings])
  for (const secret of ['the-nonce', 'the-key', signer.key.thumbprint, headers.signature.slice(5, 30)]) {
    expect(written).not.toContain(secret)
  }
  const report = await auditJson(visits.map((visit) => JSON.stringify(visit)).join('\n'))
  expect(report.totals).toMatchObject({ verified: 1, unverifiable: 1 })
})

test('without the option, a signature is not read', async () => {
  const request = new Request('https://example.com/', { headers: await signAs(newKey(), CHATGPT) })
  expect((await botvouch({ verifier: fakeVerifier() }).check(request)).verdict.status).toBe('unclaimed')
  expect(() => botvouch({ signatures: { hosts: ['example.com'] } })).toThrow(/webBotAuth\(\)/)
})

test('on a platform, Next.js needs the request, unless the signature covers only headers', async () => {
  const { options, sign } = await signedSite()
  const bots = forNext({ ...options, trustProxy: 'vercel' })
  const outcomes = async (covers) => {
    const headers = await sign({ covers: ['@authority', 'signature-agent', ...covers] })
    const request = new Request('http://localhost:3000/', { headers })
    return [brief(await bots.verdict(request)), brief(await bots.verdict(request.headers))]
  }
  expect(await outcomes([])).toEqual([VALID, VALID])
  expect(await outcomes(['@method', '@path'])).toEqual([VALID, BAD])
})

test("fakeSigner signs for users' tests", async () => {
  const [signer, stranger] = [fakeSigner(), fakeSigner()]
  const bots = botvouch({
    verifier: fakeVerifier(),
    signatures: webBotAuth({ hosts: ['example.com'], fetch: signer.fetch }),
  })
  const url = 'https://example.com/a?b'
  const check = async (headers, method) =>
    (await bots.check(new Request(url, { method, headers: await headers }))).verdict
  expect(await check(signer.sign(url))).toMatchObject({ via: 'signature', crawler: { id: 'chatgpt-agent' } })
  const asAhrefs = signer.sign(url, { method: 'POST', origin: 'https://ahrefs.com' })
  expect(await check(asAhrefs, 'POST')).toMatchObject({ via: 'signature', crawler: { id: 'ahrefsbot' } })
  expect(brief(await check(stranger.sign(url)))).toBe(BAD)
  await expect(signer.sign('/a')).rejects.toThrow(/public URL/)
})
