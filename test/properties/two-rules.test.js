import { createVerifier, dohResolver } from 'botvouch'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { dohAnswer } from '../support/http.js'
import { holds } from '../support/property.js'
import {
  AGENTS,
  DAY,
  GOOGLE_LISTS,
  googlebotName,
  HOUR,
  MINUTE,
  never,
  REAL,
  reverseName,
  snapshotOf,
  times,
} from '../support/world.js'

const REALS = times(4, (n) => `66.249.70.${n + 1}`)
const IMPOSTORS = times(4, (n) => `203.0.113.${n + 1}`)
const FORGED_NAMES = [
  googlebotName(REALS[0]),
  'gone.googlebot.com',
  'googlebot.com.example.net',
  'x.bc.googleusercontent.com',
  'e.cloudfront.net',
  'a b.googlebot.com',
]

const FAULTS = {
  none: () => undefined,
  servfail: () => 'servfail',
  silent: () => 'silent',
  'denies all': () => 'nxdomain',
  'denies reverse zones': (name) => (name.endsWith('.arpa') ? 'nxdomain' : undefined),
  'denies googlebot.com': (name) => (name.endsWith('.googlebot.com') ? 'nxdomain' : undefined),
  'fails forward': (name) => (name.endsWith('.arpa') ? undefined : 'servfail'),
}

const scenario = fc.record({
  forgedNames: fc.array(fc.subarray(FORGED_NAMES), { minLength: 4, maxLength: 4 }),
  staleNames: fc.subarray(['gone.googlebot.com', 'old.example.net']),
  // An old list lacks some real addresses, and a download has them all.
  oldList: fc.subarray(REALS),
  listAge: fc.constantFrom(2 * HOUR, 2 * DAY, 100 * DAY),
  usesDns: fc.boolean(),
  usesStore: fc.boolean(),
  cacheMax: fc.constantFrom(1, 100),
  steps: fc.array(
    fc.record({
      fault: fc.constantFrom(...Object.keys(FAULTS)),
      download: fc.constantFrom('good', 'empty', 'everything', 'hangs'),
      waitMs: fc.constantFrom(0, 6000, 11 * MINUTE, 2 * HOUR, 2 * DAY),
      claims: fc.array(
        fc.tuple(fc.constantFrom(...REALS, ...IMPOSTORS), fc.constantFrom('desktop', 'mediapartners'), fc.nat(1)),
        { maxLength: 6 },
      ),
    }),
    { minLength: 1, maxLength: 8 },
  ),
})

function zoneOf({ forgedNames, staleNames }) {
  const records = new Map()
  for (const ip of [REAL, ...REALS]) {
    records.set(reverseName(ip), [...staleNames, googlebotName(ip)]).set(googlebotName(ip), [ip])
  }
  for (const [index, ip] of IMPOSTORS.entries()) records.set(reverseName(ip), forgedNames[index])
  // An impostor can make any name outside Google's zones resolve back.
  for (const name of FORGED_NAMES.slice(2)) records.set(name, IMPOSTORS)
  return { records, fault: FAULTS.none }
}

test('a real crawler is never spoofed, and an impostor is never verified', async () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const seen = new Set()

  await holds(
    fc.asyncProperty(scenario, async (given) => {
      const zone = zoneOf(given)
      const shared = new Map()
      let download
      const replies = { good: REALS.join('\n'), empty: '{"prefixes":[]}', everything: '0.0.0.0/0' }
      const askDns = async (url) => (zone.fault('') === 'silent' ? never() : Response.json(dohAnswer(zone, url)))
      const processes = times(2, () =>
        createVerifier({
          dns: given.usesDns && dohResolver({ fetch: askDns }),
          ranges: {
            snapshot: snapshotOf({ [GOOGLE_LISTS.common]: ['192.0.2.0/24', ...given.oldList] }, given.listAge),
            fetch: async () => (download === 'hangs' ? never() : new Response(replies[download])),
          },
          store: given.usesStore
            ? { get: async (key) => shared.get(key), set: async (key, value) => shared.set(key, value) }
            : undefined,
          cache: { max: given.cacheMax },
          onWarning() {},
        }),
      )

      for (const step of given.steps) {
        zone.fault = FAULTS[step.fault]
        download = step.download
        await vi.advanceTimersByTimeAsync(step.waitMs)
        const verdicts = []
        for (const [ip, agent, process] of step.claims)
          processes[process].verify({ ip, userAgent: AGENTS[agent] }).then((verdict) => verdicts.push(verdict))
        await vi.advanceTimersByTimeAsync(1520)

        expect(verdicts).toHaveLength(step.claims.length)
        for (const { ip, status } of verdicts) {
          expect(status).not.toBe(REALS.includes(ip) ? 'spoofed' : 'verified')
          seen.add(status)
        }
      }
    }),
    300,
  )
  expect([...seen].sort()).toEqual(['spoofed', 'unverifiable', 'verified'])
})
