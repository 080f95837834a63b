import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, copyFileSync, statSync } from 'node:fs'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { openHistory } from '../../dist/history.mjs'
import { AGENTS } from '../../examples/demo/user-agents.ts'
import { releasedCli, runNode, withCli } from './cli.js'
import { paired, report, timed } from './measure.js'

const YEAR = 365 * 86_400_000
const CLAIMS = 1e6
const URLS = 100_000
const CURRENT = 'dist/cli.mjs'
const ONCE = { rounds: 1, warmUps: 0 }
const THRICE = { rounds: 3, warmUps: 0 }
const times = (...all) => all.map((ms) => `${Math.round(ms)} ms`).join(' against ')

/** Per ten claims. */
const SENDERS = [
  ...Array(5).fill(['66.249.66.1', AGENTS.smartphone]),
  ['66.249.66.2', AGENTS.desktop],
  ['157.55.39.1', AGENTS.bingbot],
  ['132.196.86.1', AGENTS.gptbot],
  ['198.51.100.1', 'Mozilla/5.0 (compatible; SemrushBot/7~bl; +http://www.semrush.com/bot.html)'],
  ['203.0.113.', AGENTS.desktop],
]

/** A year that ends now. Some URLs are popular, one in twenty is dead or has moved, and a few requests fail. */
function writeYear(path, count) {
  let seed = 1
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return seed / 2 ** 32
  }
  const start = Date.now() - YEAR
  for (let done = 0; done < count; done += 10_000) {
    const lines = Array.from({ length: 10_000 }, (_, n) => {
      const [, day, month, year, clock] = new Date(start + ((done + n) * YEAR) / count).toUTCString().split(' ')
      const [ip, userAgent] = SENDERS[Math.floor(random() * SENDERS.length)]
      const url = Math.floor(random() ** 2 * URLS)
      const status = url % 40 === 7 ? 404 : url % 40 === 9 ? 301 : random() < 0.003 ? 500 : 200
      const address = ip.endsWith('.') ? ip + (url % 200) : ip
      return `${address} - - [${day}/${month}/${year}:${clock} +0000] "GET /section-${url % 30}/page-${url} HTTP/1.1" ${status} ${5000 + url} "-" "${userAgent}"\n`
    })
    appendFileSync(path, lines.join(''))
  }
}

/** A new dashboard each time, since one keeps what it has counted. */
async function timeOfView(cli, history, view) {
  const child = spawn(process.execPath, [cli, 'dashboard', '--history', history, '--listen', '127.0.0.1:0'], {
    env: {},
  })
  const [url] = /http:\S+/.exec(await once(child.stderr, 'data'))
  const ms = await timed(async () =>
    assert.ok((await (await fetch(`${url}/api/view?last=365d&view=${view}`)).json()).blocks.length > 0),
  )
  await (child.kill() && once(child, 'exit'))
  return ms
}

async function longestStall(place) {
  const history = openHistory(place)
  const delays = monitorEventLoopDelay({ resolution: 1 })
  delays.enable()
  await history.report({ last: '365d' })
  await setTimeout(10)
  delays.disable()
  await history.close()
  return Math.round(delays.max / 1e6)
}

export const benchHistory = () =>
  withCli(async ({ pathOf, offline }) => {
    const released = await releasedCli()
    const historyOf = (cli) => pathOf(cli === CURRENT ? 'new.db' : 'old.db')
    async function compare(work, goal, measure, rounds) {
      const { ratio, subject, baseline } = await paired(
        () => measure(CURRENT),
        () => measure(released),
        rounds,
      )
      report(work, ratio.toFixed(2), goal, times(subject, baseline))
    }
    async function compareCommand(work, goal, args, rounds) {
      let peakMb
      await compare(
        work,
        goal,
        async (cli) => {
          const result = await runNode(cli, ...args, '--json', '--history', historyOf(cli))
          if (cli === CURRENT) peakMb = result.peakMb
          return result.ms
        },
        rounds,
      )
      report('  peak memory (MB)', peakMb, '< 250')
    }

    writeYear(pathOf('year.log'), CLAIMS)
    await compareCommand(
      'record of a million claims, to 0.3.0',
      '≤ 1.5',
      ['record', pathOf('year.log'), ...offline],
      ONCE,
    )
    report('  bytes on disk for each', Math.round(statSync(historyOf(CURRENT)).size / CLAIMS))
    await compareCommand('report of the year', '≤ 0.2', ['report', '--last', '365d'], ONCE)
    await compareCommand('report of a month', '≤ 0.5', ['report', '--last', '30d'], THRICE)
    await compareCommand('report of a week', '≤ 1', ['report'], THRICE)
    await compareCommand('alerts', '≤ 1', ['alerts'], THRICE)
    for (const [view, goal] of [
      ['overview', 0.05],
      ['crawler', 0.05],
      ['ai', 0.05],
      ['url&path=/section-1/page-1', 0.01],
    ])
      await compare(
        `the year's view: ${view.split('&')[0]}`,
        `≤ ${goal}`,
        (cli) => timeOfView(cli, historyOf(cli), view),
        ONCE,
      )
    for (const view of ['changes', 'sections', 'urls', 'budget', 'new'])
      report(`the year's view: ${view} (ms)`, Math.round(await timeOfView(CURRENT, historyOf(CURRENT), view)))
    report("the longest that a year's report holds an app (ms)", await longestStall(historyOf(CURRENT)), '≤ 20')
    copyFileSync(historyOf(released), pathOf('migrated.db'))
    report(
      'migration of that history (s)',
      ((await runNode(CURRENT, 'alerts', '--history', pathOf('migrated.db'))).ms / 1000).toFixed(0),
    )
  })

/** BOTVOUCH_BENCH_POSTGRES may give two empty databases, as two URLs with a space between. */
export const benchGrowth = () =>
  withCli(async ({ pathOf, judge }) => {
    const [small, large] = process.env.BOTVOUCH_BENCH_POSTGRES?.split(' ') ?? ['small.db', 'large.db'].map(pathOf)
    for (const [history, count] of [
      [small, CLAIMS / 5],
      [large, 2 * CLAIMS],
    ]) {
      writeYear(pathOf(`${count}.log`), count)
      await judge('record', pathOf(`${count}.log`), '--history', history)
    }
    const overviewOf = (history) => () => timeOfView(CURRENT, history, 'overview')
    const { ratio, subject, baseline } = await paired(overviewOf(large), overviewOf(small), THRICE)
    report("the year's overview, at ten times the claims", ratio.toFixed(2), '≤ 2', times(subject, baseline))
  })
