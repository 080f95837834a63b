import { expect, test } from 'vitest'
import { startSampleDns } from '../../examples/demo/sample-log.ts'
import { sampleWeeks } from '../../examples/demo/sample-weeks.ts'
import { outlookAt, withHistory } from '../../packages/history/src/index.ts'
import { TimeZone } from '../../packages/logs/src/index.ts'
import { NOW, scratchFile } from '../support/cli.js'
import { DAY, HOUR, IMPOSTOR, MINUTE, times } from '../support/world.js'
import { commandsOn, line, logFile } from './support.js'

async function historyOf(...lines) {
  const history = commandsOn(scratchFile('botvouch.db'))
  await history.record(logFile(lines))
  return history
}

/** 100 requests on each day. `today` and `earlier` change the nth of a day, or with null leave it out. */
const days = (today = () => ({}), earlier = () => ({}), count = 8) =>
  times(count * 100, (n) => {
    const change = (n < 100 ? today : earlier)(n % 100)
    return change ? line(`/${n}`, { ago: 10 * MINUTE + (n * DAY) / 100, ...change }) : ''
  })
/** `count` in a hundred, spread over the day. */
const share = (count, change) => (n) => ((n * 37) % 100 < count ? change : {})
const burst = (more) => times(1000, (n) => line(`/${n}`, { ip: IMPOSTOR, ...more }))

test.for([
  ['9 denials', days(share(9, { status: 403 })), []],
  ['10 denials', days(share(10, { status: 401 })), ['search-blocked googlebot']],
  ['errors that grew by less than twice', days(share(19, { status: 500 }), share(10, { status: 500 })), []],
  ['errors that doubled', days(share(21, { status: 429 }), share(10, { status: 500 })), ['search-errors googlebot']],
  ['errors under a twentieth', [days(share(10, { status: 500 })), times(101, (n) => line(`/more/${n}`))], []],
  ['over a quarter of the usual day', days(share(73, null)), []],
  ['less than that', days(share(77, null)), ['crawl-dropped googlebot']],
  ['under half unverifiable', days(share(48, { ip: '10.0.0.2' })), []],
  ['more than that', days(share(53, { ip: '10.0.0.2' })), ['not-verifying googlebot']],
  ['blocked impostors in a surge', [days(), burst({ status: 403 })], ['surge googlebot']],
  ['a surge of a new bot', [days(), burst({ ua: 'ZyxBot/1.0' })], ['surge ZyxBot']],
  ['a surge of a bot whose name is a link', [days(), burst({ ua: 'visit-evil.example bot/1.0' })], ['surge']],
  ['a surge in a young history', [days(undefined, undefined, 6), burst({ ua: 'ZyxBot/1.0' })], []],
  [
    'one bad host',
    [days(), times(10, () => line('/', { host: 'b.example', status: 503 }))],
    ['search-errors googlebot b.example'],
  ],
])('%s', async ([, lines, expected]) => {
  const alerts = await (await historyOf(...lines)).alerts()
  expect(alerts.map(({ code, crawler, host }) => [code, crawler, host].filter(Boolean).join(' '))).toEqual(expected)
})

test.for([0.1, 1])(
  'two healthy months with weekends and growth, at %d times the size, raise no alert',
  async (scale) => {
    const { place, record } = commandsOn(scratchFile('botvouch.db'))
    const dns = await startSampleDns()
    await record(logFile(sampleWeeks({ days: 60, end: NOW, scale })), { dns }).finally(() => dns.stop())
    await withHistory(place, {}, async (history) => {
      const codes = new Set()
      for (let at = NOW - 59 * DAY; at <= NOW; at += 11 * HOUR)
        for (const { code } of (
          await history.database.read((db) => outlookAt(db, history.dictionary, at, new TimeZone()))
        ).alerts)
          codes.add(code)
      expect([...codes]).toEqual([])
    })
  },
)
