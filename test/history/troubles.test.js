// The alerts on a simulated site, with heavy-tailed pauses.
import { describe, expect, onTestFinished, test } from 'vitest'
import { webhookBody } from '../../packages/history/src/alerts/webhook.ts'
import { DAY, HOUR, healthyCrawl, historyOf, MINUTE, TROUBLES, withTrouble } from '../../tools/alerts/site.js'
import { scratchFile } from '../support/cli.js'

const FROM = Date.UTC(2026, 0)
const START = FROM + 9 * DAY + 25 * MINUTE
const crawlOf = (perDay, days) => healthyCrawl({ perDay, from: FROM, to: FROM + days * DAY })

async function siteWith(requests, recorded = [{ from: FROM, to: FROM + 60 * DAY }]) {
  const { alertsAt, close } = await historyOf(scratchFile('botvouch.db'), requests, recorded)
  onTestFinished(close)
  return { alertsAt, codesAt: async (at) => (await alertsAt(at)).map(({ code }) => code) }
}

describe.for(Object.entries(TROUBLES))('%s', ([, [code, change]]) => {
  test('opens once, keeps its start for weeks, and ends by the 200th good request', async () => {
    const end = START + 20 * DAY
    const requests = withTrouble(crawlOf(600, 33), change, START, end)
    const { alertsAt, codesAt } = await siteWith(requests)
    const starts = new Set()
    for (let at = START + 8 * HOUR; at < end; at += 17 * HOUR) {
      const open = await alertsAt(at)
      expect(
        open.map((alert) => alert.code),
        new Date(at).toISOString(),
      ).toEqual([code])
      starts.add(Math.abs(Date.parse(open[0].since) - START) < HOUR)
    }
    const mendedAt = requests.filter(({ time }) => time >= end)[199].time
    const later = await Promise.all([0, 3, 9, 20, 40].map((hours) => codesAt(mendedAt + hours * HOUR)))
    expect([await codesAt(START - 1), [...starts], later.flat()]).toEqual([[], [true], []])
  })
})

test('the tenth failed page opens the alert, though images still work, and its message helps at night', async () => {
  const requests = withTrouble(crawlOf(200, 11), TROUBLES['every page gets 503'][1], START)
  const failed = requests.filter(({ status }) => status === 503)
  const { alertsAt } = await siteWith(requests)
  expect(await alertsAt(failed[7].time)).toEqual([])
  expect(await alertsAt(failed[9].time)).toMatchObject([
    {
      since: new Date(failed[0].time).toISOString(),
      message: expect.stringMatching(
        /^Googlebot gets a 503 for every page on example\.com: 10 of its \d+ requests since 2026-01-10 \d\d:\d\d UTC, such as \/.* error log/,
      ),
    },
  ])
})

test("Bingbot's alerts do not speak of Google", async () => {
  const requests = [
    { time: FROM, target: '/', status: 200 },
    ...Array.from({ length: 11 }, (_, n) => ({ time: START + n, target: n ? `/${n}` : '/robots.txt', status: 503 })),
  ]
  const open = await (await siteWith(requests.map((request) => ({ ...request, userAgent: 'bingbot' })))).alertsAt(
    START + MINUTE,
  )
  expect([open.map(({ code }) => code), JSON.stringify(open).includes('Google')]).toEqual([
    ['robots-failing', 'search-errors'],
    false,
  ])
})

test('an outright failure does not lapse, and a silence does', async () => {
  const at = START + 41 * DAY
  const codesWith = async (name) => (await siteWith(withTrouble(crawlOf(60, 52), TROUBLES[name][1], START))).codesAt(at)
  expect([await codesWith('every page gets 503'), await codesWith('the crawl stops')]).toEqual([['search-errors'], []])
})

