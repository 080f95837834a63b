import { classify } from 'botvouch'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rememberingClaims } from '../../packages/core/src/crawlers/recent-claims.ts'
import { holds } from '../support/property.js'
import { site } from '../support/site.js'
import { IMPOSTOR, REAL } from '../support/world.js'

// Words of one length around one middle, so that different texts keep meeting in a slot.
const word = fc.constantFrom('Googlebot', 'Googlebox', 'Bingbot/2', 'Firefox/9', 'iPhone OS')
const userAgent = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(word, word).map((words) => words.join(' ; ')) },
  word.map((last) => last.padStart(501)),
  fc.constantFrom('', undefined, null),
)

test('a remembered claim is the one that classifying gives, whatever came before', () => {
  holds(
    fc.property(fc.array(userAgent, { minLength: 5 }), (userAgents) => {
      expect(userAgents.map(rememberingClaims(classify))).toEqual(userAgents.map((text) => classify(text)))
    }),
  )
})

test('a claim that the app has changed does not change a later one', async () => {
  const { check } = site({ trustProxy: false })
  for (let request = 0; request < 3; request++) {
    const { verdict } = await check(REAL)
    expect(verdict.crawler.id).toBe('googlebot')
    verdict.crawler.id = 'bingbot'
  }
})

test("an impostor with the real crawler's user agent gets its own verdict", async () => {
  const { outcome } = site({ trustProxy: false, mode: 'block' })
  const outcomes = [await outcome(REAL), await outcome(IMPOSTOR), await outcome(REAL)]
  expect(outcomes).toEqual([expect.stringMatching(/^verified/), 403, expect.stringMatching(/^verified/)])
})
