// The one policy, called as the gate and the dry run call it.
import { classify } from 'botvouch'
import { expect, test } from 'vitest'
import { compilePolicy, decideAction } from '../../packages/core/src/policy/index.ts'
import { parseAddress } from '../../packages/core/src/shared/index.ts'
import { IMPOSTOR } from '../support/world.js'

const [gptbot, ahrefs] = ['GPTBot', 'AhrefsBot'].map((userAgent) => classify(userAgent))

function decide(rules, { claim = gptbot, crawler = claim, status = 'verified', allow } = {}) {
  const verdict = { status, crawler, ip: IMPOSTOR }
  return decideAction(compilePolicy({ rules, allow }), {
    claim,
    verdict,
    target: '/',
    address: parseAddress(IMPOSTOR),
  })
}

test('an allowed crawler passes uncounted, and a limited one with its allowance', () => {
  expect(decide({ gptbot: 'allow', openai: 'refuse' })).toEqual({ action: 'pass', rule: 'gptbot' })
  expect(decide({ openai: { perMinute: 2 } })).toMatchObject({
    action: 'pass',
    rule: 'openai',
    allowance: { perMinute: 2 },
  })
})

test('the allow list decides only what would be turned away or counted', () => {
  const allow = [IMPOSTOR]
  expect(decide({}, { allow, status: 'spoofed' })).toEqual({ action: 'pass', rule: 'allow' })
  expect(decide({ openai: { perMinute: 2 } }, { allow })).toEqual({ action: 'pass', rule: 'allow' })
  expect(decide({ openai: 'allow' }, { allow })).toEqual({ action: 'pass', rule: 'openai' })
})

test("a signature of another crawler brings that one's rule, but lifts no refusal of the claim", () => {
  expect(decide({ gptbot: 'allow', seo: 'refuse' }, { crawler: ahrefs })).toEqual({ action: 'refuse', rule: 'seo' })
  expect(decide({ seo: 'refuse' }, { crawler: ahrefs })).toEqual({ action: 'refuse', rule: 'seo' })
  expect(decide({ gptbot: 'refuse', seo: 'allow' }, { crawler: ahrefs })).toEqual({ action: 'refuse', rule: 'gptbot' })
})