test('a gap in recording neither ends an outage nor counts as silence', async () => {
  const [gapStart, gapEnd] = [START + 2 * DAY, START + 5 * DAY]
  const recorded = [
    { from: FROM, to: gapStart },
    { from: gapEnd, to: gapEnd + 5 * DAY },
  ]
  const codesOver = async (requests) => {
    const { codesAt } = await siteWith(
      withTrouble(requests, () => [], gapStart, gapEnd),
      recorded,
    )
    return Promise.all([gapStart + 2 * DAY, gapEnd + MINUTE, gapEnd + 13 * HOUR].map(codesAt))
  }
  const healthy = crawlOf(600, 19)
  expect(await codesOver(healthy)).toEqual([['no-data'], [], []])
  expect(await codesOver(withTrouble(healthy, () => [], START))).toEqual([
    ['no-data'],
    ['crawl-dropped'],
    ['crawl-dropped'],
  ])
})

test.for([
  ['a third of the pages is lost', (request, n) => (n % 3 ? request : { ...request, status: 410 }), ['pages-lost']],
  ['every page moves to another host', (request) => ({ ...request, status: 301 }), []],
  [
    'every page leads to the start page',
    (request) => [
      { ...request, status: 301 },
      { ...request, target: '/', status: 200 },
    ],
    ['pages-lost'],
  ],
  ['every page leads to a login that is not fetched', (request) => ({ ...request, status: 302 }), ['pages-lost']],
  ['old dead URLs are tried all day', (request, n) => [request, { ...request, target: `/2019/${n}`, status: 404 }], []],
])('%s', async ([, change, expected]) => {
  let count = 0
  const { codesAt } = await siteWith(withTrouble(crawlOf(600, 13), (request) => change(request, count++), START))
  expect([await codesAt(START + DAY), await codesAt(START + 3 * DAY)]).toEqual([expected, expected])
})

describe('a webhook', () => {
  const alert = {
    code: 'search-errors',
    subject: 's',
    since: '',
    message: `[a](https://evil.example) <!channel> <users/all> @everyone ${'x'.repeat(300)}`,
  }
  const bodyFor = (url, count = 1) => webhookBody(url, { opened: Array(count).fill(alert), ended: [], open: [alert] })

  test.for([
    ['https://hooks.slack.com/services/a', ['text', 'mrkdwn', 'unfurl_links'], /<!channel>|@everyone/, 40_000],
    ['https://discord.com/api/webhooks/1/a', ['content', 'allowed_mentions'], /[^\\]@everyone|[^\\]\[a/, 2000],
    ['https://chat.googleapis.com/v1/spaces/a/messages', ['text'], /<users/, 4096],
    ['https://example.com/hooks.slack.com/', ['text', 'alerts'], /<!channel>|@everyone/, 40_000],
  ])('%s gets its own form, within its size, and calls nobody', ([url, keys, call, maxLength]) => {
    const body = bodyFor(url, 500)
    expect(Object.keys(body)).toEqual(keys)
    expect([call.test(body[keys[0]]), body[keys[0]].length <= maxLength, body[keys[0]].includes(' more. Run')]).toEqual(
      [false, true, true],
    )
  })

  test('Teams gets a card of plain text, under 28 kB', () => {
    const body = bodyFor('https://a.b.environment.api.powerplatform.com/workflows/1', 500)
    const [{ contentType, content }] = body.attachments
    expect([body.type, contentType, content.body[0].inlines[0].type, JSON.stringify(body).length < 28_000]).toEqual([
      'message',
      'application/vnd.microsoft.card.adaptive',
      'TextRun',
      true,
    ])
  })
})

test.for([
  [20, 48],
  [150, 8],
])('after a slow week of %i a day, a stop is still told within %i hours', async ([perDay, hours]) => {
  const requests = Array.from({ length: 9 * perDay }, (_, n) => ({
    time: FROM + Math.round(((n + 1) * DAY) / perDay),
    target: `/${n % 50}`,
    status: 200,
  }))
  const { codesAt } = await siteWith(requests)
  const silentFor = (share) => codesAt(FROM + 9 * DAY + share * hours * HOUR)
  expect([await silentFor(0.5), await silentFor(1)]).toEqual([[], ['crawl-dropped']])
})
