import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, statSync } from 'node:fs'
import { classify } from '../../dist/index.mjs'
import { appendDated, cli, withCli } from './cli.js'
import { median, paired, report, timed } from './measure.js'

const DAY = 86_400_000
const ROUNDS = { rounds: 3, warmUps: 0 }
const YEAR_CLAIMS = 5e6
const seconds = (...times) => times.map((ms) => `${(ms / 1000).toFixed(1)} s`).join(' against ')

export const benchRecord = ({ lines }) =>
  withCli(async ({ pathOf, judge }) => {
    const [log, history] = [pathOf('access.log'), pathOf('botvouch.db')]
    const start = Date.now() - 13 * DAY
    const record = () => judge('record', log, '--history', history, '--json')
    const rounds = []
    for (let round = 0; round < ROUNDS.rounds; round++) {
      for (const path of [log, history]) rmSync(path, { force: true })
      appendDated(log, lines, { count: 1e6, start, stepMs: 1000 })
      const [audit, first] = [await judge('audit', log, '--json'), await record()]
      appendDated(log, lines, { count: 1e4, start: start + 1e9, stepMs: 1000 })
      const again = await record()
      assert.ok(
        JSON.parse(first.stdout).added > 50 * JSON.parse(again.stdout).added && JSON.parse(again.stdout).added > 0,
      )
      rounds.push([audit.ms, first.ms, again.ms])
    }
    const ratio = (over, under) => median(rounds.map((times) => times[over] / times[under])).toFixed(2)
    report('record of a million lines, to audit', ratio(1, 0), '≤ 3', seconds(rounds[0][1], rounds[0][0]))
    report('  again with 1% more, to the first run', ratio(2, 1), '≤ 0.33', seconds(rounds[0][2], rounds[0][1]))
    const { requests } = JSON.parse((await cli('report', '--history', history, '--last', '30d', '--json')).stdout)
    report('bytes on disk for each stored request', Math.round(statSync(history).size / requests), '< 150')
  })

/** Gives `work` a history of a year, and one of its last fortnight alone. The logs hold only claims. */
export const withYear = ({ lines }, work) =>
  withCli(async ({ pathOf, judge }) => {
    const claims = lines.filter((line) => classify(/"([^"]*)"$/.exec(line)?.[1]))
    const stepMs = (365 * DAY) / YEAR_CLAIMS
    const late = Math.ceil((14 * DAY) / stepMs)
    const [early, recent, year, fortnight] = ['early.log', 'recent.log', 'year.db', 'fortnight.db'].map(pathOf)
    const start = Date.now() - 365 * DAY
    appendDated(early, claims, { count: YEAR_CLAIMS - late, start, stepMs })
    appendDated(recent, claims, { count: late, start: start + (YEAR_CLAIMS - late) * stepMs, stepMs })
    await judge('record', early, recent, '--history', year)
    await judge('record', recent, '--history', fortnight)
    await work({ year, fortnight, audit: () => judge('audit', early, recent, '--json') })
  })

export const benchYear = (traffic) =>
  withYear(traffic, async ({ year, fortnight, audit }) => {
    const week = (history) => async () => (await cli('report', '--history', history, '--json')).ms
    const { ratio, subject, baseline } = await paired(week(year), week(fortnight), ROUNDS)
    report("a week's report from a year, to from a fortnight", ratio.toFixed(2), '≤ 1.5', seconds(subject, baseline))

    await benchViews(year, fortnight)

    const [whole, audited] = [await cli('report', '--history', year, '--last', '366d', '--json'), await audit()]
    assert.equal(JSON.parse(whole.stdout).requests, YEAR_CLAIMS)
    report(
      "the year's report, to audit of its claims",
      (whole.ms / audited.ms).toFixed(2),
      '< 1',
      seconds(whole.ms, audited.ms),
    )
    report('  its peak memory (MB)', whole.peakMb, '< 300')
  })

/** A new dashboard each time, since one keeps what it has counted. */
async function timeOfView(history, view) {
  const child = spawn(
    process.execPath,
    ['dist/cli.mjs', 'dashboard', '--history', history, '--listen', '127.0.0.1:0'],
    { env: {} },
  )
  const [url] = /http:\S+/.exec(await once(child.stderr, 'data'))
  const ms = await timed(async () =>
    assert.ok((await (await fetch(`${url}/api/view?view=${view}`)).json()).blocks.length > 0),
  )
  await (child.kill() && once(child, 'exit'))
  return ms
}

async function benchViews(year, fortnight) {
  const results = []
  for (const view of [
    'overview',
    'crawler',
    'changes',
    'sections',
    'budget',
    'ai',
    'new',
    'urls',
    'url&path=/robots.txt',
  ]) {
    results.push(
      await paired(
        () => timeOfView(year, view),
        () => timeOfView(fortnight, view),
        ROUNDS,
      ),
    )
  }
  const [{ ratio, subject, baseline }] = results.sort((a, b) => b.ratio - a.ratio)
  report("  the worst of the dashboard's views, likewise", ratio.toFixed(2), '≤ 1.5', seconds(subject, baseline))
}
