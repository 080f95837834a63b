import { appendFileSync } from 'node:fs'
import { openHistory } from 'botvouch/history'
import { expect, test } from 'vitest'
import { testHistory } from '../history/suite.js'
import { commandsOn, logFile, pages } from '../history/support.js'
import { site } from '../support/site.js'
import { REAL, sleep } from '../support/world.js'
import { usePostgres } from './postgres.js'

const postgres = usePostgres()

testHistory(postgres.newPlace)

test('a server that stops and starts under load loses no visit and no line', async () => {
  const { place, start, report } = commandsOn(await postgres.newPlace())
  const warnings = []
  const history = openHistory(place, { onWarning: ({ code }) => warnings.push(code) })
  const { outcome } = site({ trustProxy: false, onVisit: history.record })
  const log = logFile('')
  const following = await start('record', log, '--follow')

  let [sent, isLoading] = [0, true]
  const load = (async () => {
    for (; isLoading; await sleep(2)) {
      expect(await outcome(REAL)).toBe('verified dns')
      appendFileSync(log, pages(sent++, 1))
    }
  })()
  for (const step of [postgres.stop, postgres.start, () => (isLoading = false)]) await sleep(2500).then(step)
  await load
  await history.close()
  following.child.kill('SIGTERM')
  expect([await following.ended, following.output.stderr, warnings]).toEqual([
    0,
    expect.stringContaining('until it is back'),
    ['history-failed'],
  ])
  expect((await report('--since', '2020-01-01')).totals.verified).toBe(2 * sent)
})
