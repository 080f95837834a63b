import assert from 'node:assert/strict'
import { botvouch } from '../../dist/fetch.mjs'
import { webBotAuth } from '../../dist/signatures.mjs'
import { fakeSigner } from '../../dist/testing.mjs'
import { paired, report, timed } from './measure.js'

const PAGE = 'https://example.com/page'
const BATCH = 200

/** The baseline is WebCrypto's own work for one signature, which nothing can avoid. */
async function bareCheck() {
  const { publicKey, privateKey } = await crypto.subtle.generateKey('Ed25519', false, ['sign', 'verify'])
  const text = new Uint8Array(300)
  const signature = await crypto.subtle.sign('Ed25519', privateKey, text)
  return () =>
    timed(async () => {
      for (let n = 0; n < BATCH; n++) assert.ok(await crypto.subtle.verify('Ed25519', publicKey, signature, text))
    })
}

export async function benchSignatures() {
  const [signer, baseline] = [fakeSigner(), await bareCheck()]
  const [real, forged] = [await signer.sign(PAGE), await fakeSigner().sign(PAGE)]
  const withKeyId = (n) => forged['signature-input'].replace('keyid="', `keyid="${n}`)
  let sent = 0

  for (const [work, hosts, expected, headersOf] of [
    ['a signed request, to one bare Ed25519 check', [], 'verified', () => real],
    ['  a flood of forged ones', [], 'unverifiable', () => forged],
    ['  the same with three hosts', ['a.example', 'b.example'], 'unverifiable', () => forged],
    ['  each with a new key id', [], 'unverifiable', (n) => ({ ...forged, 'signature-input': withKeyId(n) })],
    ['  each of a new signer', [], 'unclaimed', (n) => ({ ...forged, 'signature-agent': `"https://a${n}.example"` })],
  ]) {
    let downloads = 0
    const download = () => {
      downloads++
      return signer.fetch()
    }
    const bots = botvouch({ signatures: webBotAuth({ hosts: ['example.com', ...hosts], fetch: download }) })
    const batch = () => {
      const requests = Array.from({ length: BATCH }, () => new Request(PAGE, { headers: headersOf(sent++) }))
      return timed(async () => {
        for (const request of requests) {
          assert.equal((await bots.check(request, { peer: '203.0.113.9' })).verdict.status, expected)
        }
      })
    }
    const before = sent
    const { ratio, subject } = await paired(batch, baseline)
    const each = `${Math.round((subject * 1000) / BATCH)} µs each`
    report(work, ratio.toFixed(2), '', `${each}; downloads in ${sent - before} requests: ${downloads}`)
  }
}
